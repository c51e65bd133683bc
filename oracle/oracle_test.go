package oracle

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/problem"
)

var easy = testenv.Must(Lookup("12100"))

// writeFiles returns a new folder with these files.
func writeFiles(t *testing.T, files map[string]string) (dir string) {
	dir = t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestTheSuiteMissesNoFault(t *testing.T) {
	p := testenv.Must(Lookup("17837"))
	if missed := p.Missed(p.Suite()); len(missed) > 0 {
		t.Errorf("it misses %v", missed)
	}
}

func TestSaveWritesTheInputAndItsAnswer(t *testing.T) {
	path := testenv.Must(easy.Save(t.TempDir(), problem.Tiles{{2, 2}, {2, 2}}, 8))
	input := testenv.Must(os.ReadFile(path))
	answer := testenv.Must(os.ReadFile(strings.TrimSuffix(path, ".in") + ".ans"))
	if string(input) != "2\n2 2\n2 2\n" || string(answer) != "8\n" {
		t.Errorf("saved %q and %q", input, answer)
	}
}

func TestLoadChecksStoredAnswers(t *testing.T) {
	dir := writeFiles(t, map[string]string{
		"a.in":      "1\n4\n",
		"a.out":     "\xff\xfe4\x00\r\x00\n\x00", // right, in UTF-16
		"b.in":      "1\n4\n",
		"b.ans":     "8\n",
		"c.in":      "1\n3\n",
		"d.in":      "1\n2\n=> 4\n1\n8\n", // two cases, the first with a wrong answer
		"notes.txt": "x",
	})
	testenv.Must(easy.Save(dir, problem.Tiles{{2, 2}, {2, 2}}, 8)) // into a folder that sorts first
	cases, faulty, err := easy.Load(dir)
	if err != nil {
		t.Fatal(err)
	}

	var answers []int
	for _, e := range cases {
		answers = append(answers, e.Answer)
	}
	if want := []int{8, 4, 4, 2, 8}; !slices.Equal(answers, want) {
		t.Errorf("the answers are %v, want %v", answers, want)
	}

	var complaints []string
	for _, f := range faulty {
		kind := "invalid"
		if f.WrongAnswer {
			kind = "wrong"
		}
		complaints = append(complaints, filepath.Base(f.Path)+" "+kind)
	}
	if want := []string{"b.ans wrong", "c.in invalid", "d.in wrong"}; !slices.Equal(complaints, want) {
		t.Errorf("the faulty files are %q, want %q", complaints, want)
	}
}

func TestLoadPairsInputTxtWithOutputTxt(t *testing.T) {
	cases, faulty, _ := easy.Load(writeFiles(t, map[string]string{"input1.txt": "1 4", "output1.txt": "8"}))
	if len(cases) != 1 || len(faulty) != 1 || filepath.Base(faulty[0].Path) != "output1.txt" {
		t.Errorf("cases %v, faulty %v; want one case, and output1.txt found wrong", cases, faulty)
	}
}

func TestShrinkKeepsTheBestSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	start := testenv.Must(easy.Generate(Request{Family: "largest"}, 0))
	var accepted problem.Case
	got := easy.Shrink(ctx, start, func(c problem.Case) bool {
		if accepted != nil {
			t.Error("asked again after the limit")
		}
		if c.Size() == 15 {
			accepted = c
			cancel()
		}
		return c.Size() == 15
	})
	if got.String() != accepted.String() {
		t.Errorf("got\n%vwant\n%v", got, accepted)
	}
}

func TestAFileErrorLeadsToItsPlace(t *testing.T) {
	dir := writeFiles(t, map[string]string{"a.in": "1\n3\n"})
	_, faulty, _ := easy.Load(filepath.Join(dir, "a.in"))
	if place, ok := errors.AsType[*problem.Error](faulty[0]); !ok || place.Line != 2 {
		t.Errorf("got %#v, want line 2", faulty[0])
	}
}
