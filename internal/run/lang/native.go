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

func buildRust(j *job) (*Program, error) {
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
