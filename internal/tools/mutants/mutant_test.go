package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refute/refute/internal/testenv"
)

func TestEveryMutantCanBePlanted(t *testing.T) {
	const root = "../../.."
	mutants, err := choose(root, options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range mutants {
		source := testenv.Must(os.ReadFile(filepath.Join(root, m.file)))
		if _, err := m.plant(string(source)); err != nil {
			t.Errorf("%s: %v", m.name, err)
		}
		// Otherwise the change would be in code that does not run.
		portable := m.file == "optimized/kernel_portable.go"
		if portable && m.tags != "purego" || m.needsAVX2() && m.tags == "purego" {
			t.Errorf("%s: the tags %q do not suit %s", m.name, m.tags, m.file)
		}
	}
}

func TestFaultyEntriesAreRefusedWithTheirLine(t *testing.T) {
	const entry = "name a\ntarget Fuzz12100\nfile a.go\nold x\nnew y\n"
	with := func(from, to string) string { return strings.Replace(entry, from, to, 1) }
	for _, tc := range []struct{ text, want string }{
		{entry + "\n" + entry, "f:7: the name a is taken"},
		{entry + entry, `f:6: found the key "name"`},
		{with("old", "odl"), `f:4: found the key "odl"`},
		{with("new y\n", ""), "f:1: the entry is incomplete"},
		{with("12100", "Parse"), `f:1: "FuzzParse" is not a target`},
		{with("a.go", "../a.go"), `f:1: "../a.go" is not a file of the module`},
		{with("new y", "new x"), "f:1: the old and the new text are the same"},
	} {
		_, err := parseMutants("f", tc.text)
		if err == nil || !strings.HasPrefix(err.Error(), tc.want) {
			t.Errorf("%q: got %v, want %s", tc.text, err, tc.want)
		}
	}
}

func TestFoundMeansFailedAndSaved(t *testing.T) {
	const board = "1\n2\n"
	for _, tc := range []struct {
		result result
		want   verdict
	}{
		{result{failed: true, saved: board}, found},
		{result{failed: true}, notSaved},
		{result{saved: board}, missed},
		{result{}, missed},
	} {
		if got := tc.result.verdict(); got != tc.want {
			t.Errorf("%+v: got %s, want %s", tc.result, got, tc.want)
		}
	}
}
