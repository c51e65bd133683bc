package main

import (
	"context"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

func solveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "solve PROBLEM [FILE...]", Short: "Print the answer to each case",
		Long: `Print one answer a line for the cases in the files, or on stdin. Cases may follow
one another, and may be pasted as they are from a page or a comment. An answer
after a case ("=> 16") is checked; if it is wrong, the exit status is 1.
For a problem of your own, it prints what --reference does.`,
		Example: "  refute solve 12100 case.in\n  refute gen 17837 --count 1000 | refute solve 17837 --engine both",
	}
	engineName := cmd.Flags().String("engine", "optimized", "optimized, reference, or both to compare them")
	complete(cmd, "engine", "optimized", "reference", "both")
	solveOwn := func(spec custom.Spec, paths []string) error {
		if cmd.Flags().Changed("engine") {
			return needsBuiltIn("--engine")
		}
		spec.Generators = nil
		return withJury(cmd, spec, func(j *custom.Jury) error { return printAnswers(cmd.Context(), j, paths) })
	}
	solveBuiltIn := func(p game.Game, paths []string) error {
		f := newCaseFiles(p)
		solve, err := f.solver(*engineName)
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
			if err := f.each(path, printAnswer); err != nil {
				return f.finish(err)
			}
		}
		return f.finish(nil)
	}
	own := addOwnFlags(cmd, "reference", "input", "validator", "checker")
	return own.onProblem(0, anyNumber, solveBuiltIn, solveOwn)
}

func printAnswers(ctx context.Context, j *custom.Jury, paths []string) error {
	if j.Problem.Reference == nil {
		return custom.ErrNoReference
	}
	session := engine.NewSession(j.Problem, engine.NewWorkers(1), engine.Options{})
	for _, path := range orStdin(paths) {
		err := walkOwn(ctx, j).inFile(path, func(c problem.Case) error {
			e, _, err := session.Prepare(ctx, engine.TestCase{Case: c})
			if err != nil {
				return err
			}
			return emit(e.Answer + "\n")
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// solver returns what --engine names.
func (f *caseFiles) solver(name string) (func(problem.Case) int, error) {
	switch name {
	case "optimized":
		return f.problem.Solve, nil
	case "reference":
		return f.problem.Reference, nil
	case "both":
		return f.solveTwice, nil
	}
	return nil, i18n.Errorf("the engine is %q (allowed: optimized, reference, both)", name)
}

func (f *caseFiles) solveTwice(c problem.Case) int {
	reference, optimized := f.problem.Reference(c), f.problem.Solve(c)
	if reference != optimized {
		f.fault(i18n.Errorf("%s: THE ENGINES DIFFER: reference %d, optimized %d", f.place(), reference, optimized))
	}
	return reference
}
