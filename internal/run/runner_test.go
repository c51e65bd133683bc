package run

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/testenv"
)

// Each of these adds its input to a global that starts at 100, prints the sum, and exits with the input.
var adders = map[string]string{
	"a.c": `#include <stdio.h>
		int sum = 100;
		int main() { int n; scanf("%d", &n); printf("%d\n", sum += n); return n; }`,
	"a.py": "import sys\nn = int(input())\nsys.sum = getattr(sys, 'sum', 100) + n\nprint(sys.sum)\nsys.exit(n)",
	"Main.java": `public class Main {
		static int sum = 100;
		public static void main(String[] a) {
			int n = new java.util.Scanner(System.in).nextInt();
			System.out.println(sum += n);
			System.exit(n);
		}
	}`,
}

func TestWarmAndFreshRunsAgreeAndKeepNoState(t *testing.T) {
	for name, text := range adders {
		t.Run(name, func(t *testing.T) {
			if name == "Main.java" {
				testenv.Slow(t)
			}
			t.Parallel()
			r := warmRunner(t, name, text, ampleLimits)
			for _, n := range []int{12, 3, 0} {
				inBothModes(t, r, Call{Stdin: fmt.Sprint(n)}, func(o engine.Outcome) {
					if o.Output != fmt.Sprintln(100+n) || o.Exit != n || o.Answered() != (n == 0) {
						t.Errorf("%d gave %+v", n, o)
					}
				})
			}
		})
	}
}

// A fork of Python serves case after case, so each of these could reach the next run.
func TestAPythonForkIsReusedOnlyIfNothingIsLeftBehind(t *testing.T) {
	t.Parallel()
	ways := []struct {
		code     string
		isReused bool
	}{
		{"pass", true},
		{"raise ValueError", true},
		{"exit()", true},
		{"open(0).close()", true},
		{"sys.stdin = sys.stdout = None", true},
		{"sys.setrecursionlimit(5000)", true},
		{"builtins.abs = None", true},
		{"decimal.getcontext().prec = 5", true},
		{"import colorsys", false},
		{"atexit.register(int)", false},
		{"kept = bytearray(b'x') * (50 << 20)", false},
	}
	text := "import atexit, builtins, decimal, os, sys\nway = int(input())\n" +
		"print(os.getpid(), way, sys.getrecursionlimit(), abs(-1), decimal.getcontext().prec, 'colorsys' in sys.modules)\n"
	for i, way := range ways {
		text += fmt.Sprintf("if way == %d: %s\n", i, way.code)
	}
	r := warmRunner(t, "a.py", text, ampleLimits)
	for i, way := range ways {
		earlier := mustRun(t, r, Call{Stdin: fmt.Sprintf("%d\n77\n", i)}, engine.Quick) // its second line is never read
		next := mustRun(t, r, Call{Stdin: "0\n"}, engine.Quick)
		earlierID, _, _ := strings.Cut(earlier.Output, " ")
		nextID, state, _ := strings.Cut(next.Output, " ")
		if !next.Warm || state != "0 1000 1 28 False\n" || (nextID == earlierID) != way.isReused {
			t.Errorf("after %q, which printed %q, came %+v", way.code, earlier.Output, next)
		}
	}
}

func TestAWarmRunIsTimedByItsOwnWork(t *testing.T) {
	const work, sleep = 40 * time.Millisecond, 500 * time.Millisecond
	inC := `#include <time.h>
		#include <unistd.h>
		int main() { while (clock() < %d * 1000) {} usleep(%d * 1000); }`
	inJava := `public class Main { public static void main(String[] a) throws Exception {
		while (java.lang.management.ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() < %d * 1e6) {}
		Thread.sleep(%d);
	} }`
	for name, format := range map[string]string{"a.c": inC, "Main.java": inJava} {
		t.Run(name, func(t *testing.T) {
			if name == "Main.java" {
				testenv.Slow(t)
			}
			t.Parallel()
			r := warmRunner(t, name, fmt.Sprintf(format, work.Milliseconds(), sleep.Milliseconds()), ampleLimits)
			if o := mustRun(t, r, Call{}, engine.Quick); !o.Warm || o.CPU < work/2 || o.CPU >= sleep {
				t.Errorf("warm: %v; CPU time %v, for %v of work and %v of sleep", o.Warm, o.CPU, work, sleep)
			}
		})
	}
}

// killsItsServer does so on the input 1. Its parent in a warm run is the fork server.
const killsItsServer = `#include <signal.h>
	#include <stdio.h>
	#include <stdlib.h>
	#include <unistd.h>
	int main() {
		if (getchar() == '1' && getenv("REFUTE_SERVER")) kill(getppid(), SIGKILL);
		printf("done");
	}`

func TestARunWhoseServerDiesIsRepeatedFresh(t *testing.T) {
	t.Parallel()
	r := warmRunner(t, "a.c", killsItsServer, ampleLimits)
	for deaths := 1; deaths <= maxServerDeaths; deaths++ {
		if o := mustRun(t, r, Call{Stdin: "1"}, engine.Quick); o.Warm || !o.Answered() || o.Output != "done" {
			t.Fatalf("death %d gave %+v", deaths, o)
		}
		next := mustRun(t, r, Call{Stdin: "0"}, engine.Quick)
		if restarts := deaths < maxServerDeaths; next.Warm != restarts {
			t.Errorf("after %d deaths, the next run is warm: %v", deaths, next.Warm)
		}
	}
}

// The server's copy of this program gets no further, as on a machine that is too busy to run it.
const stallsWhenWarm = `#include <stdio.h>
	#include <stdlib.h>
	#include <unistd.h>
	int main() {
		if (getenv("REFUTE_SERVER") || getchar() == 's') pause();
		printf("done");
	}`

