package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/refute/refute/internal/testenv"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata/*.txtar")

var root = testenv.Must(filepath.Abs("../.."))

func TestMain(m *testing.M) { testscript.Main(withBarePython{m}, map[string]func(){"refute": main}) }

// withBarePython takes effect for the tests only, and not each time that they start refute.
type withBarePython struct{ *testing.M }

func (m withBarePython) Run() int {
	dir := testenv.Must(os.MkdirTemp("", "refute-test-"))
	defer os.RemoveAll(dir)
	testenv.UseBarePython(dir)
	return m.M.Run()
}

func TestScripts(t *testing.T) {
	cache := t.TempDir()
	goCache := strings.TrimSpace(string(testenv.Must(exec.Command("go", "env", "GOCACHE").Output())))
	testscript.Run(t, testscript.Params{
		Dir: "testdata", UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "ROOT="+root, "REFUTE_CACHE="+cache, "GOCACHE="+goCache)
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "full" {
				return false, fmt.Errorf("there is no condition %q", name)
			}
			return testenv.Full(), nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// exits STATUS ARG... runs refute and checks its exact exit status.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				got := 0
				if exit, ok := errors.AsType[*exec.ExitError](ts.Exec("refute", withoutSearch(ts, args[1:])...)); ok {
					got = exit.ExitCode()
				}
				if strconv.Itoa(got) != args[0] {
					ts.Fatalf("exit status %d, want %s", got, args[0])
				}
			},
		},
	})
}

// withoutSearch spares the scripts that are not about edits the time for the search for one.
func withoutSearch(ts *testscript.TestScript, args []string) []string {
	judges := len(args) > 0 && (args[0] == "verify" || args[0] == "stress")
	if !judges || ts.Name() == "fixes" || slices.Contains(args, "--") {
		return args
	}
	return append(args, "--fix=off")
}
