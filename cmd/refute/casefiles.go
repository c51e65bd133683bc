package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/jury"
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

func open(path string) (name string, src io.ReadCloser, err error) {
	if path == "-" {
		return "stdin", io.NopCloser(os.Stdin), nil
	}
	src, err = os.Open(path)
	return path, src, err
}

// eachOwn calls visit with each legal case of a file, and returns the file's name.
func eachOwn(ctx context.Context, j *jury.Jury, path string, visit func(problem.Case) error) (name string, err error) {
	name, src, err := open(path)
	if err != nil {
		return name, err
	}
	defer src.Close()
	for entry, err := range j.Inputs().ReadAll(name, src) {
		var reason string
		if err == nil && j.Problem.Admit != nil {
			reason, err = j.Problem.Admit(ctx, entry.Case)
		}
		if reason != "" {
			err = &problem.Error{File: name, Line: entry.Line, Err: errors.New(reason)}
		}
		if err == nil {
			err = visit(entry.Case)
		}
		if err != nil {
			return name, err
		}
	}
	return name, nil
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
	name, src, err := open(path)
	if err != nil {
		return name, err
	}
	defer src.Close()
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
