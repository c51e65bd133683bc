package fuzz

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/refute/refute/problem"
)

// engines claims that the two solvers agree, move by move and on the answer.
func engines[C problem.Case](h *Harness[C]) *property[C] {
	return &property[C]{h, "../testdata/counterexamples", func(c C) error { return h.problem.Check(c) }}
}

func TestEnginesAgree(t *testing.T) {
	// The saved counterexamples and the suites are run by the Fuzz targets.
	t.Run("12100", engines(P12100).checkRapid)
	t.Run("12094", engines(P12094).checkRapid)
	t.Run("17780", engines(P17780).checkRapid)
	t.Run("17837", engines(P17837).checkRapid)
}

func Fuzz12100(f *testing.F) { engines(P12100).fuzz(f) }
func Fuzz12094(f *testing.F) { engines(P12094).fuzz(f) }
func Fuzz17780(f *testing.F) { engines(P17780).fuzz(f) }
func Fuzz17837(f *testing.F) { engines(P17837).fuzz(f) }

// FuzzParse claims that any text is refused with a place, or read as valid cases
// whose clean form reads back the same.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"2\n2 2\n0 4\n=> 8\n", "예제 입력 1 복사\n1\n2\n예제 출력 1\n2", "\xff\xfe1\x00\r\x002\x00", "// 2\r// 2,2\r// 4;4 답: 8",
		"```\n2 2\u200b2 2 1\u200b6\n```", strings.Repeat("2 2 2 2 2\n", 5), decodeStacks(nil).String(), "#1\n" + decodeTiles(nil).String(),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, newReader := range []func(string, io.Reader) *problem.Reader{problem.NewTilesReader, problem.NewStacksReader} {
			r := newReader("text", strings.NewReader(text))
			c, err := r.Next()
			for ; err == nil; c, err = r.Next() {
				again, err := newReader("clean", strings.NewReader(c.String())).Next()
				if err := errors.Join(err, c.Validate()); err != nil || !cmp.Equal(c, again) {
					t.Fatalf("accepted\n%vwhich reads back as\n%v(%v)", c, again, err)
				}
			}
			if place, ok := errors.AsType[*problem.Error](err); !errors.Is(err, io.EOF) && (!ok || place.Line < 1) {
				t.Fatalf("refused without a place: %v", err)
			}
		}
	})
}
