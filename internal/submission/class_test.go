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

	"github.com/refute/refute/internal/atomicfile"
	"github.com/refute/refute/internal/testenv"
)

func zipOf(files map[string]string) string {
	var namesAndTexts []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		namesAndTexts = append(namesAndTexts, name, files[name])
	}
	return zipInOrder(namesAndTexts...)
}

// zipInOrder may be given one name twice.
func zipInOrder(namesAndTexts ...string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for file := range slices.Chunk(namesAndTexts, 2) {
		testenv.Must(testenv.Must(archive.Create(file[0])).Write([]byte(file[1])))
	}
	if err := archive.Close(); err != nil {
		panic(err)
	}
	return packed.String()
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := atomicfile.Write(path, []byte(text)); err != nil {
		t.Fatal(err)
	}
	return path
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

func TestStudentsAreInTheOrderOfTheirNumbers(t *testing.T) {
	dir, want := t.TempDir(), []string{"kim.c", "Lee.c", "student2.c", "student10.c"}
	for _, name := range want {
		write(t, filepath.Join(dir, name), "int main() {}")
	}
	class := testenv.Must(OpenClass([]string{dir}, "17837", nil))
	defer class.Close()
	var got []string
	for _, s := range class.Students {
		got = append(got, filepath.Base(s.Name))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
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

func TestAWrapperHidesNoStudent(t *testing.T) {
	for _, row := range []struct{ why, files, want, skipped string }{
		{"one folder", "hw/kim/main.c hw/lee/main.c", "kim lee", ""},
		{"files in one folder", "hw/kim.c hw/lee.c", "kim.c lee.c", ""},
		{"several folders deep", "a/b/c/kim/main.c a/b/c/lee.c", "kim lee.c", ""},
		{"beside what a Mac adds", "__MACOSX/hw/._kim.c .DS_Store hw/kim.c hw/lee.c", "kim.c lee.c", ""},
		{"beside stray files", "index.html a/notes.txt a/b/kim.c a/b/lee.c", "kim.c lee.c", "notes.txt index.html"},
		{"beside a folder without sources", "docs/a.pdf hw/kim.c hw/lee.c", "docs kim.c lee.c", ""},
		{"beside a stray program", "ref.c hw/kim/main.c hw/lee/main.c", "kim lee ref.c", ""},
		{"files beside a stray program", "ref.c hw/kim.c hw/lee.c hw/park.c", "kim.c lee.c park.c ref.c", ""},
		{"only one student has a program", "hw/kim/main.c hw/lee/essay.pdf", "kim lee", ""},
		{"only one file is a program", "hw/kim.c hw/lee.pdf", "kim.c lee.pdf", ""},
		{"nobody has a program", "hw/kim.pdf hw/lee.pdf", "kim.pdf lee.pdf", ""},
		{"a compiled class is named", "kim.class lee.c park.c", "lee.c park.c", "kim.class"},
		{"one student is no wrapper", "kim/main.c kim/README", "kim", ""},
		{"nor is one with a helper", "hw/kim/a.c hw/kim/util.c", "kim", ""},
		{"nor one with two programs among files", "lee.c kim/a.c kim/b.c", "kim lee.c", ""},
		{"nor one among folders", "lee/a.c kim/a/main.c kim/b/main.c", "kim lee", ""},
	} {
		dir, files := t.TempDir(), map[string]string{}
		for name := range strings.FieldsSeq(row.files) {
			files[name] = "int main() {}"
			if strings.HasSuffix(name, "util.c") {
				files[name] = "int one() { return 1; }"
			}
			write(t, filepath.Join(dir, "folder", name), files[name])
		}
		write(t, filepath.Join(dir, "zipped", "class.zip"), zipOf(files))
		for _, root := range []string{"folder", "zipped/class.zip", "zipped"} {
			class := testenv.Must(OpenClass([]string{filepath.Join(dir, root)}, "17837", nil))
			class.Close()
			var students, skipped []string
			for _, s := range class.Students {
				students = append(students, filepath.Base(s.Name))
			}
			for _, name := range class.Skipped {
				skipped = append(skipped, filepath.Base(name))
			}
			if strings.Join(students, " ") != row.want || strings.Join(skipped, " ") != row.skipped {
				t.Errorf("%s, in %s: got %q and skipped %q", row.why, root, students, skipped)
			}
		}
	}
}

// Which of these names are the same depends on the file system, so the test goes by the programs' texts.
func TestNoNameInAZipLosesAStudent(t *testing.T) {
	long := strings.Repeat("긴", 100)
	names := []string{
		"kim.c", "kim.c", "kim.c", "kim (2).c", "Kim.c", "lee/main.c", "lee/main.c", "LEE/main.c", "park.c", "park.c/main.c",
		"\uD55C/a.c", "\u1112\u1161\u11AB/a.c", "\xff1/a.c", "\xfe1/a.c", "../cho.c", "cho.c",
		long + "1.c", long + "2.c", long + "2.c", long + "/a.c", "choi/" + long + ".c", "a\x00b.c", "CON/a.c", "a:b?.c",
	}
	var files, want, got []string
	for i, name := range names {
		text := fmt.Sprintf("int main() { return %02d; }", i)
		files, want = append(files, name, text), append(want, text)
	}
	class := testenv.Must(OpenClass([]string{write(t, filepath.Join(t.TempDir(), "c.zip"), zipInOrder(files...))}, "17837", nil))
	defer class.Close()
	rows := map[string]bool{}
	for _, s := range class.Students {
		got = append(got, string(textOf(s.Path)))
		rows[filepath.Base(s.Name)] = true
	}
	slices.Sort(got)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if !rows[long+"1.c"] || !rows[long+"2 (2).c"] || !rows[long] || !rows["main (2).c"] {
		t.Errorf("the rows are %v", rows)
	}
}

func TestWhatIsTooLargeIsNotUnpackedAndCostsOnlyItsOwnRow(t *testing.T) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	// These entries only claim their size, so unpacking one would give another error.
	for name, size := range map[string]uint64{"kim.c": 2 << 20, "lee/main.c": 1 << 40, "park.zip": 300 << 20} {
		testenv.Must(archive.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: size}))
	}
	for name, text := range map[string]string{"lee/util.c": "int one;", "cho.py": "print(1)"} {
		testenv.Must(testenv.Must(archive.Create(name)).Write([]byte(text)))
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	want := map[string]string{
		"cho.py":   "cho.py +0",
		"kim.c":    "kim.c is larger than 1 MiB, the most that a source file may be",
		"lee":      "main.c is larger than 1 MiB, the most that a source file may be",
		"park.zip": "park.zip is too large to unpack (allowed: 256 MiB of sources and zips in a zip, and 1 GiB in a class)",
	}
	if diff := cmp.Diff(want, rowsOf(t, write(t, filepath.Join(t.TempDir(), "c.zip"), packed.String()))); diff != "" {
		t.Error(diff)
	}
}
