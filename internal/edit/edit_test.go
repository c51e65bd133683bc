package edit_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/refute/refute/internal/edit"
	"github.com/refute/refute/internal/testenv"
)

// frames are programs with a place, @, for the lines under test.
var frames = map[string]string{
	"c":          "#include <stdio.h>\nint a[100];\nint main() {\n  int n, m, i, j, s = 0;\n  scanf(\"%d %d\", &n, &m);\n  @\n  return 0;\n}\n",
	"cpp":        "#include <bits/stdc++.h>\nusing namespace std;\nint main() {\n  int n, m, s = 0;\n  cin >> n >> m;\n  vector<int> a(n);\n  @\n}\n",
	"java":       "class Main {\n public static void main(String[] args) {\n  int n = 1, m = 2;\n  String s = args[0];\n  @\n }\n}\n",
	"python":     "n, m = map(int, input().split())\na = list(map(int, input().split()))\ns = 0\n@\nprint(s)\n",
	"go":         "package main\n\nfunc main() {\n\tn, s := 1, 0\n\t@\n}\n",
	"rust":       "fn main() {\n  let n = 1;\n  @\n}\n",
	"javascript": "let n = 1, s = 0\n@\n",
	"kotlin":     "fun main() {\n  val n = 1\n  @\n}\n",
	"csharp":     "class P {\n static void Main() {\n  int n = 1;\n  @\n }\n}\n",
}

func framed(language, lines string) string { return strings.Replace(frames[language], "@", lines, 1) }

func editsOf(language, text string, hints edit.Hints) []edit.Edit {
	return edit.Parse(text, edit.DialectOf(language)).Edits(hints)
}

// rankOf returns the place of the edit that turns one text into another, or -1.
func rankOf(edits []edit.Edit, wrong, right string) int {
	return slices.IndexFunc(edits, func(e edit.Edit) bool { return edit.Apply(wrong, e.Changes) == right })
}

