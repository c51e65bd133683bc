package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

// A caseFiles reads the cases of some files, or of stdin, and checks the answers
// that they claim.
type caseFiles struct {
	problem game.Problem
	out     *bufio.Writer
	status  status
	place   func() string // of the current case
}

func newCaseFiles(p game.Problem) *caseFiles {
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
