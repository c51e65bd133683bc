package testset

import (
	"archive/zip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/refute/refute/internal/testenv"
)

// A row lists the files of a tree, and the cases among them as CASE:ANSWER,ANSWER.
type row struct{ why, files, want string }

func treeOf(files string) fstest.MapFS {
	tree := fstest.MapFS{}
	for name := range strings.FieldsSeq(files) {
		tree[name] = &fstest.MapFile{Data: []byte(name)}
	}
	return tree
}

// summary writes cases as a row does, without the root of their paths.
func summary(root string, cases ...Case) string {
	var words []string
	for _, c := range cases {
		var answers []string
		for _, answer := range c.Answers {
			answers = append(answers, answer.Path)
		}
		words = append(words, c.Path+":"+strings.Join(answers, ","))
	}
	text := strings.Join(words, " ")
	if root != "" {
		text = strings.ReplaceAll(text, root+string(filepath.Separator), "")
	}
	return filepath.ToSlash(text)
}

func checkRows(t *testing.T, search Search, rows []row) {
	t.Helper()
	for _, r := range rows {
		set := testenv.Must(search.tree(treeOf(r.files), OnDisk))
		if got := summary("", set.Cases...); got != r.want {
			t.Errorf("%s, with %+v:\n got %s\nwant %s", r.why, search, got, r.want)
		}
	}
}

func TestEveryNamingIsFoundInSetsAndAmongOtherFiles(t *testing.T) {
	rows := []row{
		{"NAME.in", "1.in 1.ans 2.in 2.out 3.in 3.a 4.in 4.in.a 5.in", "1.in:1.ans 2.in:2.out 3.in:3.a 4.in:4.in.a 5.in:"},
		{"NAME.in.txt", "1.in.txt 1.ans.txt 2.in.txt 2.out.txt 3.in.txt", "1.in.txt:1.ans.txt 2.in.txt:2.out.txt 3.in.txt:"},
		{"Polygon", "tests/01 tests/01.a tests/02 check.cpp", "tests/01:tests/01.a tests/02:"},
		{"inputN.txt", "input1.txt output1.txt input2.txt", "input1.txt:output1.txt input2.txt:"},
		{"N_in.txt", "2_in.txt 2_out.txt in3.txt out3.txt 4in.txt", "2_in.txt:2_out.txt 4in.txt: in3.txt:out3.txt"},
		{"words around input", "minInputA.txt minOutputA.txt", "minInputA.txt:minOutputA.txt"},
		{"words around in", "min_inA.txt min_outA.txt", "min_inA.txt:min_outA.txt"},
		{"a text with an answer", "big.txt big.ans", "big.txt:big.ans"},
		{"testcase*", "testcase_1.txt testcase2 testcase2.out testcase3.dat",
			"testcase2:testcase2.out testcase3.dat: testcase_1.txt:"},
		{"testcase* may speak of answers", "testcase_no_answer.txt", "testcase_no_answer.txt:"},
		{"what is beside testcase*", "testcase1.desc testcase_gen.py testcases.ZIP testcase1.out testcase_1_output.txt", ""},
		{"an answer is no case", "testcase_a_in.txt testcase_a_out.txt", "testcase_a_in.txt:testcase_a_out.txt"},
		{"any NAME before .in", "a_in.in.txt a_out.in.txt input.in.txt output.in.txt answer.in",
			"a_in.in.txt: a_out.in.txt: answer.in: input.in.txt: output.in.txt:"},
		{"several namings", "a.in a.ans b.txt b.out input1.txt tests/01 tests/01.a",
			"a.in:a.ans b.txt:b.out input1.txt: tests/01:tests/01.a"},
		{"letter case", "1.IN 1.OUT B.in b.Ans INPUT1.TXT Output1.txt TestCase9",
			"1.IN:1.OUT B.in:b.Ans INPUT1.TXT:Output1.txt TestCase9:"},
		{".txt on one side", "1.in 1.out.txt 2.in.txt 2.ans 3 3.a.txt", "1.in:1.out.txt 2.in.txt:2.ans 3:3.a.txt"},
		{"the closest answer is first", "1.in 1.ans 1.out 2.in 2.ans.txt 2.out", "1.in:1.ans,1.out 2.in:2.out,2.ans.txt"},
		{"names that differ in letter case", "A.IN A.OUT a.IN a.OUT B.in b.in b.out", "A.IN:A.OUT B.in: a.IN:a.OUT b.in:b.out"},
		{"names that differ in .txt", "1.in 1.out 1.in.txt 1.out.txt", "1.in:1.out 1.in.txt:1.out.txt"},
		{"an answer goes to the surer case", "1.TXT 1.in 1.out", "1.in:1.out"},
		{"an answer is in its case's folder", "a/1.in b/1.out", "a/1.in:"},
		{"other words for an answer", "1.in 1.sol 2.inp 2.OUT 3.input 3.expected in4.txt ans4.txt input5.txt answer5.txt",
			"1.in:1.sol 2.inp:2.OUT 3.input:3.expected in4.txt:ans4.txt input5.txt:answer5.txt"},
		{"a number at the end", "a.in.1b a.out.1b b.in2 b.out2 input.3 output.3 in4 out4",
			"a.in.1b:a.out.1b b.in2:b.out2 in4:out4 input.3:output.3"},
		{"an answer named after the whole case", "1.in 1.in.out input2.in output2.out", "1.in:1.in.out input2.in:output2.out"},
		{"names that need an answer", "1.dat 1.ans 2.dat a/input a/output b/input c.in.big c.out.big d.ini",
			"1.dat:1.ans a/input:a/output c.in.big:c.out.big"},
		{"a folder of answers", "In/1.txt Out/1.txt Out/2.txt t/input/input0.txt t/output/output0.txt inputs/a.in outputs/a.out",
			"In/1.txt:Out/1.txt inputs/a.in:outputs/a.out t/input/input0.txt:t/output/output0.txt"},
		{"notes and hidden files", "1.in notes.txt .2.in .git/3.in __MACOSX/4.in", "1.in:"},
	}
	checkRows(t, Search{}, rows)
	checkRows(t, Search{AmongOtherFiles: true}, rows)
}