var mistakes = []struct{ language, kind, wrong, right string }{
	{"c", "comparison", "for (i = 1; i < n; i++) s += i;", "for (i = 1; i <= n; i++) s += i;"},
	{"c", "constant", "for (i = 0; i < n; i++) s += i;", "for (i = 1; i < n; i++) s += i;"},
	{"c", "comparison", "for (i = 0; i < n; i++) s += i;", "for (i = 1; i <= n; i++) s += i;"},
	{"c", "off by one", "s = a[n];", "s = a[n - 1];"},
	{"c", "large constant", "s = n % 100000007;", "s = n % 1000000007;"},
	{"c", "type", `int t; scanf("%d", &t); printf("%d", t * t);`, `long long t; scanf("%lld", &t); printf("%lld", t * t);`},
	{"c", "operator", "if (n = m) s++;", "if (n == m) s++;"},
	{"c", "deletion", "if (n > m); s++;", "if (n > m) s++;"},
	{"c", "deletion", "printf(\"%d\", n);\n  printf(\"%d\", m);\n  s++;", "s++;"},
	{"c", "variable", "for (i = 0; i < n; i++) for (j = 0; j < n; i++) s++;", "for (i = 0; i < n; i++) for (j = 0; j < n; j++) s++;"},
	{"c", "comment", `//printf("%d", s);`, `printf("%d", s);`},
	{"c", "statement", "int t; t += n;", "int t = 0; t += n;"},
	{"c", "statement", "switch (n) { case 1: s++; case 2: s--; }", "switch (n) { case 1: s++; break; case 2: s--; }"},
	{"c", "parentheses", "s = n + m / 2;", "s = (n + m) / 2;"},
	{"cpp", "text", `cout << "YES";`, `cout << "Yes";`},
	{"cpp", "word", "s = min(n, m);", "s = max(n, m);"},
	{"cpp", "type", "cout << n * m;", "cout << (long long)n * m;"},
	{"cpp", "wrapper", "s = n - m;", "s = abs(n - m);"},
	{"cpp", "order", "s = n - m;", "s = m - n;"},
	{"cpp", "statement", "for (int x : a) s = x;", "sort(a.begin(), a.end());\n  for (int x : a) s = x;"},
	{"java", "comparison", `if (s == "a") n++;`, `if (s.equals("a")) n++;`},
	{"java", "type", "int t = n;", "long t = n;"},
	{"java", "negation", "if (s.isEmpty()) n++;", "if (!s.isEmpty()) n++;"},
	{"java", "further clause", "if (n > 4) m++;", "if (n > 4 || n == 1) m++;"},
	{"python", "operator", "s == n", "s = n"},
	{"python", "operator", "s = n / 2", "s = n // 2"},
	{"python", "off by one", "for i in range(n):\n    s += i", "for i in range(1, n):\n    s += i"},
	{"python", "block", "for x in a:\n    n += x\n    s += n", "for x in a:\n    n += x\ns += n"},
	{"python", "large constant", "best = 10**9", "best = 10**18"},
	{"python", "further operand", "s = a[0]", "s = a[0] + m"},
	{"python", "comment", "# s += n", "s += n"},
	{
		"python", "statement", "b, c = [], []\nfor x in a:\n    b.append(x)\n    c.append(-x)",
		"b, c = [], []\nfor x in a:\n    b.append(x)\n    c.append(-x)\nb.sort()\nc.sort()",
	},
	{"go", "comparison", "for i := 0; i < n; i++ {\n\t\ts++\n\t}", "for i := 0; i <= n; i++ {\n\t\ts++\n\t}"},
	{"rust", "type", "let t: i32 = n;", "let t: i64 = n;"},
	{"javascript", "comparison", "if (n === 1) s++", "if (n !== 1) s++"},
	{"kotlin", "word", "println(minOf(n, 2))", "println(maxOf(n, 2))"},
	{"csharp", "word", "n = Math.Min(n, 2);", "n = Math.Max(n, 2);"},
}

func TestEachKindOfSlipIsUndone(t *testing.T) {
	hints := edit.Hints{Input: "1 100000", Expected: "Yes", Got: "YES"}
	for _, mistake := range mistakes {
		for _, lineBreak := range []string{"\n", "\r\n"} {
			wrong := strings.ReplaceAll(framed(mistake.language, mistake.wrong), "\n", lineBreak)
			right := strings.ReplaceAll(framed(mistake.language, mistake.right), "\n", lineBreak)
			edits := editsOf(mistake.language, wrong, hints)
			if rank := rankOf(edits, wrong, right); rank < 0 {
				t.Errorf("%s, %q: no edit turns %q into %q", mistake.language, lineBreak, mistake.wrong, mistake.right)
			} else if kind := edits[rank].Kind; kind != mistake.kind {
				t.Errorf("%s: %q is mended by the kind %q, want %q", mistake.language, mistake.wrong, kind, mistake.kind)
			}
		}
	}
}

func TestAUsualEditComesBeforeAnAbsurdOne(t *testing.T) {
	for _, row := range []struct{ language, wrong, usual, absurd string }{
		{"python", "if a[0] == 'er': s = 1", "if a[1] == 'er': s = 1", "if a[0] < 'er': s = 1"},
		{"c", "if (n == 1 || n == 0) s++;", "if (n == 0) s++;", "if (n == 0 || n == 0) s++;"},
		{"c", "if (n < m) s++;", "if (m < n) s++;", "if (n < n) s++;"},
		{"c", "if (!a[n]) s++;", "if (a[n]) s++;", "if (!a[n] + 1) s++;"},
		{"c", "while (n--) { s++; break; }", "while (n--) { s++; }", "while (n--) { s++; continue; }"},
	} {
		wrong := framed(row.language, row.wrong)
		edits := editsOf(row.language, wrong, edit.Hints{})
		usual, absurd := rankOf(edits, wrong, framed(row.language, row.usual)), rankOf(edits, wrong, framed(row.language, row.absurd))
		if usual < 0 || 0 <= absurd && absurd < usual {
			t.Errorf("%q is at %d, and %q at %d", row.usual, usual, row.absurd, absurd)
		}
	}
}

