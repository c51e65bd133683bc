package oracle

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/refute/refute/optimized"
	"github.com/refute/refute/oracle/internal/fault"
	"github.com/refute/refute/oracle/internal/suite"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

func eachProblem(t *testing.T, test func(t *testing.T, p *Problem)) {
	t.Parallel()
	for _, p := range problems {
		t.Run(p.ID, func(t *testing.T) {
			t.Parallel()
			test(t, p)
		})
	}
}

func TestPublicCases(t *testing.T) {
	eachProblem(t, func(t *testing.T, p *Problem) {
		cases, faulty, err := p.Load(filepath.Join("../../shared/public-cases", p.ID))
		if errors.Is(err, fs.ErrNotExist) {
			t.Skip("there are no public cases beside the checkout")
		}
		if err != nil || len(faulty) > 0 || len(cases) == 0 {
			t.Fatalf("%d cases, faulty %v, error %v", len(cases), faulty, err)
		}
		for _, e := range cases {
			if got := p.Reference(e.Case); got != e.Answer {
				t.Errorf("%s: the reference gives %d, want %d", e.Name, got, e.Answer)
			}
		}
	})
}

func TestCheckNoticesEachKindOfDifference(t *testing.T) {
	stuck := func(b problem.Tiles, d problem.Direction) problem.Tiles {
		if d == problem.Down {
			return b
		}
		return reference.Slide(b, d)
	}
	if err := checkSlides(problem.Tiles{{2, 4}, {0, 0}}, 5, stuck); err == nil || !strings.Contains(err.Error(), "down]") {
		t.Errorf("a board that differs after a move down: %v", err)
	}
	game := must(Lookup("17837")).probes("other-variant")[0].Case.(problem.Stacks)
	if checkWholeStacks(game, reference.NewGame(game, true)) == nil || checkStackEnds(game, reference.NewGame(game, false)) == nil {
		t.Error("games under different rules were found alike")
	}
	p := tiles("x", "x", 5, 20)
	p.solve = func(problem.Case) int { return 4 }
	if p.Check(problem.Tiles{{2}}) == nil {
		t.Error("different answers were found alike")
	}
}

func TestSuite(t *testing.T) {
	eachProblem(t, func(t *testing.T, p *Problem) {
		cases, costly := p.Suite(), 0
		for _, e := range p.storedCases() {
			if got := p.Solve(e.Case); got != e.Answer {
				t.Errorf("%s: the answer is %d, but %d is stored", e.Name, got, e.Answer)
			}
		}
		for _, e := range cases {
			if e.Case.Size() > problem.MaxStacksSize {
				costly++
			}
			if !p.generator.IsAffordable(e.Case) {
				t.Errorf("%s is too costly", e.Name)
			}
		}
		if len(cases) > suite.MaxCases || costly > 12 {
			t.Errorf("%d cases, %d of them large", len(cases), costly)
		}
		for _, f := range p.faults() {
			for _, v := range f.Variants {
				var catching []int
				for i := 0; i < len(cases) && len(catching) < 2; i++ {
					if fault.Wrong(v, cases[i].Case, cases[i].Answer) {
						catching = append(catching, i)
					}
				}
				if len(catching) < 2 || catching[0] >= suite.Head {
					t.Errorf("%s (%s) is caught by the cases %v; want two, one of the first %d", f.ID, v.Name, catching, suite.Head)
				}
			}
		}
	})
}

func TestStackSuitesStraddleTheTurnLimit(t *testing.T) {
	for _, p := range problems[2:] {
		for turn := 999; turn <= 1002; turn++ {
			if !slices.ContainsFunc(p.Suite(), func(e Example) bool { return optimized.EndTurn(e.Case.(problem.Stacks), p.BottomOnly, 2000) == turn }) {
				t.Errorf("%s: no game ends on turn %d", p.ID, turn)
			}
		}
	}
}

func TestEachFaultHasASavedCounterexample(t *testing.T) {
	eachProblem(t, func(t *testing.T, p *Problem) {
		saved, _, err := p.Load("../testdata/counterexamples/" + p.ID)
		for _, f := range p.faults() {
			if !slices.ContainsFunc(saved, func(e Example) bool { return fault.Wrong(f.Variants[0], e.Case, e.Answer) }) {
				t.Errorf("%s: none (%v)", f.ID, err)
			}
		}
	})
}

func TestMissed(t *testing.T) {
	p := must(Lookup("17837"))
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
	path := must(p.Save(dir, problem.Tiles{{2, 2}, {2, 2}}, 8))
	if in, ans := must(os.ReadFile(path)), must(os.ReadFile(strings.TrimSuffix(path, "in")+"ans")); string(in) != "2\n2 2\n2 2\n" || string(ans) != "8\n" {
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
