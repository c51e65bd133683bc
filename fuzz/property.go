package fuzz

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/refute/refute/problem"
)

const shrinkTime = 20 * time.Second

// A property is a claim about every case, and the folder for those that refute it.
type property[C problem.Case] struct {
	*Harness[C]
	dir   string
	claim func(C) error
}

// test is the claim with a panic taken for a failure, so that it shrinks like one.
func (p *property[C]) test(c problem.Case) (err error) {
	defer func() {
		if v := recover(); v != nil {
			err = fmt.Errorf("panic: %v\n%s", v, debug.Stack())
		}
	}()
	return p.claim(c.(C))
}

func (p *property[C]) replay(t testing.TB) {
	t.Helper()
	saved, faulty, err := p.problem.Load(filepath.Join(p.dir, p.problem.ID))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	for _, f := range faulty {
		t.Error(f)
	}
	for _, e := range saved {
		if err := p.test(e.Case); err != nil {
			t.Fatalf("%s: %v\n%v", e.Name, err, e.Case)
		}
	}
}

// save shrinks a failing case and stores it. What is stored is the case itself:
// rapid's and the fuzzer's own files go stale when a generator changes.
func (p *property[C]) save(t testing.TB, c problem.Case) {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), shrinkTime)
	defer cancel()
	c = p.problem.Shrink(ctx, c, func(c problem.Case) bool { return p.test(c) != nil })
	path, err := p.problem.Save(p.dir, c, p.problem.Reference(c))
	if err != nil {
		path = "nowhere: " + err.Error()
	}
	t.Errorf("shrunk counterexample, saved in %s\n%v%v", path, c, p.test(c))
}

func (p *property[C]) check(t *testing.T) {
	t.Helper()
	p.replay(t)
	for _, e := range p.problem.Suite() {
		if p.test(e.Case) != nil {
			p.save(t, e.Case)
			t.FailNow()
		}
	}
	p.checkRapid(t)
}

func (p *property[C]) checkRapid(t *testing.T) {
	t.Helper()
	var last problem.Case // rapid runs its smallest failure last
	t.Cleanup(func() {
		if last != nil {
			p.save(t, last)
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		c := p.cases.Draw(t, "case")
		if err := p.test(c); err != nil {
			last = c
			t.Fatal(err)
		}
	})
}

// fuzz shrinks once the fuzzing is over. A worker has ten seconds for an input,
// and fails many times while Go minimizes the bytes, so it only reports; the
// process that started the workers finds the input again, among the seeds or in
// the corpus file that Go has written.
func (p *property[C]) fuzz(f *testing.F) {
	f.Helper()
	var seeds [][]byte
	for _, e := range p.problem.Suite() {
		seeds = append(seeds, p.encode(e.Case.(C)))
		f.Add(seeds[len(seeds)-1])
	}
	if worker := flag.Lookup("test.fuzzworker"); worker == nil || worker.Value.String() != "true" {
		p.replay(f)
		f.Cleanup(func() {
			if !f.Failed() {
				return
			}
			for _, data := range append(corpus(f.Name()), seeds...) {
				if c := p.decode(data); p.test(c) != nil {
					p.save(f, c)
					return
				}
			}
		})
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		c := p.decode(data)
		if err := p.test(c); err != nil {
			t.Fatalf("%v\n%v", err, c)
		}
	})
}

// corpus returns the inputs that Go has stored for a target, skipping what it
// cannot read: Go has reported those files itself.
func corpus(target string) (inputs [][]byte) {
	paths, _ := filepath.Glob(filepath.Join("testdata", "fuzz", target, "*"))
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		_, quoted, _ := strings.Cut(strings.TrimSpace(string(text)), "[]byte(")
		if data, err := strconv.Unquote(strings.TrimSuffix(quoted, ")")); err == nil {
			inputs = append(inputs, []byte(data))
		}
	}
	return inputs
}
