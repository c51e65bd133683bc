package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Paths within the checkout.
const (
	counterexamples = "testdata/counterexamples"
	fuzzPackage     = "fuzz"
	fuzzLeftovers   = "fuzz/testdata/fuzz"
)

// notCopied is what no build needs, and what would give the fuzzer a head start.
var notCopied = []string{".git", "bin", "dist", "out", counterexamples, fuzzLeftovers}

// A workspace is a copy of the checkout in which mutants are planted, one at a
// time. Its paths stay the same, so Go's build cache serves all that a mutant
// leaves unchanged.
type workspace struct {
	tree      string // the copy
	binary    string // the fuzz test binary of the present mutant
	fuzzCache string
}

// newWorkspace copies the checkout at root into the empty folder dir.
func newWorkspace(root, dir string) (workspace, error) {
	w := workspace{
		tree:      filepath.Join(dir, "tree"),
		binary:    filepath.Join(dir, "fuzz.test.exe"), // Windows needs the ending, and no other system minds
		fuzzCache: filepath.Join(dir, "cache"),
	}
	checkout := os.DirFS(root)
	err := fs.WalkDir(checkout, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		wanted := !slices.Contains(notCopied, name)
		switch {
		case entry.IsDir() && !wanted:
			return fs.SkipDir
		case entry.IsDir():
			return os.Mkdir(w.path(name), 0o755)
		case !wanted || !entry.Type().IsRegular():
			return nil
		}
		data, err := fs.ReadFile(checkout, name)
		if err != nil {
			return err
		}
		return os.WriteFile(w.path(name), data, 0o644)
	})
	return w, err
}

func (w workspace) path(name string) string { return filepath.Join(w.tree, filepath.FromSlash(name)) }

// build makes the fuzz test binary with m planted, and takes m out again.
func (w workspace) build(ctx context.Context, m mutant) (err error) {
	file := w.path(m.file)
	source, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	planted, err := m.plant(string(source))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.WriteFile(file, source, 0o644)) }()
	if err := os.WriteFile(file, []byte(planted), 0o644); err != nil {
		return err
	}

	// -fuzz adds the coverage instrumentation. A mutant may be one that vet would refuse.
	cmd := exec.CommandContext(ctx, "go", "test", "-c", "-o", w.binary, "-trimpath", "-vet=off",
		"-tags", m.tags, "-fuzz", "^"+m.target+"$", "./"+fuzzPackage)
	cmd.Dir = w.tree
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("does not build: %w\n%s", err, out)
	}
	return nil
}

// A result is what came of fuzzing one mutant.
type result struct {
	failed   bool // the run ended by itself, with a failure
	timedOut bool
	took     time.Duration
	saved    string // the smallest counterexample that the run saved, if any
	output   []byte
}

// fuzz runs the binary as `go test -fuzz` would, with nothing left of an earlier run.
func (w workspace) fuzz(ctx context.Context, m mutant, opts options) (result, error) {
	for _, dir := range []string{w.fuzzCache, w.path(counterexamples), w.path(fuzzLeftovers)} {
		if err := os.RemoveAll(dir); err != nil {
			return result{}, err
		}
	}

	bounded, cancel := context.WithTimeout(ctx, opts.fuzzTime+opts.grace)
	defer cancel()
	cmd := exec.CommandContext(bounded, w.binary,
		"-test.paniconexit0",
		"-test.run=^$",
		"-test.fuzz=^"+m.target+"$",
		"-test.fuzztime="+opts.fuzzTime.String(),
		"-test.fuzzcachedir="+w.fuzzCache,
		"-test.parallel="+strconv.Itoa(opts.workers))
	cmd.Dir = w.path(fuzzPackage)
	// An interrupted fuzzer stops its workers, which a killed one would leave behind.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 10 * time.Second // then it is killed

	start := time.Now()
	output, err := cmd.CombinedOutput()
	if ctx.Err() != nil {
		return result{}, ctx.Err()
	}
	if cmd.ProcessState == nil {
		return result{}, err // it did not start
	}
	r := result{timedOut: bounded.Err() != nil, took: time.Since(start), output: output}
	r.failed = !r.timedOut && !cmd.ProcessState.Success()
	r.saved, err = smallestCase(w.path(counterexamples + "/" + m.problemID()))
	return r, err
}

// smallestCase returns the text of the shortest NAME.in in dir, or "" if there is none.
func smallestCase(dir string) (string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	smallest := ""
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".in") {
			continue
		}
		text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return "", err
		}
		if smallest == "" || len(text) < len(smallest) {
			smallest = string(text)
		}
	}
	return smallest, nil
}
