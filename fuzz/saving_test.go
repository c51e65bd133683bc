package fuzz

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/refute/refute/oracle"
	"github.com/refute/refute/problem"
)

// The tests here run this binary again in an empty folder, with a planted fault.

const plantedEnv = "REFUTE_PLANTED"

// planted fails on boards of two tiles or more, but on none of the suite, so that
// rapid or the fuzzer has to find the failure.
func planted(t testing.TB) func(problem.Tiles) int {
	if os.Getenv(plantedEnv) == "" {
		t.Skip("fails on purpose; run by TestFailuresAreShrunkAndSaved")
	}
	p := P12100.problem
	return func(board problem.Tiles) int {
		inSuite := slices.ContainsFunc(p.Suite(), func(e oracle.Example) bool { return e.Case.String() == board.String() })
		if inSuite || sum(board) == slices.Max(slices.Concat(board...)) {
			return p.Solve(board)
		}
		if os.Getenv(plantedEnv) == "panic" {
			return board[len(board)][0]
		}
		return 0
	}
}

func TestPlanted(t *testing.T) { P12100.Check(t, planted(t)) }
func FuzzPlanted(f *testing.F) { P12100.Fuzz(f, planted(f)) }

func TestFailuresAreShrunkAndSaved(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	for path, args := range map[string][]string{
		"rapid":  {"-test.run=^TestPlanted$"},
		"fuzzer": {"-test.run=^$", "-test.fuzz=^FuzzPlanted$", "-test.fuzztime=60s", "-test.fuzzminimizetime=20x", "-test.fuzzcachedir=cache"},
	} {
		for _, fault := range []string{"wrong", "panic"} {
			t.Run(path+"/"+fault, func(t *testing.T) {
				dir := t.TempDir()
				fail := func(args ...string) string {
					cmd := exec.Command(self, args...)
					cmd.Dir, cmd.Env = dir, append(os.Environ(), plantedEnv+"="+fault)
					out, err := cmd.CombinedOutput()
					if err == nil {
						t.Fatalf("the planted fault passed:\n%s", out)
					}
					return string(out)
				}
				out := fail(args...)
				saved := onlySaved(t, dir, out)
				if board := saved.Case.(problem.Tiles); len(board) != 2 || sum(board) != 4 {
					t.Errorf("saved\n%vwant two 2s on a 2×2 board", board)
				}
				for _, name := range []string{"TestPlanted", "FuzzPlanted"} {
					if out := fail("-test.run=^" + name + "$"); !strings.Contains(out, filepath.Base(saved.Name)+": ") {
						t.Errorf("%s did not replay %s:\n%s", name, saved.Name, out)
					}
				}
			})
		}
	}
}

func onlySaved(t *testing.T, dir, out string) oracle.Example {
	t.Helper()
	saved, faulty, err := P12100.problem.Load(filepath.Join(dir, "testdata", "counterexamples", "12100"))
	if err != nil || len(saved) != 1 || len(faulty) != 0 {
		t.Fatalf("saved %v, faulty %v, error %v; the test said:\n%s", saved, faulty, err, out)
	}
	return saved[0]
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
			"require github.com/refute/refute v0.0.0\nreplace github.com/refute/refute => \""+filepath.ToSlash(root)+"\"\n"),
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
