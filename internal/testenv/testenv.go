// Package testenv decides what a test may count on. Only tests import it.
package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Full reports whether this is `make test-full`, which also runs the slow tests
// and takes a missing tool for a failure.
func Full() bool { return os.Getenv("REFUTE_TEST_FULL") != "" }

// Slow skips a test that is not part of the quick run.
func Slow(t testing.TB) {
	t.Helper()
	if !Full() {
		t.Skip("slow; run by `make test-full`")
	}
}

// Need skips the test, loudly, unless the tools are on PATH.
func Need(t testing.TB, tools ...string) {
	t.Helper()
	for _, tool := range tools {
		if _, err := exec.LookPath(tool); err != nil && Full() {
			t.Fatal(err)
		} else if err != nil {
			fmt.Fprintf(os.Stderr, "SKIPPED %s: %s is not installed\n", t.Name(), tool)
			t.Skipf("%s is not installed", tool)
		}
	}
}

// Compile builds a C++ source into a temporary folder, and returns the program.
func Compile(t testing.TB, source string, flags ...string) string {
	t.Helper()
	Need(t, "g++")
	program := t.TempDir() + "/program"
	args := append([]string{"-O2", "-std=gnu++17", "-o", program, source}, flags...)
	if out, err := exec.Command("g++", args...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return program
}

// Must panics on an error in a test's own set-up.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// UseBarePython puts a Python without installed packages first on PATH, in a folder. Tests
// start it thousands of times, and packages or a version manager can make that three times
// as slow. If none can be made, the usual one stays.
func UseBarePython(dir string) {
	if exec.Command("python3", "-m", "venv", "--without-pip", dir).Run() == nil {
		_ = os.Setenv("PATH", filepath.Join(dir, "bin")+string(filepath.ListSeparator)+os.Getenv("PATH"))
	}
}
