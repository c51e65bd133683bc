// Package lang turns the file that someone has into a program that can be run.
package lang

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/refute/refute/internal/i18n"
)

// A Language says how to build and run the sources of one programming language.
type Language struct {
	ID, Name   string
	Extensions []string
	aliases    []string // other names for --lang, and the commands that run it
	Allowance  Allowance
	// OutOfMemory is a text that its runtime prints when it is refused memory.
	OutOfMemory string
	// Faster is the id of a faster implementation, to try after a TLE.
	Faster string

	tools   []string // command lines to look for, best first
	locate  []string // arguments that make a tool print where it really is
	within  string   // the tool's path within the folder that locate prints
	install packages
	flags   string // the usual flags, as a judge has them
	slow    bool   // its compiler may need minutes on a cold start
	empty   string // a program that any working toolchain builds
	build   func(*job) (*Program, error)
	bundler bundler
}

// packages say what to install, and what each system's package manager calls it.
type packages struct {
	what                i18n.Message
	linux, brew, winget string
}

func (p packages) onThisSystem() i18n.Message {
	switch {
	case runtime.GOOS == "darwin":
		return i18n.M("%v (brew install %s)", p.what, p.brew)
	case runtime.GOOS == "windows" && p.winget != "":
		return i18n.M("%v (winget install %s)", p.what, p.winget)
	case runtime.GOOS == "windows":
		return p.what
	}
	return i18n.M("%v (%s)", p.what, p.linux)
}

const mingw = "BrechtSanders.WinLibs.POSIX.UCRT"

// An Allowance scales a problem's limits for a language. A factor that is left out is 1.
type Allowance struct {
	timeFactor   int
	extraTime    time.Duration
	memoryFactor int
	extraMB      int
	// minMB leaves room for the runtime itself, however low the problem's limit is.
	minMB int
}

// Time returns the language's time limit, given the problem's.
func (a Allowance) Time(base time.Duration) time.Duration {
	return base*time.Duration(max(a.timeFactor, 1)) + a.extraTime
}

// MemoryMB returns the language's memory limit, given the problem's.
func (a Allowance) MemoryMB(base int) int { return max(base*max(a.memoryFactor, 1)+a.extraMB, a.minMB) }

var (
	pythonLocate = []string{"-c", "import sys; assert sys.version_info >= (3, 6); print(sys.executable)"}
	jvmAllowance = Allowance{timeFactor: 2, extraTime: time.Second, memoryFactor: 2, extraMB: 16, minMB: 128}
	cAllowance   = Allowance{minMB: 4}
)

// javaLanguage has a name of its own because Kotlin's build needs its JDK.
var javaLanguage = &Language{
	ID: "java", Name: "Java", Extensions: []string{".java"},
	Allowance:   jvmAllowance,
	OutOfMemory: "java.lang.OutOfMemoryError",
	tools:       []string{"javac"},
	install:     packages{i18n.M("a JDK"), "Debian: default-jdk-headless", "openjdk", "Microsoft.OpenJDK.21"},
	flags:       "-encoding UTF-8",
	empty:       "class Main { public static void main(String[] a) {} }\n",
	build:       buildJava,
	bundler:     javaBundler,
}

