package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/page"
	"github.com/refute/refute/internal/replay"
	"github.com/refute/refute/internal/term"
	"github.com/refute/refute/oracle"
	"github.com/refute/refute/problem"
)

// A caseFiles reads the cases of some files, or of stdin, and checks the answers
// that they claim.
type caseFiles struct {
	problem *oracle.Problem
	out     *bufio.Writer
	status  status
	place   func() string // of the current case
}

func newCaseFiles(p *oracle.Problem) *caseFiles {
	return &caseFiles{problem: p, out: bufio.NewWriter(os.Stdout)}
}

func orStdin(paths []string) []string {
	if len(paths) == 0 {
		return []string{"-"}
	}
	return paths
}

// flushing shows what has been answered before it waits for more input.
type flushing struct {
	io.Reader
	out *bufio.Writer
}

func (f flushing) Read(p []byte) (int, error) {
	if err := f.out.Flush(); err != nil {
		return 0, err
	}
	return f.Reader.Read(p)
}

func (f *caseFiles) fault(err error) {
	_ = f.out.Flush() // finish reports it
	complain(err)
	f.status = max(f.status, atFault)
}

// each calls visit with each case of a file, and returns the file's name.
func (f *caseFiles) each(path string, visit func(problem.Case) error) (name string, err error) {
	name, src := "stdin", os.Stdin
	if path != "-" {
		if src, err = os.Open(path); err != nil {
			return path, err
		}
		defer src.Close()
		name = path
	}
	r := f.problem.NewReader(name, flushing{src, f.out})
	f.place = func() string { return fmt.Sprintf("%s:%d", name, r.Line()) }
	for {
		c, err := r.Next()
		if err == nil {
			err = visit(c)
		}
		if errors.Is(err, io.EOF) {
			return name, nil
		} else if err != nil {
			return name, err
		}
		if claim, ok := r.Claim(); ok {
			if answer := f.problem.Solve(c); claim != answer {
				f.fault(fmt.Errorf("%s: the text claims the answer %d, but the right answer is %d", f.place(), claim, answer))
			}
		}
	}
}

func (f *caseFiles) finish(err error) error {
	if flushErr := f.out.Flush(); err == nil {
		err = flushErr
	}
	if err != nil {
		return err
	}
	return f.status.orNil()
}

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
	return onProblem(cmd, 0, -1, func(p *oracle.Problem, paths []string) error {
		solve, known := map[string]func(problem.Case) int{"optimized": p.Solve, "reference": p.Reference, "both": p.Reference}[*engine]
		if !known {
			return fmt.Errorf("the engine is %q (allowed: optimized, reference, both)", *engine)
		}
		f := newCaseFiles(p)
		for _, path := range orStdin(paths) {
			if _, err := f.each(path, func(c problem.Case) error {
				answer := solve(c)
				if *engine == "both" && answer != p.Solve(c) {
					f.fault(fmt.Errorf("%s: THE ENGINES DIFFER: reference %d, optimized %d", f.place(), answer, p.Solve(c)))
				}
				_, err := f.out.Write(append(strconv.AppendInt(f.out.AvailableBuffer(), int64(answer), 10), '\n'))
				return err
			}); err != nil {
				return f.finish(err)
			}
		}
		return f.finish(nil)
	})
}

func validateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "validate ID [FILE...]", Short: "Check that files hold valid cases",
		Long:    "Check the cases in each file, or on stdin. A fault is reported with its file and\nline, and makes the exit status 1.",
		Example: "  refute validate 17780 tests/*.in",
	}
	return onProblem(cmd, 0, -1, func(p *oracle.Problem, paths []string) error {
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

func explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "explain ID [FILE]", Short: "Show why a case has its answer",
		Long: `Replay a case with the reference solver. For 2048 it shows a shortest best
sequence of moves. For a stacking game it shows every move; of a long game only
the start and the end, unless --turn picks a part.`,
		Example: "  refute explain 12100 case.in\n  refute explain 17837 case.in --turn 998:1000\n  refute explain 17837 case.in --html replay.html",
	}
	turns := cmd.Flags().String("turn", "", "show the turns (in 2048, the moves) `A:B`")
	html := cmd.Flags().String("html", "", "also write an offline replay to `FILE`")
	return onProblem(cmd, 0, 1, func(p *oracle.Problem, paths []string) (err error) {
		var span replay.Span
		if cmd.Flags().Changed("turn") {
			if span, err = replay.ParseSpan(*turns); err != nil {
				return err
			}
		}
		if err := page.CheckTarget(*html); err != nil {
			return err
		}
		f, style, gap := newCaseFiles(p), styleOf(cmd), ""
		pg := page.New(p, style.Locale)
		_, err = f.each(orStdin(paths)[0], func(c problem.Case) error {
			story := replay.New(p, c, nil)
			if *html != "" {
				pg.AddCase(f.place(), story)
			}
			text, err := story.Explain(style, span)
			fmt.Fprint(f.out, gap, text)
			gap = "\n"
			return err
		})
		if err == nil && *html != "" {
			err = pg.Write(*html)
		}
		return f.finish(err)
	})
}
