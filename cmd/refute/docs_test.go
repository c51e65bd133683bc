package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/oracle"
)

func readDoc(name string) string { return string(testenv.Must(os.ReadFile(filepath.Join(root, name)))) }

func blocks(text, kind string) (found []string) {
	for _, m := range regexp.MustCompile("(?s)```"+kind+"\n(.*?)```").FindAllStringSubmatch(text, -1) {
		found = append(found, m[1])
	}
	return found
}

// TestREADME runs the commands of both READMEs, and looks for their sample output
// in what those print. `make test` is what runs this test, so it is left out.
func TestREADME(t *testing.T) {
	testenv.Need(t, "bash", "python3")
	t.Parallel()
	dir := t.TempDir()
	for _, folder := range []string{"/testdata/submissions", "/testdata/stress"} {
		if err := os.CopyFS(dir+folder, os.DirFS(root+folder)); err != nil {
			t.Fatal(err)
		}
	}
	outputs := map[string]string{} // by the command
	for _, name := range []string{"README.md", "README.ko.md"} {
		printed := ""
		for line := range strings.Lines(strings.Join(blocks(readDoc(name), "sh"), "")) {
			command, _, _ := strings.Cut(line, "  #")
			command = strings.TrimSpace(strings.Replace(command, "go run ./cmd/refute", "refute", 1))
			isSlow := strings.HasPrefix(command, "go ") || strings.Contains(command, "submissions/right")
			if _, hasRun := outputs[command]; !hasRun && command != "make test" && (!isSlow || testenv.Full()) {
				outputs[command] = runFromREADME(t, dir, command)
			}
			printed += outputs[command]
		}
		for _, sample := range blocks(readDoc(name), "text") {
			if !strings.Contains(withoutCounts(printed), withoutCounts(sample)) {
				t.Errorf("%s shows output that its commands do not print:\n%s\nThey print:\n%.2000s", name, sample, printed)
			}
		}
	}
}

// withoutCounts hides how many cases an edit has passed, which depends on the machine.
func withoutCounts(text string) string {
	return regexp.MustCompile(`\d+( cases tried|개를 모두)`).ReplaceAllString(text, "N$1")
}

// runFromREADME checks a command's exit status, and returns its output without the notes,
// which depend on the machine.
func runFromREADME(t *testing.T, dir, command string) string {
	if strings.Contains(command, " stress ") {
		command += " --fix-budget 5m" // so that a slow machine finds the edit too
	} else if strings.Contains(command, "merge_twice.go") {
		command += " --fix off" // no small edit mends it, and the search would take its whole budget
	}
	cmd := exec.Command("bash", "-o", "pipefail", "-c", command)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "LC_ALL=C", "GOBIN="+dir, "REFUTE_CACHE="+dir+"/cache")
	if strings.HasPrefix(command, "go ") {
		cmd.Dir = root
	}
	var want status
	if strings.Contains(command, "merge_twice.go") || strings.Contains(command, " stress ") {
		want = atFault
	}
	out, _ := cmd.CombinedOutput()
	if status(cmd.ProcessState.ExitCode()) != want {
		t.Errorf("%s: %v\n%s", command, cmd.ProcessState, out)
	}
	_ = os.RemoveAll(dir + "/out/12100") // a saved case would change the next report
	return regexp.MustCompile(`(?s)\n(Notes|참고):.*?\n\n`).ReplaceAllString(string(out), "\n")
}

func TestTheManualsDescriptionsAreValid(t *testing.T) {
	doc := readDoc("docs/descriptions.md")
	_, table, _ := strings.Cut(doc, "|---|")
	table, _, _ = strings.Cut(table, "\n\n")
	descriptions := blocks(doc, "refute")
	for row := range strings.Lines(table) {
		_, spellings, _ := strings.Cut(row, " | ")
		for _, match := range regexp.MustCompile("`(.*?)`").FindAllStringSubmatch(spellings, -1) {
			spelling := strings.ReplaceAll(match[1], `\|`, "|")
			if !strings.HasPrefix(spelling, "n in") && !strings.HasPrefix(spelling, "n m in") {
				spelling = "n m in 3..9; " + spelling
			}
			descriptions = append(descriptions, spelling)
		}
	}
	for _, description := range descriptions {
		if _, err := describe.Parse(description, description, 0); err != nil {
			t.Error(err)
		}
	}
	if len(descriptions) < 30 {
		t.Errorf("only %d were found", len(descriptions))
	}
}

func TestDocsNameEverything(t *testing.T) {
	mentions := func(doc, word string) {
		if !strings.Contains(readDoc("docs/commands.md")+readDoc(doc), "`"+word) {
			t.Errorf("%s does not mention %s", doc, word)
		}
	}
	for _, p := range oracle.Problems() {
		for _, f := range p.Faults() {
			mentions("docs/faults.md", f.ID+"`")
		}
	}
	for _, id := range lang.IDs() {
		mentions("docs/judging.md", id+"`")
	}
	for _, cmd := range newRoot().Commands() {
		mentions("docs/commands.md", cmd.Name())
		cmd.Flags().VisitAll(func(f *pflag.Flag) { mentions("docs/judging.md", "--"+f.Name) })
	}
}