func TestOnlyAFreshRunIsTooSlow(t *testing.T) {
	for _, isUnjudged := range []bool{false, true} {
		for input, want := range map[string]engine.Ending{"work": engine.Finished, "sleep": engine.Stalled} {
			t.Run(fmt.Sprint(input, " unjudged=", isUnjudged), func(t *testing.T) {
				t.Parallel()
				limits := ampleLimits
				limits.CPU, limits.IsUnjudged = 100*time.Millisecond, isUnjudged
				o := mustRun(t, warmRunner(t, "a.c", stallsWhenWarm, limits), Call{Stdin: input}, engine.Quick)
				if o.Ending != want || o.Warm {
					t.Errorf("got %+v", o)
				}
			})
		}
	}
}

func TestRunsAreFreshWhileTheyAreLate(t *testing.T) {
	t.Parallel()
	r := warmRunner(t, "a.c", "#include <stdio.h>\nint main() { while (getchar() == 'l') for (;;) {} }", ampleLimits)
	r.limits.CPU = 50 * time.Millisecond
	mustRun(t, r, Call{Stdin: "loop"}, engine.Fresh)
	r.limits.CPU = ampleLimits.CPU
	for i, wantsWarm := range []bool{false, true} {
		if o := mustRun(t, r, Call{}, engine.Quick); o.Warm != wantsWarm {
			t.Errorf("run %d after the late one is warm: %v", i+1, o.Warm)
		}
	}
}

func TestAnInterruptionIsAnErrorAndNoOutcome(t *testing.T) {
	t.Parallel()
	r := warmRunner(t, "a.c", "#include <unistd.h>\nint main() { pause(); }", ampleLimits)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, mode := range []engine.Mode{engine.Quick, engine.Fresh} {
		if _, err := r.Run(ctx, Call{}, mode); !errors.Is(err, context.Canceled) {
			t.Errorf("mode %v gave the error %v", mode, err)
		}
	}
}

func TestACallGivesArgumentsAndFilesAndReadsResults(t *testing.T) {
	t.Parallel()
	const text = `import os, sys
print(sys.argv[1:], sorted(os.listdir()), open(sys.argv[1]).read())
with open(sys.argv[2], mode='w') as feedback: feedback.write('too small')
print('said', file=sys.stderr)`
	r := warmRunner(t, "check.py", text, ampleLimits)
	// The second call must find neither the first one's file nor its feedback.
	for _, file := range []string{"first", "second"} {
		call := Call{Args: []string{file, "reason"}, Files: map[string]string{file: "5"}, Results: []string{"reason"}}
		listing := map[string]string{"first": "['first', 'main.py']", "second": "['main.py', 'second']"}[file]
		want := fmt.Sprintf("['%s', 'reason'] %s 5\n", file, listing)
		inBothModes(t, r, call, func(o engine.Outcome) {
			if o.Output != want || o.Stderr != "said\n" || o.Files["reason"] != "too small" {
				t.Errorf("got %+v, want the output %q", o, want)
			}
		})
	}
}

func TestArgumentsForALinkedServerMakeTheRunFresh(t *testing.T) {
	t.Parallel()
	r := warmRunner(t, "a.c", "int main(int count, char **args) { return count; }", ampleLimits)
	if o := mustRun(t, r, Call{Args: []string{"a", "b"}}, engine.Quick); o.Warm || o.Exit != 3 {
		t.Errorf("got %+v", o)
	}
}

func TestAnArgumentMayBeEmptyOrHoldASpace(t *testing.T) {
	t.Parallel()
	r := warmRunner(t, "a.py", "import sys\nprint(sys.argv[1:])", ampleLimits)
	if o := mustRun(t, r, Call{Args: []string{"a b", ""}}, engine.Quick); o.Output != "['a b', '']\n" {
		t.Errorf("got %+v", o)
	}
}

func TestNamedFilesStandInForStdinAndStdout(t *testing.T) {
	t.Parallel()
	r := warmRunner(t, "a.py", "print(open('C:/me/input.txt').read() * 2, file=open('out.txt', 'w'))", ampleLimits)
	inBothModes(t, r, Call{Stdin: "ab"}, func(o engine.Outcome) {
		if o.Output != "abab\n" {
			t.Errorf("got %+v", o)
		}
	})
}

func TestACrashNamesTheUsersFile(t *testing.T) {
	t.Parallel()
	r := warmRunner(t, "week 1/mine.c", "#include <assert.h>\nint main() { assert(0); }", ampleLimits)
	inBothModes(t, r, Call{}, func(o engine.Outcome) {
		if !strings.Contains(o.Stderr, " mine.c:2") || !o.Warm && !strings.Contains(o.Message.String(), " mine.c:2") {
			t.Errorf("got %+v", o)
		}
	})
}

func TestACommandKeepsItsOwnFileNames(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "sh")
	r := New(testenv.Must(cache.Command([]string{"sh", "-c", "echo main.py >&2"}, nil, false)), ampleLimits)
	defer r.Close()
	if o := mustRun(t, r, Call{}, engine.Fresh); o.Stderr != "main.py\n" {
		t.Errorf("got %+v", o)
	}
}

func TestATemporaryBuildRunsWarm(t *testing.T) {
	t.Parallel()
	original := warmRunner(t, "a.c", adders["a.c"], ampleLimits).program
	edited := build(t, "a.c", strings.Replace(adders["a.c"], "100", "200", 1), lang.Options{Temporary: true, Original: original})
	defer edited.Discard()
	r := New(edited, ampleLimits)
	defer r.Close()
	inBothModes(t, r, Call{Stdin: "0"}, func(o engine.Outcome) {
		if o.Output != "200\n" {
			t.Errorf("got %+v", o)
		}
	})
}
