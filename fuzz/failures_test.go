package fuzz

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/store"
	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/problem"
)

var (
	checking  = []string{"-test.run=^TestPlanted$"}
	replaying = []string{"-test.run=^FuzzPlanted$"}
	fuzzing   = []string{"-test.run=^$", "-test.fuzz=^FuzzPlanted$", "-test.fuzztime=60s", "-test.fuzzcachedir=cache"}
)

// runPlanted runs a planted fault in a folder, and returns what the test prints.
func runPlanted(dir, fault string, args ...string) (string, error) {
	cmd := exec.Command(testenv.Must(os.Executable()), args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), plantedVariable+"="+fault)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

// fail is runPlanted for a test that must fail.
func fail(t *testing.T, dir, fault string, args ...string) string {
	t.Helper()
	out, err := runPlanted(dir, fault, args...)
	if err == nil {
		t.Fatalf("the planted fault passed:\n%s", out)
	}
	return out
}

func savedIn(t *testing.T, dir string) []engine.TestCase {
	t.Helper()
	session := engine.NewSession(P12100.problem.Engine(), nil, engine.Options{})
	saved, err := store.Saved{Dir: filepath.Join(dir, saveDir), ID: session.Problem.ID}.Load(t.Context(), session)
	if err != nil || saved.Faulty != nil {
		t.Fatalf("faulty %v, error %v", saved.Faulty, err)
	}
	return saved.Cases
}

func onlySaved(t *testing.T, dir, out string) engine.TestCase {
	t.Helper()
	saved := savedIn(t, dir)
	if len(saved) != 1 {
		t.Fatalf("saved %v; the test said:\n%s", saved, out)
	}
	return saved[0]
}

// underBoth runs a planted fault under Check and under Fuzz, each in an empty folder.
func underBoth(t *testing.T, fault string, check func(t *testing.T, dir, out string)) {
	for name, args := range map[string][]string{"Check": checking, "Fuzz": fuzzing} {
		t.Run(fault+"/"+name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			out := fail(t, dir, fault, args...)
			const screen = 45 // a 20×20 board, and Go's own lines
			if strings.Count(out, "\n") > screen {
				t.Errorf("the failure does not fit a screen:\n%s", out)
			}
			check(t, dir, out)
		})
	}
}

// says looks for a text, whatever its indentation.
func says(t *testing.T, out, want string) {
	t.Helper()
	flat := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	if !strings.Contains(flat(out), flat(want)) {
		t.Errorf("want %q in:\n%s", want, out)
	}
}

func TestAFailureIsShrunkSavedAndReplayed(t *testing.T) {
	for fault, line := range map[string]string{
		"wrong": "got 0, want 4",
		"panic": "panic: runtime error: index out of range [2] with length 2 in fuzz.outOfRange at",
	} {
		underBoth(t, fault, func(t *testing.T, dir, out string) {
			saved := onlySaved(t, dir, out)
			if board := saved.Case.(problem.Tiles); len(board) != 2 || sum(board) != 4 {
				t.Errorf("saved\n%vwant two 2s on a 2×2 board", board)
			}
			says(t, out, "counterexample: "+saved.Case.String()+line)
			path := testenv.Must(filepath.Rel(dir, saved.Name))
			says(t, fail(t, dir, fault, checking...), "it first failed on "+path)
			says(t, fail(t, dir, fault, replaying...), "it first failed on "+path)
		})
	}
}

func TestAKnownFaultIsNamed(t *testing.T) {
	underBoth(t, "known", func(t *testing.T, _, out string) { says(t, out, "likely fault: too-few-moves") })
}

func TestAWrongAnswerDoesNotShrinkIntoAPanic(t *testing.T) {
	dir := t.TempDir()
	out := fail(t, dir, "two", checking...)
	if says(t, out, "got 0, want 2"); onlySaved(t, dir, out).Case.Size() != 7 {
		t.Errorf("want a 7×7 board:\n%s", out)
	}
}

func TestNothingIsSavedOfAFlakySolverOrOnAWrongOraclesWord(t *testing.T) {
	for fault, want := range map[string]string{
		"once":         "not deterministic",
		"stale":        "not deterministic",
		"wrong oracle": "a bug in refute",
	} {
		underBoth(t, fault, func(t *testing.T, dir, out string) {
			if says(t, out, want); len(savedIn(t, dir)) > 0 {
				t.Errorf("a case was saved:\n%s", out)
			}
		})
	}
}

func TestAHangIsReportedAndSaved(t *testing.T) {
	testenv.Slow(t)
	underBoth(t, "hang", func(t *testing.T, dir, out string) {
		says(t, out, onlySaved(t, dir, out).Case.String()+"no answer within")
	})
}

func TestGoMinimizesOnlyIfItIsAskedTo(t *testing.T) {
	says(t, fail(t, t.TempDir(), "tells the flag", fuzzing...), "panic: 0s")
	says(t, fail(t, t.TempDir(), "tells the flag", append(fuzzing, "-test.fuzzminimizetime=3x")...), "panic: 3x")
}

func TestAZeroHarnessSaysWhatToUse(t *testing.T) {
	says(t, fail(t, t.TempDir(), "zero harness", checking...), "use fuzz.P12100")
}

func TestExampleWorksFromAnotherModule(t *testing.T) {
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for from, change := range map[string]*strings.Replacer{
		"example/solve.go":      strings.NewReplacer("open = tile, 0", "open = tile, tile"), // merges twice
		"example/solve_test.go": strings.NewReplacer(),
		"../go.sum":             strings.NewReplacer(),
		"../go.mod": strings.NewReplacer("module github.com/refute/refute\n", "module user\n"+
			"require github.com/refute/refute v0.0.0\n"+
			"replace github.com/refute/refute => \""+filepath.ToSlash(root)+"\"\n"),
	} {
		text, err := os.ReadFile(from)
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, filepath.Base(from)), []byte(change.Replace(string(text))), 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.Command("go", "test", "-vet=off", "-run=TestSolve")
	cmd.Dir = dir
	out, _ := cmd.CombinedOutput() // it fails; what it saved is the point
	if saved := onlySaved(t, dir, string(out)); saved.Case.Size() > 3 {
		t.Errorf("saved\n%vwant at most 3×3", saved.Case)
	}
}
