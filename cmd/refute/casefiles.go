package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// A caseFiles reads the cases of some files, or of stdin, and checks the answers
// that they claim.
type caseFiles struct {
	problem game.Game
	out     *bufio.Writer
	status  status
	place   func() string // of the current case
}

func newCaseFiles(p game.Game) *caseFiles {
	return &caseFiles{problem: p, out: bufio.NewWriter(os.Stdout)}
}

func orStdin(paths []string) []string {
	if len(paths) == 0 {
		return []string{"-"}
	}
	return paths
}

// walkOwn goes through the legal cases of a user's problem.
func walkOwn(ctx context.Context, j *custom.Jury) caseWalk {
	return func(name string, src io.Reader, visit func(problem.Case) error) error {
		for entry, err := range j.Inputs().ReadAll(name, src) {
			var reason string
			if err == nil && j.Problem.Admit != nil {
				reason, err = j.Problem.Admit(ctx, entry.Case)
			}
			if reason != "" {
				err = &problem.Error{File: name, Line: entry.Line, Err: i18n.Errorf("%s", reason)}
			}
			if err == nil {
				err = visit(entry.Case)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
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

// withFile opens a file, or stdin for "-".
func withFile(path string, use func(name string, src io.Reader) error) error {
	if path == "-" {
		return use("stdin", os.Stdin)
	}
	src, err := os.Open(path)
	if err != nil {
		return err
	}
	defer src.Close()
	return use(path, src)
}

// A caseWalk calls visit with each case of a text.
type caseWalk func(name string, src io.Reader, visit func(problem.Case) error) error

func (each caseWalk) inFile(path string, visit func(problem.Case) error) error {
	return withFile(path, func(name string, src io.Reader) error { return each(name, src, visit) })
}

func (f *caseFiles) each(path string, visit func(problem.Case) error) error {
	return caseWalk(f.walk).inFile(path, visit)
}

func (f *caseFiles) walk(name string, src io.Reader, visit func(problem.Case) error) error {
	r := f.problem.NewReader(name, flushing{src, f.out})
	f.place = func() string { return fmt.Sprintf("%s:%d", name, r.Line()) }
	for {
		c, err := r.Next()
		if err == nil {
			err = visit(c)
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if claim, ok := r.Claim(); ok {
			if answer := f.problem.Solve(c); claim != answer {
				f.fault(i18n.Errorf("%s: the text claims the answer %d, but the right answer is %d", f.place(), claim, answer))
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
