package submission

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/testenv"
)

func TestWhatAJudgeTakesIsTaken(t *testing.T) {
	endingPython := func(code string) string { return right(t, "main.py", "print(main())", code) }
	const (
		throughAQueue = "import multiprocessing\nq = multiprocessing.Queue()\nq.put(main())\nprint(q.get())"
		atExit        = "import atexit\nsys.stdout = None\natexit.register(sys.__stdout__.write, str(main()))"
		inAFinalizer  = "class Last:\n def __del__(self, answer=main()): print(answer)\nlast = Last()"
	)
	for name, row := range map[string]struct {
		file, text, compiler string
		verdict              engine.Verdict
		words                string
	}{
		"old C":         {file: "a.c", text: "f() { return; }\n" + startingC(t, "int *p = 1; abs(1);"), compiler: "clang"},
		"narrowing":     {file: "a.cpp", text: startingC(t, "struct { int a; } narrow{sizeof n + n};"), compiler: "clang++"},
		"a signed char": {file: "a.c", text: startingC(t, "char c = -1; if (c > 0) return 1;")},
		"newer C++": {
			file: "a.cpp", text: "#include <bit>\n" + startingC(t, "std::popcount(1u);"),
			words: "it was built as C++2",
		},
		"shared memory": {file: "a.py", text: endingPython(throughAQueue)},
		"atexit":        {file: "a.py", text: endingPython(atExit)},
		"an open file":  {file: "a.py", text: endingPython("out = open(1, 'w')\nout.write(str(main()))")},
		"__del__":       {file: "a.py", text: endingPython(inAFinalizer)},
		"descriptor 0":  {file: "a.java", text: right(t, "Main.java", "(System.in)", "(new FileInputStream(FileDescriptor.in))")},
		"C++ as C":      {file: "a.c", text: "#include <iostream>\n", verdict: engine.CE, words: "This looks like C++"},
		"Python 2":      {file: "a.py", text: "print 1\n", verdict: engine.CE, words: "This looks like Python 2"},
		"raw_input":     {file: "a.py", text: "raw_input()\n", verdict: engine.RE, words: "This looks like Python 2"},
		"Clang's limits": {
			file: "a.cpp", text: startingC(t, "int a[n] = {0};"), compiler: "clang++",
			verdict: engine.CE, words: "GCC takes it",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if row.compiler != "" || filepath.Ext(row.file) == ".java" || filepath.Ext(row.file) == ".cpp" {
				testenv.Slow(t)
				testenv.Need(t, cmp.Or(row.compiler, "g++"))
			}
			t.Parallel()
			o := defaults("17837")
			o.Count, o.Build.Compiler = 4, row.compiler
			expect(t, check(t, o, 1, source(t, row.file, row.text)), cmp.Or(row.verdict, engine.AC), row.words)
		})
	}
}

func TestFilesBesideASourceAreFoundUnlessStrict(t *testing.T) {
	for beside, row := range map[string]struct {
		itsText, file, text string
		strict              engine.Verdict
	}{
		"limit.h":  {"#define LAST 1000\n", "a.c", "#include \"limit.h\"\n" + right(t, "main.c", "1000", "LAST"), engine.CE},
		"limit.py": {"LAST = 1000\n", "a.py", "from limit import LAST\nimport queue\n" + right(t, "main.py"), engine.RE},
		"Limit.java": {
			"class Limit { static int LAST = 1000; }", "Main.java", right(t, "Main.java", "1000", "Limit.LAST"), engine.CE,
		},
	} {
		t.Run(beside, func(t *testing.T) {
			if row.file == "Main.java" {
				testenv.Slow(t)
			}
			t.Parallel()
			o, s := defaults("17837"), source(t, row.file, row.text)
			o.Count = 3
			// A classmate's queue.py is no module.
			for name, text := range map[string]string{beside: row.itsText, "queue.py": "1 / 0"} {
				if err := os.WriteFile(filepath.Join(filepath.Dir(s.Path), name), []byte(text), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			expect(t, check(t, o, 1, s), engine.AC, "uses "+beside+", which lies beside it")
			wantWhenStrict(t, o, 1, s, row.strict)
		})
	}
}
