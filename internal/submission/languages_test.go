package submission

import (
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
			in := func(text string) Submission {
				s := source(t, file, text)
				s.Language = testenv.Must(lang.Named(id))
				return s
			}
			r := check(t, o, 10, in(right(t, file)))
			if expect(t, r, engine.AC, ""); r.Cases != 30 || r.MemoryKB == 0 || r.CPU == 0 {
				t.Errorf("%d cases, %d KB, %v", r.Cases, r.MemoryKB, r.CPU)
			}
			r = check(t, o, 0, in(right(t, file, ">= 4", "== 4")))
			if expect(t, r, engine.WA, ""); !slices.Equal(faultIDs(r), []string{"exactly-four"}) || r.Counterexample.Case.Size() != 4 {
				t.Errorf("faults %v, counterexample %+v", faultIDs(r), r.Counterexample)
			}
			broken := source(t, "broken"+filepath.Ext(file), right(t, file)+"\n) nonsense")
			broken.Language = testenv.Must(lang.Named(id))
			expect(t, check(t, o, 0, broken), engine.CE, map[bool]string{true: "Main", false: "broken"}[id == "java"]+filepath.Ext(file))
		})
	}
}

// Each habit passes, with a note if a judge would object, and then fails under Strict.
func TestHabits(t *testing.T) {
	const mainC, mainPy, class = "int main(void) {", "import sys\n", "public class Main"
	cp949 := func(text string) string { return testenv.Must(korean.EUCKR.NewEncoder().String(text)) }
	for name, h := range map[string]struct {
		file, text, note string
		strict           engine.Verdict
	}{
		"freopen":          {"a.c", right(t, "main.c", mainC, mainC+`freopen("in/1.txt", "r", stdin);`), `Line 25 reads the file "in/1.txt"`, engine.RE},
		"guarded freopen":  {"a.c", right(t, "main.c", mainC, mainC+"\n#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif\n"), "", engine.AC},
		"output file":      {"a.c", right(t, "main.c", mainC, mainC+`freopen("out.txt", "w", stdout);`), `writes to the file "out.txt"`, engine.WA},
		"ifstream":         {"a.cpp", "#include <fstream>\n" + right(t, "main.c", mainC, mainC+`std::ifstream f("data"); if (!(f >> n)) return 1;`), `reads the file "data"`, engine.RE},
		"open":             {"a.py", right(t, "main.py", mainPy, mainPy+`sys.stdin = open("input/17780.txt")`+"\n"), "Line 2 reads the file", engine.RE},
		"open beside":      {"a.py", right(t, "main.py", mainPy, mainPy+`sys.stdin = open(sys.path[0] + "/in.txt")`+"\n"), "Line 2 reads the file", engine.RE},
		"open elsewhere":   {"a.py", right(t, "main.py", mainPy, mainPy+`sys.stdin = open("C:\\Users\\me\\in.txt", "r")`+"\n"), "Line 2 opens", engine.RE},
		"open above":       {"a.py", right(t, "main.py", mainPy, mainPy+`sys.stdin = open('../in.txt')`+"\n"), "Remove that line", engine.RE},
		"local debugging":  {"a.py", right(t, "main.py", mainPy, "import os, sys\nif os.path.exists('in.txt'): sys.stdin = open('in.txt'); print('local')\n"), "", engine.AC},
		"both files":       {"a.py", right(t, "main.py", mainPy, mainPy+`sys.stdin, sys.stdout = open("i.txt"), open("o.txt", "w")  # create i.txt`+"\n"), `reads the file "i.txt"`, engine.RE},
		"joined path":      {"a.py", right(t, "main.py", mainPy, "import os, sys\nsys.stdin = open(os.path.join(sys.path[0], 'input', '1.txt'))\n"), `reads the file "input/1.txt"`, engine.RE},
		"Windows path":     {"a.py", right(t, "main.py", mainPy, mainPy+`sys.stdin = open(sys.path[0] + "\\..\\src\\in.txt")`+"\n"), "Line 2 reads the file", engine.RE},
		"output elsewhere": {"a.c", right(t, "main.c", mainC, mainC+`freopen("../out.txt", "w", stdout);`), `Line 25 opens "../out.txt"`, engine.WA},
		"./dev/stdin":      {"a.js", right(t, "main.js", `"/dev/stdin"`, `process.platform === "linux" ? "./dev/stdin" : "./input.txt"`), "", engine.AC},
		"import":           {"a.js", "import fs from 'fs';\n" + right(t, "main.js", `require("fs")`, "fs"), "", engine.AC},
		"two mains":        {"B1.java", right(t, "Main.java", class, "class A { public static void main(String[] a) {} }\nclass B1"), "called B1", engine.RE},
		"CP949":            {"a.py", cp949("# 새로운 게임\n" + right(t, "main.py", "STEPS =", "방향 = STEPS =")), "CP949", engine.CE},
		"declared CP949":   {"a.py", cp949("# coding: cp949\n" + right(t, "main.py", "STEPS =", "방향 = STEPS =")), "CP949", engine.AC},
		"no-break spaces":  {"a.py", strings.ReplaceAll(right(t, "main.py"), "    ", "\u00a0\u00a0\u00a0\u00a0") + "\u200b\n", "no-break", engine.CE},
		"odd path":         {"[백준] 새로운\u2005게임 (2) $x'.c", right(t, "main.c"), "", engine.AC},
		"pause and noise":  {"a.c", "#include <stdlib.h>\n" + right(t, "main.c", "  return 0;", `fputs("noise", stderr); system("pause"); return 0;`), "", engine.AC},
		"deep recursion":   {"a.c", "int dive(int n) { volatile char a[999] = {1}; return n ? dive(n - 1) + a[0] : 0; }\n" + right(t, "main.c", mainC, mainC+"dive(30000);"), "", engine.AC},
		"/dev/stdin":       {"a.js", right(t, "main.js"), "", engine.AC},
		"bits/stdc++.h":    {"a.cpp", "#include <bits/stdc++.h>\n" + right(t, "main.c"), "", engine.AC},
		"BOM":              {"a.java", "\ufeff" + right(t, "Main.java"), "BOM", engine.CE},
		"Korean class":     {"b.java", right(t, "Main.java", class, "// public class Old {\npublic class 새로운게임2"), "called 새로운게임2", engine.CE},
		"class not public": {"c.java", right(t, "Main.java", class, "class Solution"), "called Solution", engine.RE},
		"package":          {"d.java", "package 백준.gold;\n" + right(t, "Main.java"), "package 백준.gold", engine.RE},
	} {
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
			o.Build.Strict = true
			if r := check(t, o, 3, s); r.Verdict != h.strict {
				t.Errorf("strict: got %q (error %v), want %s: %s", r.Verdict, r.Err, h.strict, said(r))
			}
		})
	}
}

