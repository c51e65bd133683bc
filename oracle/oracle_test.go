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

func TestMissed(t *testing.T) {
	p := testenv.Must(Lookup("17837"))
	if missed := p.Missed(p.Suite()); len(missed) > 0 {
		t.Errorf("the suite misses %v", missed)
	}
	short := slices.DeleteFunc(slices.Clone(p.Suite()), func(e Example) bool { return e.Answer == 1000 })
	if missed := p.Missed(short); len(missed) != 1 || missed["stops-at-turn-999"] == "" {
		t.Errorf("without turn 1000 it misses %v, want stops-at-turn-999 alone", missed)
	}
}

func TestStore(t *testing.T) {
	p, dir := problems[0], t.TempDir()
	path := testenv.Must(p.Save(dir, problem.Tiles{{2, 2}, {2, 2}}, 8))
	if in, ans := testenv.Must(os.ReadFile(path)), testenv.Must(os.ReadFile(strings.TrimSuffix(path, "in")+"ans")); string(in) != "2\n2 2\n2 2\n" || string(ans) != "8\n" {
		t.Errorf("saved %q and %q", in, ans)
	}
	for name, text := range map[string]string{
		"a.in": "1\n4\n", "a.out": "\xff\xfe4\x00\r\x00\n\x00", "b.in": "1\n4\n", "b.ans": "8\n", "c.in": "1\n3\n", "d.in": "1\n2\n=> 4\n1\n8\n", "notes.txt": "x",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	cases, faulty, err := p.Load(dir)
	var answers []int
	for _, e := range cases {
		answers = append(answers, e.Answer)
	}
	var names []string
	for _, f := range faulty {
		names = append(names, filepath.Base(f.Path)+map[bool]string{true: " wrong", false: " invalid"}[f.WrongAnswer])
	}
	if err != nil || !slices.Equal(answers, []int{8, 4, 4, 2, 8}) || !slices.Equal(names, []string{"b.ans wrong", "c.in invalid", "d.in wrong"}) {
		t.Errorf("answers %v, faulty %v, error %v", answers, names, err)
	}

	dir = t.TempDir()
	if err := errors.Join(os.WriteFile(dir+"/input1.txt", []byte("1 4"), 0o644), os.WriteFile(dir+"/output1.txt", []byte("8"), 0o644)); err != nil {
		t.Fatal(err)
	}
	if cases, faulty, _ = p.Load(dir); len(cases) != 1 || len(faulty) != 1 || filepath.Base(faulty[0].Path) != "output1.txt" {
		t.Errorf("input1.txt and a wrong output1.txt: cases %v, faulty %v", cases, faulty)
	}
}

func TestShrinkKeepsTheBestSoFar(t *testing.T) {
	p := problems[0]
	ctx, cancel := context.WithCancel(t.Context())
	var accepted problem.Case
	got := p.Shrink(ctx, testenv.Must(p.Generate(Request{Family: "largest"}, 0)), func(c problem.Case) bool {
		if accepted != nil {
			t.Error("asked again after the limit")
		}
		if c.Size() == 15 {
			accepted = c
			cancel()
		}
		return c.Size() == 15
	})
	if cancel(); got.String() != accepted.String() {
		t.Errorf("got\n%vwant\n%v", got, accepted)
	}
}

func TestAFileErrorLeadsToItsPlace(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.in")
	if err := os.WriteFile(path, []byte("1\n3\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	_, faulty, _ := problems[0].Load(path)
	if place, ok := errors.AsType[*problem.Error](faulty[0]); !ok || place.Line != 2 {
		t.Errorf("got %#v, want line 2", faulty[0])
	}
}
