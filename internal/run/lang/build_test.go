package lang

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/testenv"
)

// emptyCache gives a test a current folder and an open cache of its own.
func emptyCache(t *testing.T) *Cache {
	inAFolder(t)
	cache := testenv.Must(OpenCache())
	t.Cleanup(cache.Close)
	return cache
}

func pathsIn(dir string) (paths []string) {
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		paths = append(paths, path)
		return err
	})
	return paths
}

func mustBuild(t *testing.T, cache *Cache, source Source, o Options) *Program {
	t.Helper()
	p, err := cache.Build(t.Context(), source, o)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func mustNotCompile(t *testing.T, cache *Cache, source Source, o Options) (message string) {
	t.Helper()
	_, err := cache.Build(t.Context(), source, o)
	compile, isCompileError := errors.AsType[*CompileError](err)
	if !isCompileError {
		t.Fatalf("got the error %v, want a compile error", err)
	}
	return compile.Error()
}

// wrapper returns a compiler that runs a shell command, and then GCC.
func wrapper(t *testing.T, command string) string {
	if runtime.GOOS == "windows" {
		t.Skip("the wrapper is a shell script")
	}
	script := filepath.Join(t.TempDir(), "cc")
	if err := os.WriteFile(script, fmt.Appendf(nil, "#!/bin/sh\n%s\nexec gcc \"$@\"\n", command), 0o755); err != nil {
		t.Fatal(err)
	}
	return script
}

// wantCompilerRuns checks the runs since its last call.
func wantCompilerRuns(t *testing.T, cache *Cache, want int64) {
	t.Helper()
	if got := cache.compilerRuns.Swap(0); got != want {
		t.Errorf("the compiler ran %d times, want %d", got, want)
	}
}

func TestATextIsBuiltWithTheHeadersBesideItsName(t *testing.T) {
	cache := emptyCache(t)
	write(t, "work/a.c", "int main() { return 1; }")
	write(t, "work/status.h", "#define STATUS 7")
	source := Source{Name: "work/a.c", Text: "#include \"status.h\"\nint main() { return STATUS; }"}
	wantStatus(t, mustBuild(t, cache, source, Options{}), 7)
}

func TestACompileErrorNamesTheUsersFile(t *testing.T) {
	text := mustNotCompile(t, emptyCache(t), Source{Name: "work/mine.c", Text: "\nint main() { return x; }"}, Options{})
	if !strings.Contains(text, "mine.c:2:") || strings.Contains(text, "main.c") {
		t.Errorf("got %q", text)
	}
}

// withNumber has, for each language, a program that prints what takes the place of %s.
var withNumber = map[string]string{
	"c":          "#include <stdio.h>\nint main() { printf(\"%%d\", %s); }",
	"cpp":        "#include <cstdio>\nint main() { printf(\"%%d\", %s); }",
	"java":       "public class Main { public static void main(String[] a) { System.out.print(%s); } }",
	"kotlin":     "fun main() { print(%s) }",
	"python":     "print(%s)",
	"pypy":       "print(%s)",
	"javascript": "console.log(%s)",
	"go":         "package main\nimport \"fmt\"\nfunc main() { fmt.Print(%s) }",
	"rust":       "fn main() { print!(\"{}\", %s); }",
	"csharp":     "class P { static void Main() { System.Console.Write(%s); } }",
}

func printedBy(t *testing.T, p *Program) string {
	t.Helper()
	cmd := exec.Command(p.Argv[0], p.Argv[1:]...)
	cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), p.Env...)
	for name, text := range p.Scripts {
		write(t, filepath.Join(cmd.Dir, name), text)
	}
	return strings.TrimSpace(string(testenv.Must(cmd.Output())))
}

