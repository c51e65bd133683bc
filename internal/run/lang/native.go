package lang

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"

	"github.com/refute/refute/internal/i18n"
)

func executableName() string {
	if runtime.GOOS == "windows" {
		return "main.exe"
	}
	return "main"
}

func (j *job) native(s step) (*Program, error) {
	dir, err := j.compile(s)
	return &Program{Argv: []string{filepath.Join(dir, executableName())}}, err
}

// These are editions of Rust.
const usualEdition, newerEdition = "2021", "2024"

// buildRust tries the newer edition if the usual one fails. If both fail, as they do with a compiler
// that is too old, the error is the usual one's.
func buildRust(j *job) (*Program, error) {
	p, usualErr := compileRust(j)
	edition := slices.Index(j.flags, usualEdition)
	if !isStepError(usualErr) || !j.mayRetry() || edition < 0 {
		return p, usualErr
	}
	j.flags = slices.Clone(j.flags) // they may be those of another build too
	j.flags[edition] = newerEdition
	if p, err := compileRust(j); !isStepError(err) {
		j.notes = append(j.notes, i18n.M("The source does not build as Rust %s, so it was built as Rust %s. "+
			"Choose that on a judge.", usualEdition, newerEdition))
		return p, err
	}
	j.flags[edition] = usualEdition
	return nil, usualErr
}

func compileRust(j *job) (*Program, error) {
	start := []string{j.tool, "-o", "out/" + executableName(), "--emit=link,dep-info=" + dependencyFile, "main.rs"}
	return j.native(step{argv: slices.Concat(start, j.flags), files: map[string]string{"main.rs": j.source}})
}

// goCache returns Go's own cache, without which each build would compile the
// standard library.
func (c *Cache) goCache(tool string) (string, error) {
	if dir, err := outputOf(tool, "env", "GOCACHE"); err == nil && filepath.IsAbs(dir) && os.MkdirAll(dir, 0o755) == nil {
		return dir, nil
	}
	dir := filepath.Join(c.Dir, "go")
	return dir, os.MkdirAll(dir, 0o755)
}

func buildGo(j *job) (*Program, error) {
	if !regexp.MustCompile(`\bpackage\s+main\b`).MatchString(j.source) {
		return nil, &stepError{reason: i18n.M("%s: the package is not main", filepath.Base(j.path))}
	}
	cache, err := j.cache.goCache(j.tool)
	if err != nil {
		return nil, err
	}
	return j.native(step{
		argv:     slices.Concat([]string{j.tool, "build", "-o", "out/" + executableName()}, j.flags, []string{"main.go"}),
		files:    map[string]string{"main.go": j.source},
		env:      []string{"GOCACHE=" + cache, "GO111MODULE=off", "GOTOOLCHAIN=local", "CGO_ENABLED=0"},
		writable: []string{cache},
	})
}
