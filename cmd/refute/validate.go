package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/jury"
	"github.com/refute/refute/internal/term"
	"github.com/refute/refute/problem"
)

func validateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "validate PROBLEM [FILE...]", Short: "Check that files hold valid cases",
		Long:    "Check the cases in each file, or on stdin. A fault is reported with its file and\nline, and makes the exit status 1.",
		Example: "  refute validate 17780 tests/*.in",
	}
	validateBuiltIn := func(p game.Problem, paths []string) error {
		f := newCaseFiles(p)
		return f.validate(styleOf(cmd), paths, f.each)
	}
	validateOwn := func(spec jury.Spec, paths []string) error {
		spec.References, spec.Candidates, spec.Generators, spec.Checker = nil, nil, nil, nil
		if spec.Inputs.Description == nil && spec.Validators == nil {
			return errors.New("the problem has no description, and no validator that can be run (give --input or --validator)")
		}
		for i := range spec.Validators {
			spec.Validators[i].IsFound = false // here nothing can do without them
		}
		return withJury(cmd, spec, func(j *jury.Jury) error {
			each := func(path string, visit func(problem.Case) error) (string, error) {
				return eachOwn(cmd.Context(), j, path, visit)
			}
			return newCaseFiles(nil).validate(styleOf(cmd), paths, each)
		})
	}
	return addOwnFlags(cmd, "validator", "input").onProblem(0, anyNumber, validateBuiltIn, validateOwn)
}

// A caseWalk calls visit with each case of a file, and returns the file's name.
type caseWalk func(path string, visit func(problem.Case) error) (name string, err error)

func (f *caseFiles) validate(style term.Style, paths []string, each caseWalk) error {
	for _, path := range orStdin(paths) {
		count := 0
		name, err := each(path, func(problem.Case) error { count++; return nil })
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
}
