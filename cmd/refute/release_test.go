package main

// These tests hold the command to what it has released. The files in testdata/release
// were recorded from the commits in the Makefile's RELEASES. Lines may be added to them, but
// never changed, so -update leaves them alone. `make compat` does the same job for the Go API.

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/oracle"
)

const releaseDir = "testdata/release"

func TestReleasedCommandsAndFlagsRemain(t *testing.T) {
	requireLines(t, readRecord(t, "commands.txt"), recordOf(newRoot()))
}

// recordOf returns a line for cmd, for each flag that it takes, and likewise for its subcommands.
func recordOf(cmd *cobra.Command) []string {
	lines := []string{cmd.CommandPath()}
	describeFlag := func(f *pflag.Flag) {
		value := strconv.Quote(f.DefValue)
		dependsOnMachine := f.Name == "jobs" && f.DefValue == strconv.Itoa(runtime.GOMAXPROCS(0))
		if dependsOnMachine {
			value = "GOMAXPROCS"
		}
		lines = append(lines, fmt.Sprintf("%s --%s %s %s", cmd.CommandPath(), f.Name, f.Value.Type(), value))
	}
	cmd.LocalFlags().VisitAll(describeFlag)
	cmd.InheritedFlags().VisitAll(describeFlag)
	for _, sub := range cmd.Commands() {
		lines = append(lines, recordOf(sub)...)
	}
	return lines
}

func TestReleasedFaultsAndFamiliesRemain(t *testing.T) {
	var faults, families []string
	for _, p := range oracle.Problems() {
		for _, fault := range p.Faults() {
			faults = append(faults, p.ID+" "+fault.ID)
		}
		for _, family := range p.Families() {
			families = append(families, p.ID+" "+family.Name)
		}
	}
	requireLines(t, readRecord(t, "faults.txt"), faults)
	requireLines(t, readRecord(t, "families.txt"), families)
}

func TestReleasedExitStatusesRemain(t *testing.T) {
	t.Parallel()
	for _, line := range readRecord(t, "statuses.txt") {
		want, call, _ := strings.Cut(line, " ")
		got := runRecordedCall(t, copyOfReleasedFiles(t), call)
		if strconv.Itoa(got.status) != want {
			t.Errorf("%s: exit status %d, but the release gave %s\n%s", call, got.status, want, got.stderr)
		}
	}
}

func TestReleasedJSONFieldsRemain(t *testing.T) {
	t.Parallel()
	archive := testenv.Must(txtar.ParseFile(filepath.Join(releaseDir, "json.txtar")))
	for _, section := range archive.Files {
		name, call, _ := strings.Cut(section.Name, ": ")
		t.Run(name, func(t *testing.T) {
			got := runRecordedCall(t, copyOfReleasedFiles(t), call)
			var object map[string]any
			if err := json.Unmarshal(got.stdout, &object); err != nil {
				t.Fatalf("%s: %v\n%s%s", call, err, got.stdout, got.stderr)
			}
			lines := describeJSON("", object)
			// The verdict is the one field whose value is recorded too.
			lines = append(lines, fmt.Sprint(".verdict = ", object["verdict"]))
			requireLines(t, recordedLines(t, section.Data), lines)
		})
	}
}

// describeJSON returns the path and the type of a value and of all that it holds,
// in lines such as ".diagnosis[].fault string".
func describeJSON(path string, value any) []string {
	switch value := value.(type) {
	case map[string]any:
		lines := []string{path + " object"}
		for name, field := range value {
			lines = append(lines, describeJSON(path+"."+name, field)...)
		}
		return lines
	case []any:
		lines := []string{path + " array"}
		for _, element := range value {
			lines = append(lines, describeJSON(path+"[]", element)...)
		}
		return lines
	case string:
		return []string{path + " string"}
	case float64:
		return []string{path + " number"}
	case bool:
		return []string{path + " boolean"}
	default:
		return []string{path + " null"}
	}
}

