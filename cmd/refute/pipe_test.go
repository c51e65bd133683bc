//go:build unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/refute/refute/internal/atomicfile"
	"github.com/refute/refute/internal/testenv"
)

// runIntoClosedPipe runs refute in a folder, with nobody to read its stdout and stderr.
func runIntoClosedPipe(t *testing.T, dir, temporary, args string) status {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	reader.Close()
	defer writer.Close()
	cmd := exec.Command("refute", strings.Fields(args)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, writer, writer
	cmd.Env = append(os.Environ(), "TMPDIR="+temporary, "REFUTE_CACHE="+filepath.Join(dir, "cache"))
	_ = cmd.Run() // the status says how it went
	return status(cmd.ProcessState.ExitCode())
}

func TestAClosedStdoutLosesNoFileAndLeavesNone(t *testing.T) {
	testenv.Need(t, "python3")
	dir := t.TempDir()
	for name, text := range map[string]string{
		"p.refute": "n in 1..3", "hw/right.py": "print(input())", "hw/wrong.py": "print(1)", "hw/notes.txt": "",
		"case.in": "1\n2\n1\n4\n",
	} {
		if err := atomicfile.Write(filepath.Join(dir, name), []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	const own = " --reference hw/right.py --count 3 "
	for _, row := range []struct {
		args, files string
		want        status
	}{
		{"verify p.refute hw" + own + "--csv 1.csv --html 1.html", "1.csv 1.html testdata/counterexamples/p", stdoutClosed},
		{"stress hw --class --input p.refute --json" + own + "--csv 2.csv --html 2.html", "2.csv 2.html", stdoutClosed},
		{"explain 12100 case.in --html 3.html", "3.html", stdoutClosed},
		{"export p.refute" + own + "--out tests.zip", "tests.zip", stdoutClosed},
		{"gen p.refute" + own + "--out cases", "cases", 0},
		{"gen 12100 --count 1000000000", "", stdoutClosed},
	} {
		temporary := t.TempDir()
		if got := runIntoClosedPipe(t, dir, temporary, row.args); got != row.want {
			t.Errorf("%s: got %v, want %v", row.args, got, row.want)
		}
		for file := range strings.FieldsSeq(row.files) {
			if _, err := os.Stat(filepath.Join(dir, file)); err != nil {
				t.Errorf("%s: %v", row.args, err)
			}
		}
		if left := testenv.Must(os.ReadDir(temporary)); len(left) > 0 {
			t.Errorf("%s: it left %v", row.args, left)
		}
	}
}

func TestAClosedStdoutHidesNoOtherError(t *testing.T) {
	closed := &os.PathError{Op: "write", Path: "/dev/stdout", Err: syscall.EPIPE}
	if err := besidesClosedStdout(errors.Join(errors.Join(closed, closed), nil)); err != nil {
		t.Errorf("got %v", err)
	}
	if err := besidesClosedStdout(errors.Join(closed, syscall.ENOSPC)); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("got %v", err)
	}
}
