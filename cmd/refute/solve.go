package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

func solveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "solve ID [FILE...]", Short: "Print the answer to each case",
		Long: `Print one answer a line for the cases in the files, or on stdin. Cases may follow
one another, and may be pasted as they are from a page or a comment. An answer
after a case ("=> 16") is checked; if it is wrong, the exit status is 1.`,
		Example: "  refute solve 12100 case.in\n  refute gen 17837 --count 1000 | refute solve 17837 --engine both",
	}
	engine := cmd.Flags().String("engine", "optimized", "optimized, reference, or both to compare them")
	complete(cmd, "engine", "optimized", "reference", "both")
	return onProblem(cmd, 0, anyNumber, func(p game.Problem, paths []string) error {
		f := newCaseFiles(p)
		solve, err := f.solver(*engine)
		if err != nil {
			return err
		}
		printAnswer := func(c problem.Case) error {
			answer := solve(c)
			line := strconv.AppendInt(f.out.AvailableBuffer(), int64(answer), 10)
			_, err := f.out.Write(append(line, '\n'))
			return err
		}
		for _, path := range orStdin(paths) {
			if _, err := f.each(path, printAnswer); err != nil {
				return f.finish(err)
			}
		}
		return f.finish(nil)
	})
}

// solver returns what --engine names.
func (f *caseFiles) solver(engine string) (func(problem.Case) int, error) {
	switch engine {
	case "optimized":
		return f.problem.Solve, nil
	case "reference":
		return f.problem.Reference, nil
	case "both":
		return f.solveTwice, nil
	}
	return nil, fmt.Errorf("the engine is %q (allowed: optimized, reference, both)", engine)
}

func (f *caseFiles) solveTwice(c problem.Case) int {
	reference, optimized := f.problem.Reference(c), f.problem.Solve(c)
	if reference != optimized {
		f.fault(fmt.Errorf("%s: THE ENGINES DIFFER: reference %d, optimized %d", f.place(), reference, optimized))
	}
	return reference
}
