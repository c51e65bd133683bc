package submission

import (
	"os"
	"runtime"
	"testing"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/testenv"
)

func TestWarmRuns(t *testing.T) {
	const (
		pythonEnd = "print(main())"
		javaStart = "public class Main {"
		cStart    = "int main("

		keepsState = "sys.seen = not hasattr(sys, 'seen') or 1 / 0\nprint(main())\nsys.exit()"
		inAThread  = "import threading\nthreading.Thread(target=lambda: print(main())).start()"
		javaThread = `public static void main(String[] a) {
			new Thread(() -> { try { Thread.sleep(5); play(a); } catch (Exception e) {} }).start();
		}`
		// A run must start with its globals as they are in the source.
		libraryNames = "int read, write, fork, wait, close, runs;\n" +
			"__attribute__((constructor)) void once(void) { if (runs++) __builtin_trap(); }\n"
	)
	javaInAThread := right(t, "Main.java", "void main(", "void play(", javaStart, javaStart+javaThread)
	javaOnADescriptor := right(t, "Main.java", "(System.in)", "(new FileInputStream(FileDescriptor.in))")
	isLinux := runtime.GOOS == "linux"
	for name, tc := range map[string]struct {
		file, text string
		staysWarm  bool
	}{
		"C, names of the library": {"a.c", right(t, "main.c", cStart, libraryNames+cStart), isLinux},
		"C, its own syscall":      {"a.c", right(t, "main.c", cStart, "int syscall;\n"+cStart), false},
		"Python":                  {"a.py", right(t, "main.py", pythonEnd, keepsState), true},
		"Python in a thread":      {"a.py", right(t, "main.py", pythonEnd, inAThread), true},
		"Python that knows":       {"a.py", right(t, "main.py", pythonEnd, "print(0 if sys.path[0] == '' else main())"), false},
		"Java, static state":      {"a.java", right(t, "Main.java"), true},
		"Java in a thread":        {"a.java", javaInAThread, true},
		"Java on descriptor 0":    {"a.java", javaOnADescriptor, false},
	} {
		t.Run(name, func(t *testing.T) {
			if name != "Python" && tc.file != "a.c" {
				testenv.Slow(t)
			}
			t.Parallel()
			o := defaults("17837")
			o.Count = 12
			session := testenv.Must(NewSession(t.Context(), o))
			session.engine.Stored = session.engine.Stored[:1]
			a := session.newAttempt(source(t, tc.file, tc.text))
			defer a.close()
			if failure, err := a.search(t.Context()); failure != nil || err != nil {
				t.Fatalf("failed %+v, error %v", failure, err)
			}
			next := testenv.Must(a.campaign.Run(t.Context(), session.engine.Stored[0], engine.Request{}))
			if next.Warm != tc.staysWarm {
				t.Errorf("the next quick run is warm: %v", next.Warm)
			}
		})
	}
}

func TestThePeakOfAWarmRunIsMeasuredFresh(t *testing.T) {
	t.Parallel()
	// Games of 4 pieces on 5×5 take memory, and the largest take time.
	const greedy = `static volatile char room[12 << 20];
		for (int i = 0; n == 5 && k == 4 && i < sizeof room; i += 4096) room[i] = 1;
		for (volatile int i = 0; n == 12 && k == 10 && i < 20000000; i++);
		printf("%d\n", play());`
	o := defaults("17837")
	o.Count = 300
	r := check(t, o, 1, source(t, "a.c", right(t, "main.c", `printf("%d\n", play());`, greedy)))
	expect(t, r, engine.AC, "")
	if r.MemoryKB < 12<<10 {
		t.Errorf("the peak is %d KB", r.MemoryKB)
	}
}

func TestWarmRunsOfCDoNotAllHaveOneLayout(t *testing.T) {
	t.Parallel()
	setting, _ := os.ReadFile("/proc/sys/kernel/randomize_va_space")
	if len(setting) == 0 || setting[0] == '0' {
		t.Skip("addresses are not random here")
	}
	session := testenv.Must(NewSession(t.Context(), defaults("12100")))
	a := session.newAttempt(misbehaving(t, `printf("%p", __builtin_frame_address(0));`))
	defer a.close()
	solver, addresses := testenv.Must(a.prepare(t.Context())), map[string]bool{}
	for range 100 {
		if o := testenv.Must(solver.Solve(t.Context(), session.engine.Stored[0].Case, engine.Quick)); o.Warm {
			addresses[o.Output] = true
		}
	}
	if len(addresses) < 3 {
		t.Errorf("the warm runs had the addresses %v", addresses)
	}
}
