package run

import (
	"fmt"
	"strings"
	"testing"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/run/sandbox"
	"github.com/refute/refute/internal/testenv"
)

// wantSameOutputs runs each numbered way of printing warm and fresh. What a fresh process loses
// depends on the runtime, so it is the measure.
func wantSameOutputs(t *testing.T, r *Runner, ways []string) {
	t.Helper()
	for i, way := range ways {
		call := Call{Stdin: fmt.Sprintln(i)}
		warm, fresh := mustRun(t, r, call, engine.Quick), mustRun(t, r, call, engine.Fresh)
		if !warm.Warm || warm.Output != fresh.Output || warm.Ending != fresh.Ending {
			t.Errorf("%s\nwarm (%v): %q, exit status %d; fresh: %q, exit status %d",
				way, warm.Warm, warm.Output, warm.Exit, fresh.Output, fresh.Exit)
		}
	}
}

func TestAWarmJVMLosesWhatAFreshOneLoses(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	ways := []string{
		`System.out.write('a');`,
		`System.out.write('a'); System.out.write('\n'); System.out.write('b');`,
		`System.out.write('a'); System.out.print("b"); System.out.write('c'); System.exit(0);`,
		`System.out.write('a'); System.out.close(); System.out.print("b");`,
		`for (int i = 0; i < 300; i++) System.out.write('a');`,
		`System.out.write(new byte[] {'a'}); new PrintWriter(System.out).print("b");`,
		`try (PrintWriter out = new PrintWriter(System.out)) { out.print("a"); System.exit(0); }`,
	}
	text := "import java.io.*; public class Main { public static void main(String[] a) throws Exception {\n" +
		"switch (System.in.read() - '0') {\n"
	for i, way := range ways {
		text += fmt.Sprintf("case %d: %s break;\n", i, way)
	}
	wantSameOutputs(t, warmRunner(t, "Main.java", text+"} } }", ampleLimits), ways)
}

func TestAWarmPythonLosesWhatAFreshOneLoses(t *testing.T) {
	withUsualBuffer := []string{
		`print('a'); os._exit(0)`,
		`print('a', flush=True); print('b' * 9000); print('c'); os._exit(0)`,
		`print('a'); os.write(1, b'b')`,
		`print('a'); sys.stdout.buffer.write(b'b'); raise ValueError`,
		`print('a'); sys.stdout = io.StringIO(); print('b')`,
		`print('a'); atexit.register(os._exit, 0)`,
		`print('a'); os.close(1)`,
		`threading.Timer(0.01, print, 'a').start()`,
	}
	withOwnBuffer := []string{
		`print('a'); sys.stdout = open(1, 'w', closefd=False); print('b')`,
		`out = open(1, 'w'); out.write('a'); os._exit(0)`,
		`out = open(1, 'w'); out.write('a'); cycle = [out]; cycle.append(cycle)`,
		`out = open(1, 'w'); out.write('a')`,
		`out = open(1, 'w'); out.write('a'); f = lambda: out`,
		`out = open(1, 'w'); out.write('a'); f = lambda: out; sys.exit()`,
		`out = open(1, 'w'); out.write('a'); sys.kept = out`,
		`out = open(1, 'w', closefd=False); out.write('a'); print('b')`,
		`out = io.TextIOWrapper(sys.stdout.buffer); out.write('a')`,
	}
	for _, tool := range []string{"python3", "pypy3"} {
		t.Run(tool, func(t *testing.T) {
			testenv.Slow(t)
			testenv.Need(t, tool)
			if !sandbox.HasChannel {
				t.Skip("there are no warm runs here")
			}
			t.Parallel()
			for _, ways := range [][]string{withUsualBuffer, withOwnBuffer} {
				text := "import atexit, io, os, sys, threading\nway = int(input())\n"
				for i, way := range ways {
					text += fmt.Sprintf("if way == %d: %s\n", i, way)
				}
				r := New(build(t, "a.py", text, lang.Options{Language: testenv.Must(lang.Named(tool))}), ampleLimits)
				t.Cleanup(r.Close)
				wantSameOutputs(t, r, ways)
			}
		})
	}
}

func TestAnOutputMayBeAsLongAsItsLimit(t *testing.T) {
	t.Parallel()
	const printsSoMany = `#include <stdio.h>
		#include <stdlib.h>
		int main() { int n; scanf("%d", &n); fwrite(calloc(n, 1), 1, n, stdout); }`
	limits := ampleLimits
	limits.OutputBytes = 66 << 20 // more than a file may have under a lower limit
	r := warmRunner(t, "a.c", printsSoMany, limits)
	inBothModes(t, r, Call{Stdin: fmt.Sprint(limits.OutputBytes)}, func(o engine.Outcome) {
		if !o.Answered() || int64(strings.Count(o.Output, "\x00")) != limits.OutputBytes {
			t.Errorf("got %s with %d bytes: %v", o.Ending.Verdict(), len(o.Output), o.Message)
		}
	})
	if o := mustRun(t, r, Call{Stdin: fmt.Sprint(limits.OutputBytes + 1)}, engine.Quick); o.Ending != engine.Flooded {
		t.Errorf("one byte more gave %s", o.Ending.Verdict())
	}
}
