package submission

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/korean"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/testenv"
)

func TestEachLanguageRunsARightAndAWrongProgram(t *testing.T) {
	for id, file := range map[string]string{
		"c": "main.c", "cpp": "main.c", "java": "Main.java", "kotlin": "main.kt", "python": "main.py", "pypy": "main.py",
		"javascript": "main.js", "go": "main.go", "rust": "main.rs", "csharp": "main.cs",
	} {
		t.Run(id, func(t *testing.T) {
			if id != "c" {
				testenv.Slow(t)
			}
			if id == "pypy" {
				testenv.Need(t, "pypy3")
			}
			o := defaults("17837")
			o.Count = 20
			in := func(name, text string) Submission {
				s := source(t, name, text)
				s.Language = testenv.Must(lang.Named(id))
				return s
			}

			const stored = 10
			r := check(t, o, stored, in(file, right(t, file)))
			expect(t, r, engine.AC, "")
			if r.Cases != stored+o.Count || r.MemoryKB == 0 || r.CPU == 0 {
				t.Errorf("%d cases, %d KB, %v", r.Cases, r.MemoryKB, r.CPU)
			}

			tight := o
			tight.Build.MemoryMB, tight.Build.Strict, tight.Count = 1, true, 3
			expect(t, check(t, tight, 1, in(file, right(t, file))), engine.AC, "")

			r = check(t, o, 0, in(file, right(t, file, ">= 4", "== 4")))
			expect(t, r, engine.WA, "")
			if !slices.Equal(faultIDs(r), []string{"exactly-four"}) || r.Counterexample.Case.Size() != 4 {
				t.Errorf("faults %v, counterexample %+v", faultIDs(r), r.Counterexample)
			}

			broken := "broken" + filepath.Ext(file)
			nameInError := broken
			if id == "java" {
				nameInError = "Main.java" // the copy is named for its public class
			}
			expect(t, check(t, o, 0, in(broken, right(t, file)+"\n) nonsense")), engine.CE, nameInError)
		})
	}
}

// startingC returns a right solution in C whose main starts with some code.
func startingC(t *testing.T, code string) string {
	t.Helper()
	const opening = "int main(void) {"
	return right(t, "main.c", opening, opening+code)
}

// startingPython returns a right solution in Python that has some code from its second line on.
func startingPython(t *testing.T, code string) string {
	t.Helper()
	const firstLine = "import sys\n"
	return right(t, "main.py", firstLine, firstLine+code+"\n")
}

// A habit is something that people's sources have, and that a judge may not take.
type habit struct {
	file, text, note string
	strict           engine.Verdict
}

func habitsWithFiles(t *testing.T) map[string]habit {
	return map[string]habit{
		"freopen": {
			"a.c", startingC(t, `freopen("in/1.txt", "r", stdin);`),
			`Line 25 reads the file "in/1.txt"`, engine.RE,
		},
		"guarded freopen": {
			"a.c", startingC(t, "\n#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif\n"),
			"", engine.AC,
		},
		"output file": {
			"a.c", startingC(t, `freopen("out.txt", "w", stdout);`),
			`writes to the file "out.txt"`, engine.WA,
		},
		"output elsewhere": {
			"a.c", startingC(t, `freopen("../out.txt", "w", stdout);`),
			`Line 25 opens "../out.txt"`, engine.WA,
		},
		"ifstream": {
			"a.cpp", "#include <fstream>\n" + startingC(t, `std::ifstream f("data"); if (!(f >> n)) return 1;`),
			`reads the file "data"`, engine.RE,
		},
		"open": {
			"a.py", startingPython(t, `sys.stdin = open("input/17780.txt")`),
			"Line 2 reads the file", engine.RE,
		},
		"open beside": {
			"a.py", startingPython(t, `sys.stdin = open(sys.path[0] + "/in.txt")`),
			"Line 2 reads the file", engine.RE,
		},
		"open elsewhere": {
			"a.py", startingPython(t, `sys.stdin = open("C:\\Users\\me\\in.txt", "r")`),
			"Line 2 opens", engine.RE,
		},
		"open above": {
			"a.py", startingPython(t, `sys.stdin = open('../in.txt')`),
			"Remove that line", engine.RE,
		},
		"local debugging": {
			"a.py", startingPython(t, "import os\nif os.path.exists('in.txt'): sys.stdin = open('in.txt'); print('local')"),
			"", engine.AC,
		},
		"both files": {
			"a.py", startingPython(t, `sys.stdin, sys.stdout = open("i.txt"), open("o.txt", "w")  # create i.txt`),
			`reads the file "i.txt"`, engine.RE,
		},
		"joined path": {
			"a.py", startingPython(t, "import os\nsys.stdin = open(os.path.join(sys.path[0], 'input', '1.txt'))"),
			`reads the file "input/1.txt"`, engine.RE,
		},
		"Windows path": {
			"a.py", startingPython(t, `sys.stdin = open(sys.path[0] + "\\..\\src\\in.txt")`),
			"Line 2 reads the file", engine.RE,
		},
		"/dev/stdin": {"a.js", right(t, "main.js"), "", engine.AC},
		"./dev/stdin": {
			"a.js", right(t, "main.js", `"/dev/stdin"`, `process.platform === "linux" ? "./dev/stdin" : "./input.txt"`),
			"", engine.AC,
		},
	}
}