// Languages lists all languages. If two have the same extension, the first is its default.
var Languages = []*Language{
	{
		ID: "c", Name: "C", Extensions: []string{".c"},
		Allowance: cAllowance,
		tools:     []string{"gcc", "clang", "cc"},
		install:   packages{i18n.M("GCC or Clang"), "Debian: gcc", "gcc", mingw},
		flags:     "-O2 -std=gnu11 -static -DONLINE_JUDGE -DBOJ -lm",
		empty:     "int main(void) { return 0; }\n",
		build:     buildC,
		bundler:   cBundler,
	},
	{
		ID: "cpp", Name: "C++", Extensions: []string{".cpp", ".cc", ".cxx", ".c++", ".C"}, aliases: []string{"c++"},
		Allowance:   cAllowance,
		OutOfMemory: "std::bad_alloc",
		tools:       []string{"g++", "clang++", "c++"},
		install:     packages{i18n.M("GCC or Clang"), "Debian: g++", "gcc", mingw},
		flags:       "-O2 -std=gnu++17 -static -DONLINE_JUDGE -DBOJ",
		empty:       "#include <new>\nint main() { delete new int; }\n",
		build:       buildCpp,
		bundler:     cppBundler,
	},
	javaLanguage,
	{
		ID: "kotlin", Name: "Kotlin", Extensions: []string{".kt"},
		Allowance:   jvmAllowance,
		OutOfMemory: "java.lang.OutOfMemoryError",
		tools:       []string{"kotlinc", "kotlinc-jvm"},
		install:     packages{i18n.M("the Kotlin compiler and a JDK"), "conda-forge: kotlin", "kotlin", ""},
		flags:       "-nowarn",
		slow:        true,
		empty:       "fun main(args: Array<String>) {}\n",
		build:       buildKotlin,
	},
	{
		ID: "python", Name: "Python", Extensions: []string{".py", ".py3"}, aliases: []string{"py", "python3"},
		Allowance:   Allowance{timeFactor: 3, extraTime: 2 * time.Second, memoryFactor: 2, extraMB: 32},
		OutOfMemory: "MemoryError",
		Faster:      "pypy",
		tools:       []string{"python3", "py -3", "python"},
		locate:      pythonLocate,
		install:     packages{i18n.Verbatim("Python 3"), "Debian: python3", "python", "Python.Python.3.13"},
		flags:       "-W ignore",
		build:       buildPython,
		bundler:     pythonBundler,
	},
	{
		ID: "pypy", Name: "PyPy", Extensions: []string{".py", ".py3"}, aliases: []string{"pypy3"},
		Allowance:   Allowance{timeFactor: 3, extraTime: 2 * time.Second, memoryFactor: 2, extraMB: 128},
		OutOfMemory: "MemoryError",
		tools:       []string{"pypy3", "pypy"},
		locate:      pythonLocate,
		install:     packages{i18n.Verbatim("PyPy 3"), "Debian: pypy3", "pypy3", ""},
		flags:       "-W ignore",
		build:       buildPython,
		bundler:     pythonBundler,
	},
	{
		ID: "javascript", Name: "JavaScript", Extensions: []string{".js", ".cjs", ".mjs"},
		aliases:     []string{"js", "node", "nodejs"},
		Allowance:   Allowance{timeFactor: 3, extraTime: 2 * time.Second, memoryFactor: 2, minMB: 128},
		OutOfMemory: "heap out of memory",
		tools:       []string{"node", "nodejs"},
		locate:      []string{"-p", "process.execPath"},
		install:     packages{i18n.Verbatim("Node.js"), "Debian: nodejs", "node", "OpenJS.NodeJS.LTS"},
		build:       buildJavaScript,
	},
	{
		ID: "go", Name: "Go", Extensions: []string{".go"},
		Allowance:   Allowance{extraTime: 2 * time.Second, extraMB: 512},
		OutOfMemory: "runtime: out of memory",
		tools:       []string{"go"},
		locate:      []string{"env", "GOROOT"},
		within:      "bin/go",
		install:     packages{i18n.Verbatim("Go"), "Debian: golang-go", "go", "GoLang.Go"},
		slow:        true,
		empty:       "package main\n\nfunc main() {}\n",
		build:       buildGo,
	},
	{
		ID: "rust", Name: "Rust", Extensions: []string{".rs"},
		Allowance:   Allowance{extraMB: 16},
		OutOfMemory: "memory allocation of",
		tools:       []string{"rustc"},
		locate:      []string{"--print", "sysroot"},
		within:      "bin/rustc",
		install:     packages{i18n.Verbatim("Rust"), "Debian: rustc", "rust", "Rustlang.Rustup"},
		flags:       "-O --edition " + usualEdition,
		empty:       "fn main() {}\n",
		build:       buildRust,
	},
	{
		ID: "csharp", Name: "C#", Extensions: []string{".cs"}, aliases: []string{"cs", "c#", "mono", "dotnet"},
		Allowance:   jvmAllowance,
		OutOfMemory: "OutOfMemoryException",
		tools:       []string{"dotnet", "mcs"},
		install: packages{
			i18n.M("the .NET SDK or Mono"), "Debian: mono-mcs libmono-system-numerics4.0-cil", "dotnet", "Microsoft.DotNet.SDK.8",
		},
		flags: "-optimize+ -unsafe -warn:0 -define:ONLINE_JUDGE -define:BOJ",
		empty: "class P { static void Main() {} }\n",
		build: buildCSharp,
	},
}

// IDs lists the languages' ids.
func IDs() (ids []string) {
	for _, l := range Languages {
		ids = append(ids, l.ID)
	}
	return ids
}

// Named returns the language with an id or an alias.
func Named(name string) (*Language, error) {
	for _, l := range Languages {
		if name := strings.ToLower(name); l.ID == name || slices.Contains(l.aliases, name) {
			return l, nil
		}
	}
	return nil, i18n.Errorf("no language is called %q (there are: %s)", name, strings.Join(IDs(), ", "))
}

// Reads reports whether a file has one of the language's extensions. Letter case matters only in ".C", which is C++.
func (l *Language) Reads(path string) bool {
	extension := filepath.Ext(path)
	if extension != ".C" {
		extension = strings.ToLower(extension)
	}
	return slices.Contains(l.Extensions, extension)
}

// OfFile returns the language that a file's extension stands for, or nil.
func OfFile(path string) *Language {
	if i := slices.IndexFunc(Languages, func(l *Language) bool { return l.Reads(path) }); i >= 0 {
		return Languages[i]
	}
	return nil
}
