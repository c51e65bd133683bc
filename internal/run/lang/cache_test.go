package lang

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/refute/refute/internal/testenv"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// inAFolder gives a test a folder and a cache of its own, and returns the cache's path.
func inAFolder(t *testing.T) string {
	testenv.Need(t, "gcc")
	t.Chdir(t.TempDir())
	dir := t.TempDir()
	t.Setenv("REFUTE_CACHE", dir)
	return dir
}

// built opens the cache anew, as a new process would.
func built(t *testing.T, path, flags string) *Program {
	t.Helper()
	cache := testenv.Must(OpenCache())
	t.Cleanup(cache.Close)
	p, err := cache.BuildFile(t.Context(), path, Options{Flags: &flags})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func wantStatus(t *testing.T, p *Program, want int) {
	t.Helper()
	cmd := exec.Command(p.Argv[0])
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != want {
		t.Errorf("it ends with %v; want the status %d", err, want)
	}
}

func binariesIn(dir string) []string { return testenv.Must(filepath.Glob(dir + "/*/main")) }

func TestBuildsAreSharedByContentAndFlags(t *testing.T) {
	dir := inAFolder(t)
	write(t, "a.c", "int main() {}")
	write(t, "b.c", "int main() {}")
	built(t, "a.c", "-O1")
	first := testenv.Must(os.Stat(binariesIn(dir)[0]))
	built(t, "b.c", "-O1")
	if all := binariesIn(dir); len(all) != 1 || !os.SameFile(first, testenv.Must(os.Stat(all[0]))) {
		t.Errorf("it was built again: %v", all)
	}
	built(t, "a.c", "-O2")
	if len(binariesIn(dir)) != 2 {
		t.Error("other flags gave the same build")
	}
}

func TestAnEditedHeaderIsBuiltAgain(t *testing.T) {
	for header, row := range map[string]struct{ include, flags string }{
		"beside.h":           {`"beside.h"`, ""},
		"my lib/deep/some.h": {`<deep/some.h>`, `-I"my lib"`},
		"forced.h":           {`<stddef.h>`, "-include forced.h"},
	} {
		inAFolder(t)
		write(t, "a.c", "#include "+row.include+"\nint main() { return STATUS; }")
		for _, status := range []int{3, 4} {
			write(t, header, fmt.Sprint("#define STATUS ", status))
			wantStatus(t, built(t, "a.c", row.flags), status)
		}
	}
}

func TestADamagedOrDeletedCacheHarmsNoProgram(t *testing.T) {
	dir := inAFolder(t)
	write(t, "a.c", "int main() { return 3; }")
	before := built(t, "a.c", "")
	if err := os.Truncate(binariesIn(dir)[0], 1000); err != nil {
		t.Fatal(err)
	}
	after := built(t, "a.c", "")
	os.RemoveAll(dir)
	wantStatus(t, before, 3)
	wantStatus(t, after, 3)
}

func TestTrimKeepsWhatWasUsedLastAndWhatIsNotItsOwn(t *testing.T) {
	dir := t.TempDir()
	newest, middle, oldest := strings.Repeat("a", 32), strings.Repeat("b", 32), strings.Repeat("c", 32)
	names := []string{newest, middle, oldest, "photos"}
	for age, name := range names {
		write(t, filepath.Join(dir, name, "main"), strings.Repeat("x", 100_000))
		used := time.Now().Add(-time.Duration(age) * time.Hour)
		if err := os.Chtimes(filepath.Join(dir, name), used, used); err != nil {
			t.Fatal(err)
		}
	}
	trim(dir, 250_000)
	var left []string
	for _, path := range binariesIn(dir) {
		left = append(left, filepath.Base(filepath.Dir(path)))
	}
	if want := []string{newest, middle, "photos"}; !slices.Equal(left, want) {
		t.Errorf("left %v, want %v", left, want)
	}
}

func TestFlagsHonourQuotes(t *testing.T) {
	for text, want := range map[string][]string{
		`  -O2  -g `:          {"-O2", "-g"},
		`-I"my lib" '-DA= b'`: {"-Imy lib", "-DA= b"},
		`-DS=\"x\" a\ b`:      {`-DS="x"`, "a b"},
		`-IC:\lib\x "" -g`:    {`-IC:\lib\x`, "", "-g"},
	} {
		if got, err := SplitWords("--flags", text); !slices.Equal(got, want) || err != nil {
			t.Errorf("%s: got %q, %v", text, got, err)
		}
	}
	if _, err := SplitWords("--flags", `-I"open`); err == nil {
		t.Error("an open quote was taken")
	}
}
