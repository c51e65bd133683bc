package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

// A caseFiles reads the cases of some files, or of stdin, and checks the answers
// that they claim.
type caseFiles struct {
	ctx     context.Context
	problem *openedProblem
	out     *bufio.Writer
	status  status
	// The current case starts at this line of this file.
	name string
	line int
}

func newCaseFiles(ctx context.Context, p *openedProblem) *caseFiles {
	return &caseFiles{ctx: ctx, problem: p, out: bufio.NewWriter(os.Stdout)}
}

func orStdin(paths []string) []string {
	if len(paths) == 0 {
		return []string{"-"}
	}
	return paths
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

// each calls visit with each case of a file.
func (f *caseFiles) each(path string, visit func(problem.Case) error) error {
	return withFile(path, func(name string, src io.Reader) error { return f.eachIn(name, src, visit) })
}

func (f *caseFiles) eachIn(name string, src io.Reader, visit func(problem.Case) error) error {
	// A regular file never makes refute wait, and is read more quickly if its size can be seen.
	if !isRegularFile(src) {
		src = flushing{src, f.out}
	}
	for entry, err := range f.problem.ReadAll(name, src) {
		f.name, f.line = name, entry.Line
		if err == nil {
			err = visit(entry.Case)
		}
		if err == nil && entry.Claim != nil {
			err = f.checkClaim(entry.Case, entry.Claim())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func isRegularFile(src io.Reader) bool {
	file, isFile := src.(fs.File)
	if !isFile {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}

func (f *caseFiles) checkClaim(c problem.Case, claim string) error {
	if claim == "" {
		return nil
	}
	answer, err := f.problem.Engine().Oracle.Answer(f.ctx, c, engine.FullEffort)
	if right := engine.TrimEnd(answer.Text); err == nil && claim != right {
		f.fault(i18n.Errorf("%s: the text claims the answer %s, but the right answer is %s", f.place(), claim, right))
	}
	return err
}

func (f *caseFiles) place() string { return fmt.Sprintf("%s:%d", f.name, f.line) }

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

func (f *caseFiles) finish(err error) error {
	if flushErr := f.out.Flush(); err == nil {
		err = flushErr
	}
	if err != nil {
		return err
	}
	return f.status.orNil()
}
