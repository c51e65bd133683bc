package submission

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/testenv"
)

// misbehaving is a C program for 12100 that runs body with n read.
func misbehaving(t *testing.T, body string) Submission {
	const start = `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
int n, a[4];
int main(void) { alarm(20); scanf("%d", &n);
`
	return source(t, "main.c", start+body+"\n}\n")
}

func TestVerdicts(t *testing.T) {
	const (
		hogs          = "for (n = 0; n < 40; n++) *(volatile char *)memset(malloc(1 << 20), 1, 1 << 20) = 2;"
		printsTheTime = `struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t); printf("%ld", t.tv_nsec);`
	)
	for name, tc := range map[string]struct {
		body    string
		verdict engine.Verdict
		words   string
	}{
		"spins":             {"for (volatile int i = 0;;) i++;", engine.TLE, "100 ms of CPU time"},
		"sleeps":            {"pause();", engine.TLE, "sleeping or waiting"},
		"floods":            {`for (;;) puts("1");`, engine.OLE, "debug prints"},
		"crashes":           {`fputs("last words", stderr); abort();`, engine.RE, "SIGABRT (aborted)\nlast words"},
		"exits with 3":      {`puts("2"); return 3;`, engine.RE, "exit status 3\nThe answer is right"},
		"ignores the input": {`puts("3");`, engine.WA, "same for every input"},
		"hogs":              {hogs, engine.MLE, "32 MB"},
		"forks":             {"for (n = 0; n < 7; n++) fork(), alarm(20); pause();", engine.RE, "more than 64 processes"},
		"is silent":         {"", engine.WA, "printed nothing"},
		"prints nonsense":   {`puts("7 7");`, engine.WA, "one number and nothing else"},
		"is random":         {printsTheTime, engine.WA, "two different answers"},
		"reads past array":  {`printf("%d", a[n + 3] + 7);`, engine.WA, "main.c:8: index 4 out of bounds"},
		"reads past heap":   {`int *p = calloc(n, 4); printf("%d", p[n] + 7);`, engine.WA, "main.c:8: heap-buffer-overflow"},
	} {
		t.Run(name, func(t *testing.T) {
			if name == "forks" {
				testenv.Slow(t)
			}
			t.Parallel()
			o := defaults("12100")
			o.TimeLimit, o.Build.MemoryMB = 100*time.Millisecond, 32
			if tc.verdict != engine.TLE {
				o.TimeLimit *= 10
			}
			r := check(t, o, 0, misbehaving(t, tc.body))
			expect(t, r, tc.verdict, tc.words)
			if r.Counterexample == nil || r.Counterexample.Case.Size() != 1 || r.Diagnosis != nil {
				t.Errorf("counterexample %+v, diagnosis %+v", r.Counterexample, r.Diagnosis)
			}
		})
	}
}

func TestShrinkingKeepsTheVerdict(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	// Wrong from 6 pieces on and crashing from 8; the first case has at least 8.
	const faulty = `printf("%d\n", k < 6 ? play() : 0); if (k > 7) return 9;`
	s := source(t, "a.c", right(t, "main.c", `printf("%d\n", play());`, faulty))
	r := check(t, defaults("17837"), 0, s)
	if expect(t, r, engine.RE, "exit status 9"); !strings.HasPrefix(r.Counterexample.Case.String(), "4 8\n") {
		t.Errorf("got\n%vwant 8 pieces on 4×4", r.Counterexample.Case)
	}
}

func TestDebugPrintsAndSiblingsAreRecognised(t *testing.T) {
	t.Parallel()
	noisy := source(t, "a.c", right(t, "main.c", `printf("%d\n", play());`, `printf("n = %d\n%d\n", n, play());`))
	expect(t, check(t, defaults("17837"), 0, noisy), engine.WA, "The right answer is there")
	expect(t, check(t, defaults("17780"), 0, source(t, "a.c", right(t, "main.c"))), engine.WA, "right answer to problem 17837")
}

func TestSanitizeFindsWhatNoAnswerShows(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	o, s := defaults("17837"), source(t, "a.c", right(t, "main.c", "way[p]--;", "way[p]--; *(volatile int *)&row[p + 2];"))
	expect(t, check(t, o, 20, s), engine.AC, "")
	o.Build.Sanitize = true
	r := check(t, o, 20, s)
	expect(t, r, engine.RE, "a.c:31: ")
}

func TestASlowRightAnswerPassesUnlessStrict(t *testing.T) {
	o := defaults("12100")
	o.TimeLimit = 200 * time.Millisecond
	s := misbehaving(t, `while (clock() < CLOCKS_PER_SEC / 4); puts("2");`)
	expect(t, check(t, o, 1, s), engine.AC, "over the limit of 200 ms")
	o.Build.Strict = true
	expect(t, check(t, o, 1, s), engine.TLE, "200 ms")
}

func TestSlowPythonIsTriedUnderPyPy(t *testing.T) {
	testenv.Slow(t)
	testenv.Need(t, "pypy3")
	o := defaults("12100")
	o.TimeLimit = time.Millisecond
	s := source(t, "a.py", "import sys\nwhile 'PyPy' not in sys.version: pass\nprint(2)\n")
	expect(t, check(t, o, 1, s), engine.AC, "verdict under PyPy")
}

func TestAnInterruptionLosesNoCounterexample(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o := defaults("17837")
	o.Jobs, o.Saved.Dir = 1, t.TempDir()
	o.Progress = cancelAtShrinking(cancel)
	var reports []*Report
	wrong := source(t, "a.c", right(t, "main.c", "return turn;", "return turn + 1;"))
	session := testenv.Must(NewSession(t.Context(), o))
	session.VerifyAll(ctx, []Submission{wrong, wrong}, func(r *Report) { reports = append(reports, r) })
	expect(t, reports[0], engine.WA, "stopped early")
	if _, err := os.Stat(reports[0].Counterexample.Path); err != nil || !errors.Is(reports[1].Err, ErrInterrupted) {
		t.Errorf("saved: %v; the second submission: %v", err, reports[1].Err)
	}
}

func TestALoadedMachineGivesNoFalseVerdict(t *testing.T) {
	testenv.Slow(t)
	for range 4 * runtime.NumCPU() {
		go func() {
			runtime.LockOSThread()
			for t.Context().Err() == nil {
				_ = fmt.Sprint(time.Now())
			}
		}()
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(6 * runtime.NumCPU()))
	o := defaults("17837")
	o.Jobs, o.Count, o.Build.Strict = 8, 2, true
	var all []Submission
	for file, times := range map[string]int{"main.c": 120, "main.py": 50, "main.go": 20, "Main.java": 10} {
		all = append(all, slices.Repeat([]Submission{source(t, file, right(t, file))}, times)...)
	}
	session := testenv.Must(NewSession(t.Context(), o))
	session.engine.Stored = session.engine.Stored[:3]
	session.VerifyAll(t.Context(), all, func(r *Report) { expect(t, r, engine.AC, "") })
}