func TestASetOfTestsMayHaveAnyTextsAndNumbers(t *testing.T) {
	checkRows(t, Search{}, []row{
		{"short words count only whole", "layout.txt transposed.txt", "layout.txt: transposed.txt:"},
		{"texts that are named as answers", "case.txt caseAns.txt stdout.txt expected1.txt", "case.txt:"},
		{"texts beside other namings", "big.txt input1.txt testcase2", "big.txt: input1.txt: testcase2:"},
		{"a text beside numbers is a note", "1 2 notes.txt", "1: 2:"},
	})
}

func TestAmongOtherFilesATextOrANumberNeedsMoreThanItsName(t *testing.T) {
	checkRows(t, Search{AmongOtherFiles: true}, []row{
		{"notes", "notes.txt input_format.txt tests/README.txt", ""},
		{"compiled programs", "1000 1000.cpp build/1001", ""},
		{"a number with an answer, or among tests", "01 01.a Pretests/02", "01:01.a Pretests/02:"},
	})
}

func TestOnlyDotInTakesNoOtherNaming(t *testing.T) {
	checkRows(t, Search{OnlyDotIn: true}, []row{
		{"other namings", "1.in 1.ans 2.IN 01 01.a 3.in.txt input1.txt testcase1", "1.in:1.ans 2.IN:"},
	})
}

func TestANewNamingIsOneRow(t *testing.T) {
	original := namings
	t.Cleanup(func() { namings = original })
	namings = slices.Concat(original, []naming{
		{input: anyCase(`in(\d+)\.txt`), answers: []string{"ans${1}.txt"}, confidence: conventional},
		{input: anyCase(`i\.(\d+)`), answers: []string{"o.${1}"}, confidence: conventional},
	})
	checkRows(t, Search{AmongOtherFiles: true}, []row{
		{"new and old", "I.1 O.1 in1.txt ans1.txt in2.txt out2.txt", "I.1:O.1 in1.txt:ans1.txt in2.txt:out2.txt"},
	})
}

func TestWhatIsNotUsedIsListedUnlessHiddenOrSkipped(t *testing.T) {
	search := Search{Skip: func(name string) bool { return name == "a/old" || name == "3.in" }}
	set := testenv.Must(search.tree(treeOf("1.in 1.ans 2.out 3.in a/old/4.in notes.txt .hidden"), OnDisk))
	if got := summary("", set.Cases...); got != "1.in:1.ans" {
		t.Errorf("the cases are %s", got)
	}
	if want := []string{"2.out", "notes.txt"}; !slices.Equal(set.PassedOver, want) {
		t.Errorf("passed over %v, want %v", set.PassedOver, want)
	}
}

func TestAFileGivenAloneIsACaseWhateverItsName(t *testing.T) {
	dir := t.TempDir()
	files := "x.dat x.ans 1.IN 1.Out.txt 2.in 2.in.txt 2.out.txt 3.out input4.txt output4.txt singlegen.py singlegen.py.out"
	if err := os.CopyFS(dir, treeOf(files)); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"x.dat:x.ans", "1.IN:1.Out.txt", "2.in:", "2.in.txt:2.out.txt", "3.out:",
		"input4.txt:output4.txt", "singlegen.py:singlegen.py.out",
	} {
		name, _, _ := strings.Cut(want, ":")
		set := testenv.Must(Find(filepath.Join(dir, name)))
		if got := summary(dir, set.Cases...); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestNamesNeedNotBeUTF8(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"\xb0.in", "\xb1.in", "\xb1.out", "\xb2.out"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o600); err != nil {
			t.Skip("the file system takes no such name:", err)
		}
	}
	if entries := testenv.Must(os.ReadDir(dir)); entries[0].Name() != "\xb0.in" {
		t.Skip("the file system changes such names")
	}
	set := testenv.Must(Find(dir))
	if got, want := summary(dir, set.Cases...), "\xb0.in: \xb1.in:\xb1.out"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAZipIsReadAsATree(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tests.ZIP")
	file := testenv.Must(os.Create(path))
	writer := zip.NewWriter(file)
	if err := writer.AddFS(treeOf("a/1.in a/1.OUT")); err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(writer.Close(), file.Close()); err != nil {
		t.Fatal(err)
	}

	set := testenv.Must(Find(path))
	defer set.Close()
	if got := summary(path, set.Cases...); got != "a/1.in:a/1.OUT" {
		t.Fatalf("got %s", got)
	}
	answer := testenv.Must(set.Cases[0].Answers[0].Open(t.Context()))
	defer answer.Close()
	if text := testenv.Must(io.ReadAll(answer)); string(text) != "a/1.OUT" {
		t.Errorf("the answer holds %q", text)
	}
}