func TestCommandsGetTheCase(t *testing.T) {
	testenv.Slow(t)
	testenv.Need(t, "python3")
	python, golang := right(t, "main.py", "import sys\n", "import sys\nsys.stdin = open('input.txt')\n"), source(t, "main.go", right(t, "main.go"))
	t.Chdir(filepath.Dir(source(t, "a.py", python).Path))
	if err := os.WriteFile("input.txt", []byte("an old input"), 0o644); err != nil {
		t.Fatal(err)
	}
	expect(t, check(t, defaults("17837"), 3, Submission{Command: []string{"python3", "a.py"}}), engine.AC, `reads the file "input.txt"`)
	expect(t, check(t, defaults("17837"), 2, Submission{Command: []string{"go", "run", golang.Path}}), engine.AC, "")
}

func TestABrokenToolchainBlamesNoProgram(t *testing.T) {
	s, badFlags := source(t, "a.c", right(t, "main.c")), "-no-such-flag"
	for words, build := range map[string]lang.Options{"not found": {Compiler: "no-such-compiler"}, "even an empty program": {Flags: &badFlags}} {
		o := defaults("17837")
		o.Build.Compiler, o.Build.Flags = build.Compiler, build.Flags
		if r := check(t, o, 0, s); r.Verdict != "" || r.Err == nil || !strings.Contains(r.Err.Error(), words) {
			t.Errorf("got %q, error %v; want an error saying %q", r.Verdict, r.Err, words)
		}
	}
}
