package lang

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/refute/refute/internal/testenv"
)

func TestAnExtensionNamesItsLanguage(t *testing.T) {
	for name, want := range map[string]string{
		"a.c": "c", "a.C": "cpp", "a.c++": "cpp", "a.cxx": "cpp", "a.cc": "cpp", "A.CPP": "cpp",
		"a.py": "python", "a.py3": "python", "A.Py3": "python", "Main.JAVA": "java", "a.py2": "", "c": "",
	} {
		got := ""
		if l := OfFile(name); l != nil {
			got = l.ID
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestPython2IsNamed(t *testing.T) {
	testenv.Need(t, "python3")
	cache := emptyCache(t)
	if _, err := cache.Build(t.Context(), Source{Name: "a.py2"}, Options{}); err == nil || !strings.Contains(err.Error(), "Python 2") {
		t.Errorf("a.py2 gave the error %v", err)
	}
	p := mustBuild(t, cache, Source{Name: "a.py", Text: "#!/usr/bin/env python2\nprint(1 / 2)\n"}, Options{})
	if len(p.Notes) != 1 || !strings.Contains(p.Notes[0].String(), "Python 2") {
		t.Errorf("a first line with python2 gave the notes %v", p.Notes)
	}
}

func TestRustGetsTheEditionThatItNeeds(t *testing.T) {
	testenv.Slow(t)
	testenv.Need(t, "rustc")
	cache := emptyCache(t)
	newer := Source{Name: "a.rs", Text: "fn main() { if let Some(n) = Some(1) && n > 0 {} }"}
	if _, err := cache.Build(t.Context(), newer, Options{Flags: new("--edition 2024")}); err != nil {
		t.Skip("this rustc is too old for let chains")
	}
	p := mustBuild(t, cache, newer, Options{})
	if len(p.Notes) != 1 || !strings.Contains(p.Notes[0].String(), "Rust 2024") {
		t.Errorf("got the notes %v", p.Notes)
	}
	mustBuild(t, cache, newer, Options{Temporary: true, Original: p}).Discard()
	mustNotCompile(t, cache, newer, Options{Strict: true})

	usual := Source{Name: "a.rs", Text: "fn main() { let gen = 1; }"} // the newer edition reserves that name
	if p := mustBuild(t, cache, usual, Options{}); p.Notes != nil {
		t.Errorf("got the notes %v", p.Notes)
	}
}

func TestAMissingLibraryIsToldFromAMisspeltName(t *testing.T) {
	for _, c := range []struct{ said, source, want string }{
		{"main.cpp:1:10: fatal error: atcoder/dsu: No such file or directory", "", "atcoder/dsu"},
		{"main.cpp:1:10: fatal error: 'boost/any.hpp' file not found", "", "boost/any.hpp"},
		{"ModuleNotFoundError: No module named 'numpy'", "", "numpy"},
		{"FileNotFoundError: [Errno 2] No such file or directory: 'in.txt'", "", ""},
		{"Error: Cannot find module 'lodash'", "", "lodash"},
		{"Error: Cannot find module './mine'", "", ""},
		{`main.go:3:8: cannot find package "gonum.org/v1/gonum" in any of:`, "", "gonum.org/v1/gonum"},
		{"error[E0432]: unresolved import `proconio`", "use proconio::input;", "proconio"},
		{"use of unresolved module or unlinked crate `proconio`", "proconio::input! { n: u8 }", "proconio"},
		{"use of unresolved module or unlinked crate `io`", "io::stdin()", ""},
		{"error[E0432]: unresolved import `std::oi`", "use std::oi;", ""},
		{"error: package edu.princeton.cs.algs4 does not exist", "import edu.princeton.cs.algs4.*;", "edu.princeton.cs.algs4"},
		{"error: package system does not exist", "system.out.println();", ""},
		{"error: unresolved reference 'kotlinx'.", "import kotlinx.coroutines.*", "kotlinx"},
		{"error: unresolved reference 'printn'.", "printn()", ""},
		{"The type or namespace name `AtCoder' could not be found.", "using AtCoder;", "AtCoder"},
		{"The type or namespace name `Lisst' could not be found.", "Lisst a;", ""},
	} {
		if got := MissingLibrary(c.said, c.source); got != c.want {
			t.Errorf("%s: got %q, want %q", c.said, got, c.want)
		}
	}
}

func TestAHugeSourceIsRefusedUnread(t *testing.T) {
	const size = 64 * maxSourceBytes
	path := filepath.Join(t.TempDir(), "a.c")
	file := testenv.Must(os.Create(path))
	defer file.Close()
	if err := file.Truncate(size); err != nil {
		t.Fatal(err)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := ReadSource(path)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), "1 MiB") || used > size/2 {
		t.Errorf("got the error %v, with %d bytes of memory", err, used)
	}
}
