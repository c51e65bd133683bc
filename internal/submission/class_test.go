package submission

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/korean"

	"github.com/refute/refute/internal/testenv"
)

func zipOf(files map[string]string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		testenv.Must(testenv.Must(archive.Create(name)).Write([]byte(files[name])))
	}
	if err := archive.Close(); err != nil {
		panic(err)
	}
	return packed.String()
}

// rowsOf says for each student which file is run and how many more are used, or why none is.
func rowsOf(t *testing.T, path string) map[string]string {
	class := testenv.Must(OpenClass([]string{path}, "17837", nil))
	rows := map[string]string{}
	for _, s := range class.Students {
		rows[filepath.Base(s.Name)] = fmt.Sprint(filepath.Base(s.Path), " +", len(s.Linked)+len(s.others))
		if s.Err != nil {
			rows[filepath.Base(s.Name)] = s.Err.Error()
		}
	}
	class.Close()
	if _, err := os.Stat(class.scratch); err == nil {
		t.Error("the scratch folder is left")
	}
	return rows
}

func TestEachEntryOfAClassIsOneStudent(t *testing.T) {
	const program = "int main() {}"
	nested := func(inner string) string { return zipOf(map[string]string{"again.zip": inner}) }
	inCP949 := testenv.Must(korean.EUCKR.NewEncoder().String("학생"))
	dir := t.TempDir()
	path := filepath.Join(dir, "in", "class.zip")
	files := map[string]string{
		"hw/file.c":                program,
		"hw/common.h":              "",
		"hw/folder/src/a.c":        program,
		"hw/folder/src/util.c":     "int one() { return 1; }",
		"hw/modules/board.py":      "N = 4",
		"hw/modules/run.py":        "import board",
		"hw/two/12100.c":           program,
		"hw/two/17837.c":           program,
		"hw/packed.zip":            zipOf(map[string]string{"x/Main.java": "void main() {}", "__MACOSX/x/._Main.java": ""}),
		"hw/essay.pdf":             "",
		"hw/empty/":                "",
		"hw/damaged.zip":           "junk",
		"hw/deep.zip":              nested(nested(zipOf(map[string]string{"a.c": program}))),
		"hw/" + inCP949 + `\a.c`:   program,
		"hw/../../../escape/run.c": program,
	}
	if err := os.Mkdir(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(zipOf(files)), 0o644); err != nil {
		t.Fatal(err)
	}
	want := map[string]string{
		"file.c": "file.c +0", "folder": "a.c +1", "modules": "run.py +0", "two": "17837.c +1", "packed.zip": "Main.java +0",
		"학생": "a.c +0", "escape": "run.c +0",
		"essay.pdf":   errNothingToRun.Error(),
		"empty":       errNothingToRun.Error(),
		"damaged.zip": "damaged.zip: zip: not a valid zip file",
		"deep.zip":    "again.zip lies too deep in other zips (allowed: 3 in one another)",
	}
	if diff := cmp.Diff(want, rowsOf(t, path)); diff != "" {
		t.Error(diff)
	}
}

func TestAZipThatHoldsTooMuchCostsOnlyItsOwnRow(t *testing.T) {
	dir, files := t.TempDir(), map[string]string{}
	for i := range maxUnpackedFiles + 1 {
		files[fmt.Sprint(i, ".c")] = ""
	}
	for name, text := range map[string]string{"many.zip": zipOf(files), "a.py": "print(1)"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if rows := rowsOf(t, dir); rows["a.py"] != "a.py +0" || !strings.Contains(rows["many.zip"], "holds too much") {
		t.Error(rows)
	}
}
