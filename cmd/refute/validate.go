package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/custom"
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
	parts := addProblemFlags(cmd, custom.ToValidate, "validator", "input")
	return parts.onProblem(0, anyNumber, func(p *openedProblem, paths []string) error {
		v := validation{caseFiles: newCaseFiles(cmd.Context(), p), cmd: cmd, isStrict: *strict}
		return p.onceBuilt(func() error { return v.run(paths) })
	})
}

type validation struct {
	*caseFiles
	cmd      *cobra.Command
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
		warn(testset.PassedOverNote(set.PassedOver))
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
	err := v.eachIn(name, src, func(c problem.Case) error {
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