func TestGenPrintsWhatTheReleasePrinted(t *testing.T) {
	t.Parallel()
	const hashBytes = 8 // how much of the SHA-256 is recorded
	dir := t.TempDir()
	for _, line := range readRecord(t, "gen.txt") {
		want, call, _ := strings.Cut(line, " ")
		got := runRecordedCall(t, dir, call)
		sum := sha256.Sum256(got.stdout)
		hash := fmt.Sprintf("%x", sum[:hashBytes])
		if got.status != 0 {
			t.Errorf("%s: exit status %d\n%s", call, got.status, got.stderr)
		} else if hash != want {
			t.Errorf("%s: the output has the hash %s, but that of the release had %s", call, hash, want)
		}
	}
}

func TestCasesSavedByTheReleaseOpenAndSaveAlike(t *testing.T) {
	savedDir := filepath.Join(releaseDir, "files", "saved")
	for _, folder := range testenv.Must(os.ReadDir(savedDir)) {
		id := folder.Name()
		t.Run(id, func(t *testing.T) {
			p := testenv.Must(oracle.Lookup(id))
			examples, faulty, err := p.Load(filepath.Join(savedDir, id))
			if err != nil || len(faulty) > 0 || len(examples) == 0 {
				t.Fatalf("Load gave %d cases, the faulty files %v and the error %v", len(examples), faulty, err)
			}

			newDir := t.TempDir()
			for _, example := range examples {
				if _, err := p.Save(newDir, example.Case, example.Answer); err != nil {
					t.Fatal(err)
				}
			}

			for _, file := range testenv.Must(os.ReadDir(filepath.Join(savedDir, id))) {
				want := testenv.Must(os.ReadFile(filepath.Join(savedDir, id, file.Name())))
				got, err := os.ReadFile(filepath.Join(newDir, id, file.Name()))
				if err != nil {
					t.Errorf("Save did not write %s, as the release did: %v", file.Name(), err)
				} else if !bytes.Equal(got, want) {
					t.Errorf("%s holds %q, but the release wrote %q", file.Name(), got, want)
				}
			}
		})
	}
}

// requireLines reports each released line that is not among the current ones, which may be more.
func requireLines(t *testing.T, released, current []string) {
	t.Helper()
	for _, line := range released {
		if !slices.Contains(current, line) {
			t.Errorf("released, but now gone or changed: %s", line)
		}
	}
}

// readRecord returns the recorded lines of a file in releaseDir.
func readRecord(t *testing.T, name string) []string {
	t.Helper()
	return recordedLines(t, testenv.Must(os.ReadFile(filepath.Join(releaseDir, name))))
}

// recordedLines returns the lines of a record that are neither blank nor comments.
func recordedLines(t *testing.T, record []byte) (lines []string) {
	t.Helper()
	for line := range strings.Lines(string(record)) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.HasPrefix(line, "#") {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		t.Fatal("the record is empty, so it would check nothing")
	}
	return lines
}

// copyOfReleasedFiles returns a new folder with the files that the recorded calls name.
func copyOfReleasedFiles(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(releaseDir, "files"))); err != nil {
		t.Fatal(err)
	}
	return dir
}

// A callResult is what one run of the command gave.
type callResult struct {
	status         int
	stdout, stderr []byte
}

// runRecordedCall runs a command line, such as "refute gen 12100", in dir. It knows no quoting.
func runRecordedCall(t *testing.T, dir, call string) callResult {
	t.Helper()
	var stdout, stderr bytes.Buffer
	words := strings.Fields(call)
	if len(words) > 1 && (words[1] == "verify" || words[1] == "stress") {
		words = slices.Insert(words, 2, "--fix-budget=100ms") // the search changes nothing that is recorded
	}
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "LC_ALL=C", "REFUTE_CACHE="+filepath.Join(dir, "cache"))
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	err := cmd.Run()
	if neverStarted := cmd.ProcessState == nil; neverStarted {
		t.Fatalf("%s: %v", call, err)
	}
	return callResult{status: cmd.ProcessState.ExitCode(), stdout: stdout.Bytes(), stderr: stderr.Bytes()}
}