func habitsOfEditors(t *testing.T) map[string]habit {
	cp949 := func(text string) string { return testenv.Must(korean.EUCKR.NewEncoder().String(text)) }
	withKoreanName := right(t, "main.py", "STEPS =", "방향 = STEPS =")
	fromABlog := strings.ReplaceAll(right(t, "main.py"), "    ", "\u00a0\u00a0\u00a0\u00a0") + "\u200b\n"
	return map[string]habit{
		"CP949":           {"a.py", cp949("# 새로운 게임\n" + withKoreanName), "CP949", engine.CE},
		"declared CP949":  {"a.py", cp949("# coding: cp949\n" + withKoreanName), "CP949", engine.AC},
		"no-break spaces": {"a.py", fromABlog, "no-break", engine.CE},
		"BOM":             {"a.java", "\ufeff" + right(t, "Main.java"), "BOM", engine.CE},
		"odd path":        {"[백준] 새로운\u2005게임 (2) $x'.c", right(t, "main.c"), "", engine.AC},
	}
}

func habitsOfCode(t *testing.T) map[string]habit {
	const (
		dive      = "int dive(int n) { volatile char a[999] = {1}; return n ? dive(n - 1) + a[0] : 0; }\n"
		noisyEnd  = `fputs("noise", stderr); system("pause"); return 0;`
		otherMain = "class A { public static void main(String[] a) {} }\n"
	)
	declaredAs := func(class string) string { return right(t, "Main.java", "public class Main", class) }
	return map[string]habit{
		"pause and noise":  {"a.c", "#include <stdlib.h>\n" + right(t, "main.c", "  return 0;", noisyEnd), "", engine.AC},
		"deep recursion":   {"a.c", dive + startingC(t, "dive(30000);"), "", engine.AC},
		"bits/stdc++.h":    {"a.cpp", "#include <bits/stdc++.h>\n" + right(t, "main.c"), "", engine.AC},
		"import":           {"a.js", "import fs from 'fs';\n" + right(t, "main.js", `require("fs")`, "fs"), "", engine.AC},
		"two mains":        {"B1.java", declaredAs(otherMain + "class B1"), "called B1", engine.RE},
		"Korean class":     {"b.java", declaredAs("// public class Old {\npublic class 새로운게임2"), "called 새로운게임2", engine.CE},
		"class not public": {"c.java", declaredAs("class Solution"), "called Solution", engine.RE},
		"package":          {"d.java", "package 백준.gold;\n" + right(t, "Main.java"), "package 백준.gold", engine.RE},
	}
}

// Each habit passes, with a note if a judge would object. Under Strict it gets a judge's verdict.
func TestHabits(t *testing.T) {
	habits := habitsWithFiles(t)
	maps.Copy(habits, habitsOfEditors(t))
	maps.Copy(habits, habitsOfCode(t))
	for name, h := range habits {
		t.Run(name, func(t *testing.T) {
			if filepath.Ext(h.file) != ".c" && name != "open" && name != "CP949" {
				testenv.Slow(t)
			}
			t.Parallel()
			o, s := defaults("17837"), source(t, h.file, h.text)
			o.Count = 3
			expect(t, check(t, o, 3, s), engine.AC, h.note)
			if string(testenv.Must(os.ReadFile(s.Path))) != h.text {
				t.Error("the source was changed")
			}
			wantWhenStrict(t, o, 3, s, h.strict)
		})
	}
}

func TestCommandsGetTheCase(t *testing.T) {
	testenv.Slow(t)
	testenv.Need(t, "python3")
	python := source(t, "a.py", startingPython(t, "sys.stdin = open('input.txt')"))
	golang := source(t, "main.go", right(t, "main.go"))
	t.Chdir(filepath.Dir(python.Path))
	if err := os.WriteFile("input.txt", []byte("an old input"), 0o644); err != nil {
		t.Fatal(err)
	}
	r := check(t, defaults("17837"), 3, Submission{Command: []string{"python3", "a.py"}})
	expect(t, r, engine.AC, `reads the file "input.txt"`)
	expect(t, check(t, defaults("17837"), 2, Submission{Command: []string{"go", "run", golang.Path}}), engine.AC, "")
}

func TestAMissingLibraryLeavesTheVerdictUnconfirmed(t *testing.T) {
	for name, c := range map[string]struct {
		text    string
		verdict engine.Verdict
	}{
		"a.c":  {"#include <of_the_judge>\n", engine.CE},
		"a.py": {"import of_the_judge\n", engine.RE},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		o := defaults("17837")
		o.Progress = cancelAtShrinking(cancel)
		r := checkUntil(ctx, o, 1, source(t, name, c.text))
		expect(t, r, c.verdict, "needs of_the_judge")
		if r.IsConfirmed() {
			t.Errorf("%s: the verdict is confirmed", name)
		}
	}
}

func TestABrokenToolchainBlamesNoProgram(t *testing.T) {
	s, badFlags := source(t, "a.c", right(t, "main.c")), "-no-such-flag"
	for words, build := range map[string]lang.Options{
		"not found":             {Compiler: "no-such-compiler"},
		"even an empty program": {Flags: &badFlags},
	} {
		o := defaults("17837")
		o.Build.Compiler, o.Build.Flags = build.Compiler, build.Flags
		if r := check(t, o, 0, s); r.Verdict != "" || r.Err == nil || !strings.Contains(r.Err.Error(), words) {
			t.Errorf("got %q, error %v; want an error saying %q", r.Verdict, r.Err, words)
		}
	}
}
