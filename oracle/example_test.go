package oracle_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/refute/refute/optimized"
	"github.com/refute/refute/oracle"
	"github.com/refute/refute/problem"
)

func lookup(id string) *oracle.Problem {
	p, err := oracle.Lookup(id)
	if err != nil {
		log.Fatal(err)
	}
	return p
}

// Read a case as it was pasted, and answer it with both solvers.
func Example() {
	p, err := oracle.Lookup("12100")
	if err != nil {
		log.Fatal(err)
	}
	c, err := p.NewReader("pasted", strings.NewReader("Input:\n2\n2, 2\n4, 0\n")).Next()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Solve(c), p.Reference(c), p.Check(c))
	// Output: 8 8 <nil>
}

func ExampleProblem_Generate() {
	p := lookup("17837")
	c, err := p.Generate(oracle.Request{Seed: 1, Answer: 37}, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Solve(c))

	// No game in which nothing moves can end.
	_, err = p.Generate(oracle.Request{Family: "stuck", Answer: 3}, 0)
	fmt.Println(errors.Is(err, oracle.ErrGaveUp))
	// Output:
	// 37
	// true
}

func ExampleProblem_Shrink() {
	p := lookup("12100")
	large, err := p.Generate(oracle.Request{Answer: 4096, Size: 20}, 0)
	if err != nil {
		log.Fatal(err)
	}
	passes1024 := func(c problem.Case) bool { return p.Solve(c) > 1024 }
	small := p.Shrink(context.Background(), large, passes1024)
	fmt.Println(small.Size(), p.Solve(small))
	// Output: 2 2048
}

func ExampleProblem_Diagnose() {
	p := lookup("12100")
	fourMoves := func(c problem.Case) int { return optimized.BestTile(c.(problem.Tiles), 4) }
	ask := func(cases []oracle.Example) (answers []int, ok bool) {
		for _, e := range cases {
			answers = append(answers, fourMoves(e.Case))
		}
		return answers, true
	}
	for _, e := range p.Suite() {
		if fourMoves(e.Case) != e.Answer {
			d := p.Diagnose(context.Background(), e, ask)
			right, faulty := d.Play(d.Smallest.Case)
			fmt.Println(d.Faults[0].ID, len(right)-1, len(faulty)-1)
			break
		}
	}
	// Output: too-few-moves 5 4
}

func ExampleProblem_Play() {
	for _, step := range lookup("12100").Play(problem.Tiles{{2, 2}, {4, 0}})[1:] {
		fmt.Println(step.Dir, [][]int(step.Tiles))
	}
	// Output:
	// left [[4 0] [4 0]]
	// up [[8 0] [0 0]]
}

func ExampleProblem_Save() {
	dir, err := os.MkdirTemp("", "cases")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)

	p := lookup("12100")
	if _, err := p.Save(dir, problem.Tiles{{2, 2}, {4, 0}}, 8); err != nil {
		panic(err)
	}
	cases, faulty, err := p.Load(filepath.Join(dir, p.ID))
	fmt.Print(cases[0].Case)
	fmt.Println(cases[0].Answer, faulty, err)
	// Output:
	// 2
	// 2 2
	// 4 0
	// 8 [] <nil>
}

func ExampleProblem_Missed() {
	p := lookup("17837")
	var short []oracle.Example
	for _, e := range p.Suite() {
		if e.Answer != 1000 {
			short = append(short, e)
		}
	}
	fmt.Println(p.Missed(short))
	// Output: map[stops-at-turn-999:off by one]
}
