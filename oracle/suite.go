package oracle

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/refute/refute"
)

const suiteRoot = "testdata/suites"

// Suite returns the built-in cases, the most telling first. The reference solver
// has confirmed their answers. The caller must not change them.
func (p *Problem) Suite() []Example { return p.embedded(path.Join(suiteRoot, p.ID, "*.in")) }

// probes returns stored cases that a fault answers wrongly.
func (p *Problem) probes(faultID string) []Example {
	return p.embedded(path.Join(suiteRoot, "probes", p.ID, faultID+".txt"))
}

// storedCases returns the suite and all probes, by size.
func (p *Problem) storedCases() []Example {
	all := slices.Concat(p.Suite(), p.probes("*"))
	slices.SortStableFunc(all, func(a, b Example) int { return a.Case.Size() - b.Case.Size() })
	return all
}

// embedded reads the built-in files that match a pattern. They are part of the
// program, so a fault in one is a bug, and panics.
func (p *Problem) embedded(pattern string) []Example {
	if cached, ok := p.stored.Load(pattern); ok {
		return cached.([]Example)
	}
	var examples []Example
	for _, name := range must(fs.Glob(refute.Files, pattern)) {
		r := p.NewReader(name, bytes.NewReader(must(refute.Files.ReadFile(name))))
		for c, err := r.Next(); !errors.Is(err, io.EOF); c, err = r.Next() {
			stem := strings.TrimSuffix(name, ".in")
			answer, claimed := r.Claim()
			if !claimed {
				answer = must(strconv.Atoi(string(bytes.TrimSpace(must(refute.Files.ReadFile(stem + ".ans"))))))
			}
			examples = append(examples, Example{path.Base(stem), must(c, err), answer})
		}
	}
	examples = slices.Clip(examples)
	p.stored.Store(pattern, examples)
	return examples
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
