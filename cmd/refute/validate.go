package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/term"
	"github.com/refute/refute/problem"
)

func validateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "validate ID [FILE...]", Short: "Check that files hold valid cases",
		Long:    "Check the cases in each file, or on stdin. A fault is reported with its file and\nline, and makes the exit status 1.",
		Example: "  refute validate 17780 tests/*.in",
	}
	return onProblem(cmd, 0, anyNumber, func(p game.Problem, paths []string) error {
		f, style := newCaseFiles(p), styleOf(cmd)
		for _, path := range orStdin(paths) {
			count := 0
			name, err := f.each(path, func(problem.Case) error { count++; return nil })
			if err == nil {
				fmt.Fprintln(f.out, style.T("%s: valid (cases: %d)", term.Line(name), count))
				continue
			}
			f.fault(err)
			if _, inText := errors.AsType[*problem.Error](err); !inText {
				f.status = unable
			}
		}
		return f.finish(nil)
	})
}
