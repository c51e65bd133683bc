package fuzz

import (
	"errors"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// engines claims that the two solvers agree, step by step and on the answer.
func engines[C game.Case[C]](t testing.TB, h *Harness[C]) *subject {
	s := h.subject(t, nil)
	s.saveDir = "../" + saveDir
	// The optimized solver is what is under test, so it answers for nobody else.
	s.problem = new(*s.problem)
	reference := func(c problem.Case) string { return strconv.Itoa(h.problem.Reference(c)) }
	s.problem.Oracle, s.problem.Checker = newNaiveOracle(printing(reference), engine.ByTokens(engine.SameText)), nil
	rules := game.RulesOf[C](h.problem)
	compare := rules.Difference
	if isWorker() {
		compare = rules.QuickDifference // what it finds is followed up with every comparison
	}
	s.solve = func(c problem.Case) engine.Outcome {
		if difference := compare(c.(C)); difference != "" {
			return engine.Outcome{Ending: engine.Disproved, Message: i18n.Verbatim(difference)}
		}
		return engine.Outcome{}
	}
	return s
}

// The saved counterexamples and the suites are run by the Fuzz targets.
func TestEnginesAgree(t *testing.T) {
	for _, s := range []*subject{engines(t, P12100), engines(t, P12094), engines(t, P17780), engines(t, P17837)} {
		t.Run(s.problem.ID, func(t *testing.T) { s.start(t, callTimeout).runDrawn(t, s.draw) })
	}
}

func Fuzz12100(f *testing.F) { engines(f, P12100).fuzz(f) }
func Fuzz12094(f *testing.F) { engines(f, P12094).fuzz(f) }
func Fuzz17780(f *testing.F) { engines(f, P17780).fuzz(f) }
func Fuzz17837(f *testing.F) { engines(f, P17837).fuzz(f) }

// FuzzParse claims that any text is refused with a place, or read as valid cases
// whose clean form reads back the same.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"2\n2 2\n0 4\n=> 8\n", "예제 입력 1 복사\n1\n2\n예제 출력 1\n2", "\xff\xfe1\x00\r\x002\x00", "// 2\r// 2,2\r// 4;4 답: 8",
		"```\n2 2\u200b2 2 1\u200b6\n```", strings.Repeat("2 2 2 2 2\n", 5),
		P17837.problem.Decode(nil).String(), "#1\n" + P12100.problem.Decode(nil).String(),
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
