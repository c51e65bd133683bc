package main

import (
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
	parts := addProblemFlags(cmd, custom.ToSolve, "reference", "input", "validator", "checker")
	return parts.onProblem(0, anyNumber, func(p *openedProblem, paths []string) error {
		f := newCaseFiles(cmd.Context(), p)
		solve := f.askOracle
		if cmd.Flags().Changed("engine") {
			var err error
			if solve, err = f.solverNamed(*engineName); err != nil {
				return err
			}
		}
		return p.onceBuilt(func() error { return f.finish(f.printAnswers(paths, solve)) })
	})
}

type solveFunc func(problem.Case) (engine.Answer, error)

func (f *caseFiles) printAnswers(paths []string, solve solveFunc) error {
	printAnswer := func(c problem.Case) error {
		answer, err := solve(c)
		if err != nil {
			return err
		}
		_, _ = f.out.WriteString(engine.TrimEnd(answer.Text)) // the writer keeps an error for the next call
		err = f.out.WriteByte('\n')
		if tookAWhile := answer.Took > 0; tookAWhile {
			return f.out.Flush()
		}
		return err
	}
	for _, path := range orStdin(paths) {
		if err := f.each(path, printAnswer); err != nil {
			return err
		}
	}
	return nil
}

func (f *caseFiles) askOracle(c problem.Case) (engine.Answer, error) {
	return f.problem.Engine().Oracle.Answer(f.ctx, c, engine.FullEffort)
}

// solverNamed returns what --engine names.
func (f *caseFiles) solverNamed(name string) (solveFunc, error) {
	solvers, err := feature[game.Solvers](f.problem, "--engine")
	if err != nil {
		return nil, err
	}
	both := func(c problem.Case) int {
		reference, optimized := solvers.Reference(c), solvers.Solve(c)
		if reference != optimized {
			f.fault(i18n.Errorf("%s: THE ENGINES DIFFER: reference %d, optimized %d", f.place(), reference, optimized))
		}
		return reference
	}
	solve := map[string]func(problem.Case) int{"optimized": solvers.Solve, "reference": solvers.Reference, "both": both}[name]
	if solve == nil {
		return nil, i18n.Errorf("the engine is %q (allowed: optimized, reference, both)", name)
	}
	return func(c problem.Case) (engine.Answer, error) { return engine.Answer{Text: strconv.Itoa(solve(c))}, nil }, nil
}
