package lang

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
)

//go:embed assets/stdc++.h.txt
var standardHeaders string

// CanSanitize reports whether [Options.Sanitize] applies to the language.
func (l *Language) CanSanitize() bool { return l.ID == "c" || l.ID == "cpp" }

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

func buildC(j *job) (*Program, error) {
	name, flags := "main"+j.Language.Extensions[0], j.flags
	// Outside Linux the size of the stack is fixed by the linker.
	switch stack := min(j.MemoryMB, 512) << 20; runtime.GOOS {
	case "darwin":
		flags = append(without(flags, "-static"), fmt.Sprintf("-Wl,-stack_size,%#x", stack))
	case "windows":
		flags = append(slices.Clone(flags), fmt.Sprintf("-Wl,--stack,%d", stack))
	}
	if j.Sanitize {
		flags = append(without(flags, "-static"), "-O0", "-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS")
	}
	headers, source := newHeaderSet(j.OfJury), j.source
	if !j.Strict {
		source = headers.gather(source, j.dir)
	}
	files := headers.files
	files[name], files["include/bits/stdc++.h"] = source, standardHeaders
	p, err := j.native(step{
		// -idirafter is searched last, so the header serves only a compiler that lacks it.
		argv:  slices.Concat([]string{j.tool, "-o", "out/" + executableName(), "-idirafter", "include", name}, flags),
		files: files,
	})
	if err == nil && headers.first != "" {
		j.noteCompanion(headers.first)
	}
	if j.Sanitize {
		p.Env = []string{"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:alloc_dealloc_mismatch=0:color=never", "UBSAN_OPTIONS=color=never:print_stacktrace=1"}
	}
	return p, err
}

func buildRust(j *job) (*Program, error) {
	return j.native(step{
		argv:  slices.Concat([]string{j.tool, "-o", "out/" + executableName(), "main.rs"}, j.flags),
		files: map[string]string{"main.rs": j.source},
	})
}

// goCache returns Go's own cache, without which each build would compile the
// standard library.
func (c *Cache) goCache(tool string) (string, error) {
	if dir, err := ask(tool, "env", "GOCACHE"); err == nil && filepath.IsAbs(dir) && os.MkdirAll(dir, 0o755) == nil {
		return dir, nil
	}
	dir := filepath.Join(c.Dir, "go")
	return dir, os.MkdirAll(dir, 0o755)
}

func buildGo(j *job) (*Program, error) {
	if !regexp.MustCompile(`\bpackage\s+main\b`).MatchString(j.source) {
		return nil, &CompileError{"main.go: the package is not main"}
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
