package game

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/refute/refute"
	"github.com/refute/refute/internal/engine"
)

const (
	// SuiteCases is the size of a built-in suite.
	SuiteCases = 120
	// SuiteHead is how many cases, from the first, it takes at most to catch every variant of every fault.
	SuiteHead = 25

	suiteRoot = "testdata/suites"
)

func (p *typed[C]) Suite() []engine.TestCase {
	return p.stored(path.Join(suiteRoot, p.rules.ID, "*.in"))
}

func (p *typed[C]) Probes(faultID string) []engine.TestCase {
	return p.stored(path.Join(suiteRoot, "probes", p.rules.ID, faultID+".txt"))
}

// stored reads the built-in files that match a pattern. The reference confirmed
// their answers when they were written. The caller must not change them.
func (p *typed[C]) stored(pattern string) []engine.TestCase {
	if cached, ok := p.embedded.Load(pattern); ok {
		return cached.([]engine.TestCase)
	}
	var cases []engine.TestCase
	for _, name := range must(fs.Glob(refute.Files, pattern)) {
		stem := strings.TrimSuffix(name, ".in")
		for entry, err := range p.Read(name, bytes.NewReader(must(refute.Files.ReadFile(name)))) {
			e := engine.TestCase{Name: path.Base(stem), Case: must(entry, err).Case, Trust: engine.Confirmed}
			e.Answer = entry.Claim()
			if e.Answer == "" {
				e.Answer = engine.Trim(string(must(refute.Files.ReadFile(stem + ".ans"))))
			}
			cases = append(cases, e)
		}
	}
	cases = slices.Clip(cases)
	p.embedded.Store(pattern, cases)
	return cases
}

// Baseline returns a game's C++ solution from testdata/baseline as a program of its
// own, with a macro such as "MOVES 5" defined in place of its opening comment.
func Baseline(file, macro string) string {
	source := string(must(refute.Files.ReadFile("testdata/baseline/" + file)))
	_, code, _ := strings.Cut(source, "#include")
	return "#define " + macro + "\n#include" + code
}

// must is for the embedded files. They are part of the program, so a fault in one
// is a bug.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