func TestImportsProseAndUnusedCodeGetNoEdit(t *testing.T) {
	const text = "import sys\ndef unused(x):\n    return x < 1\n# i < n is right\nprint(1 < 2)\n"
	source := edit.Parse(text, edit.DialectOf("python"))
	edits := source.Edits(edit.Hints{})
	for _, e := range edits {
		if lines := source.Lines(e); !slices.Equal(lines, []int{5}) {
			t.Errorf("an edit of the lines %v gives:\n%s", lines, edit.Apply(text, e.Changes))
		}
	}
	if len(edits) == 0 {
		t.Error("the last line gets no edit either")
	}
}

// The words of an answer are put in a source, so none may be able to end its literal.
func TestWordsOfAnAnswerStayText(t *testing.T) {
	text := framed("python", `print("no")`)
	for _, e := range editsOf("python", text, edit.Hints{Expected: `");exit("`, Got: "no", Answers: []string{`a\`, "{exit()}"}}) {
		if added := e.Changes[0].Text; e.Kind == "text" && (strings.Contains(added, "exit") || strings.Contains(added, `\`)) {
			t.Errorf("an edit puts in %s", added)
		}
	}
}

var languageOf = map[string]string{
	".c": "c", ".cpp": "cpp", ".java": "java", ".py": "python", ".go": "go", ".rs": "rust", ".js": "javascript", ".kt": "kotlin", ".cs": "csharp",
}

// Pieces of programs are joined at random, since a source that compiles can still be far from usual.
func TestAnyTextGivesEditsThatCanBeApplied(t *testing.T) {
	var programs []string
	for _, path := range testenv.Must(filepath.Glob("../../testdata/submissions/right/17837/*.*")) {
		if languageOf[filepath.Ext(path)] != "" {
			programs = append(programs, path)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		path := rapid.SampledFrom(programs).Draw(t, "path")
		program, text := string(testenv.Must(os.ReadFile(path))), ""
		for range rapid.IntRange(0, 4).Draw(t, "pieces") {
			start := rapid.IntRange(0, len(program)).Draw(t, "start")
			text += program[start:min(len(program), start+rapid.IntRange(0, 200).Draw(t, "length"))]
		}
		checkEdits(t, languageOf[filepath.Ext(path)], text)
	})
}

func checkEdits(t *rapid.T, language, text string) {
	source := edit.Parse(text, edit.DialectOf(language))
	edit.Apply(text, edit.Merge(source.UnusedCode(), source.LoopGuards("true")))
	lastCost := -100.0
	for _, e := range source.Edits(edit.Hints{Input: "1 a", Expected: "b", Got: "c"}) {
		edit.Apply(text, e.Changes) // it panics if they are out of order
		source.FunctionBody(e)
		lines := source.Lines(e)
		if e.Cost < lastCost || lines[0] < 1 || slices.Max(lines) > strings.Count(text, "\n")+1 {
			t.Fatalf("%+v, on the lines %v, follows the cost %v in:\n%s", e, lines, lastCost, text)
		}
		lastCost = e.Cost
	}
}

func TestUnusedCodeKeepsWhatAMethodThatStaysNeeds(t *testing.T) {
	const text = "class Main { static int needed() { return 1; } static int spare() { return 2; }\n" +
		"int unnamed() { return needed(); } public static void main(String[] a) {} }"
	left := edit.Apply(text, edit.Parse(text, edit.DialectOf("java")).UnusedCode())
	if !strings.Contains(left, "static int needed()") || strings.Contains(left, "spare") {
		t.Error(left)
	}
}