func TestATemporaryBuildRunsOneCompilerAndLeavesNothing(t *testing.T) {
	for _, l := range Languages {
		t.Run(l.ID, func(t *testing.T) {
			if !l.IsCOrCpp() && l.ID != "python" {
				testenv.Slow(t)
			}
			if _, err := l.Tool(""); err != nil {
				testenv.Need(t, l.tools[0])
			}
			cache := emptyCache(t)
			printing := func(number string) Source {
				return Source{Name: "a" + l.Extensions[0], Text: fmt.Sprintf(withNumber[l.ID], number)}
			}
			o := Options{Language: l, MemoryMB: 256}
			o.Original, o.Temporary = mustBuild(t, cache, printing("1"), o), true
			mustBuild(t, cache, printing("3"), o).Discard() // the first may build a helper that all later ones share
			cache.compilerRuns.Store(0)
			shared, own := pathsIn(cache.Dir), pathsIn(cache.own)

			runs := int64(1)
			if isScript := len(o.Original.Scripts) > 0; isScript {
				runs = 0 // its syntax is checked only when it runs
			} else {
				mustNotCompile(t, cache, printing("2 +"), o)
			}
			wantCompilerRuns(t, cache, runs)
			edited := mustBuild(t, cache, printing("2"), o)
			wantCompilerRuns(t, cache, runs)
			if got := printedBy(t, edited); got != "2" {
				t.Errorf("the temporary build printed %q", got)
			}
			if now := pathsIn(cache.Dir); !slices.Equal(now, shared) {
				t.Errorf("the shared cache had %v, and now has %v", shared, now)
			}

			edited.Discard()
			o.Original.Discard() // which must do nothing
			if now := pathsIn(cache.own); !slices.Equal(now, own) {
				t.Errorf("this process had %v, and now has %v", own, now)
			}
		})
	}
}

func TestATemporaryBuildStartsFromWhatTheOriginalFoundOut(t *testing.T) {
	const lacksStaticLibraries = `case "$*" in *-static*) echo "cannot find -lc" >&2; exit 1;; esac`
	for _, c := range []struct{ why, tool, name, text string }{
		{"a newer standard", "g++", "a.cpp", "consteval int f() { return 1; }\nint main() { return f(); }"},
		{"no static libraries", "gcc", "a.c", "int main() { return 1; }"},
		{"a class beside it", "javac", "Main.java", "class Main { Other o; public static void main(String[] a) { int n = 1; } }"},
	} {
		t.Run(c.why, func(t *testing.T) {
			testenv.Need(t, c.tool)
			cache, o := emptyCache(t), Options{MemoryMB: 256}
			switch c.tool {
			case "gcc":
				o.Compiler = wrapper(t, lacksStaticLibraries)
			case "javac":
				testenv.Slow(t)
				write(t, "Other.java", "class Other {}")
			}
			original := mustBuild(t, cache, Source{Name: c.name, Text: c.text}, o)
			edited := Source{Name: c.name, Text: strings.Replace(c.text, "1", "2", 1)}
			o.Temporary = true
			mustNotCompile(t, cache, edited, o) // the first may build a helper that all later ones share
			cache.compilerRuns.Store(0)

			mustNotCompile(t, cache, edited, o)
			wantCompilerRuns(t, cache, 1)
			o.Original = original
			mustBuild(t, cache, edited, o).Discard()
			wantCompilerRuns(t, cache, 1)
		})
	}
}

func TestWhatACompileErrorCosts(t *testing.T) {
	testenv.Need(t, "g++")
	cache := emptyCache(t)
	for _, name := range []string{"a.c", "a.cpp"} { // which builds the fork server, once for all programs
		mustBuild(t, cache, Source{Name: name, Text: "int main() {}"}, Options{MemoryMB: 256})
	}
	cache.compilerRuns.Store(0)
	mustNotCompile(t, cache, Source{Name: "a.c", Text: "?"}, Options{})
	wantCompilerRuns(t, cache, 2) // the source, and an empty program
	mustNotCompile(t, cache, Source{Name: "a.cpp", Text: "?"}, Options{})
	wantCompilerRuns(t, cache, 3) // the source in the newest standard too
}

func TestABrokenCompilerIsNotTheSourcesFault(t *testing.T) {
	cache := emptyCache(t)
	_, err := cache.Build(t.Context(), Source{Name: "a.c", Text: "int main() {}"}, Options{Compiler: wrapper(t, "exit 5")})
	if _, isCompileError := errors.AsType[*CompileError](err); err == nil || isCompileError {
		t.Fatalf("got the error %v", err)
	}
	if got := i18n.Korean.SayError(err); !strings.HasSuffix(got, "빌드되지 않습니다:\n컴파일러가 비정상 종료했습니다: 종료 코드 5") {
		t.Errorf("in Korean it is %q", got)
	}
}

func TestAMissingCommandIsReportedInBothLanguages(t *testing.T) {
	const name = "refute-no-such-command"
	_, want := exec.LookPath(name)
	_, err := emptyCache(t).Command([]string{name}, nil, false)
	if err == nil || err.Error() != want.Error() || !strings.HasSuffix(i18n.Korean.SayError(err), "실행 파일을 찾지 못했습니다") {
		t.Errorf("got the error %v, want %v", err, want)
	}
}
