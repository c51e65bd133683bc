package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/term"
	"github.com/refute/refute/internal/testset"
	"github.com/refute/refute/problem"
)

func validateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "validate PROBLEM [PATH...]", Short: "Check that files hold valid cases",
		Long: `Check the cases in each file, folder or zip, or on stdin. A fault is reported with
its file and line, and makes the exit status 1.`,
		Example: "  refute validate 17780 tests/*.in",
	}
	strict := cmd.Flags().Bool("strict", false, "hold files to the clean form: single spaces, LF, and nothing but cases")
	validateBuiltIn := func(p game.Game, paths []string) error {
		f := newCaseFiles(p)
		return validation{caseFiles: f, cmd: cmd, walk: f.walk, isStrict: *strict}.run(paths)
	}
	validateOwn := func(spec custom.Spec, paths []string) error {
		spec.References, spec.Candidates, spec.Generators, spec.Checker = nil, nil, nil, nil
		if spec.Inputs.Description == nil && spec.Validators == nil {
			return i18n.Errorf("the problem has no description, and no validator that can be run (give --input or --validator)")
		}
		for i := range spec.Validators {
			spec.Validators[i].IsFound = false // here nothing can do without them
		}
		return withJury(cmd, spec, func(j *custom.Jury) error {
			walk := walkOwn(cmd.Context(), j)
			return validation{caseFiles: newCaseFiles(nil), cmd: cmd, walk: walk, isStrict: *strict}.run(paths)
		})
	}
	return addOwnFlags(cmd, "validator", "input").onProblem(0, anyNumber, validateBuiltIn, validateOwn)
}

type validation struct {
	*caseFiles
	cmd      *cobra.Command
	walk     caseWalk
	isStrict bool
}

func (v validation) run(paths []string) error {
	for _, path := range orStdin(paths) {
		if path == "-" {
			v.record(withFile(path, v.check))
		} else {
			v.record(v.checkSet(path))
		}
	}
	return v.finish(nil)
}

func (v validation) record(err error) {
	if err == nil {
		return
	}
	v.fault(err)
	if _, inText := errors.AsType[*problem.Error](err); !inText {
		v.status = unable
	}
}

func (v validation) checkSet(path string) error {
	set, err := testset.Find(path)
	if err != nil {
		return err
	}
	defer set.Close()
	for _, c := range set.Cases {
		src, err := c.Open(v.cmd.Context())
		if err == nil {
			err = v.check(c.Path, src)
			src.Close()
		}
		v.record(err)
	}
	if set.PassedOver != nil {
		_ = v.out.Flush() // finish reports it
		warn(v.cmd, testset.PassedOverNote(set.PassedOver))
	}
	if set.Cases == nil {
		return i18n.Errorf("%s: found no case (files are called NAME.in)", path)
	}
	return nil
}

func (v validation) check(name string, src io.Reader) error {
	var raw, clean strings.Builder
	if v.isStrict {
		src = io.TeeReader(src, &raw)
	}
	count := 0
	err := v.walk(name, src, func(c problem.Case) error {
		count++
		if v.isStrict {
			clean.WriteString(c.String())
		}
		return nil
	})
	if err = cmp.Or(err, uncleanLine(name, raw.String(), clean.String())); err != nil {
		return err
	}
	fmt.Fprintln(v.out, styleOf(v.cmd).T("%s: valid (cases: %d)", term.Line(name), count))
	return nil
}

// uncleanLine returns the first line in which a text differs from its clean form.
func uncleanLine(name, raw, clean string) error {
	if raw == clean {
		return nil
	}
	rawLines, cleanLines := strings.SplitAfter(raw, "\n"), strings.SplitAfter(clean, "\n")
	line := 0
	for rawLines[line] == cleanLines[line] {
		line++ // the last of each list is unlike any other, since it has no line end
	}
	err := i18n.Errorf("found %.60q where the clean form has %.60q", rawLines[line], cleanLines[line])
	return &problem.Error{File: name, Line: line + 1, Err: err}
}
