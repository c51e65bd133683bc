package folder

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/testenv"
)

// texts maps the names of files to what they hold.
type texts map[string]string

// problemDir has characters that mean something in a pattern.
const problemDir = "p[1]"

// read makes a folder of empty files and of files with texts, and reads it.
func read(t *testing.T, emptyFiles string, files texts) (Folder, error) {
	t.Helper()
	tree := fstest.MapFS{}
	for name := range strings.FieldsSeq(emptyFiles) {
		tree[name] = &fstest.MapFile{}
	}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	dir := filepath.Join(t.TempDir(), problemDir)
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	return Read(dir)
}

// short removes the problem's folder from a path.
func short(path string) string {
	_, name, _ := strings.Cut(filepath.ToSlash(path), problemDir+"/")
	return name
}

// names writes each program as MAIN+LINKED+LINKED.
func names(programs ...custom.Program) string {
	var words []string
	for _, p := range programs {
		word := short(p.Path)
		for _, linked := range p.Linked {
			word += "+" + filepath.Base(linked)
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

// parts are the files that were found. A test is written as CASE:ANSWER, and a program that prints one as !PROGRAM.
type parts struct{ Description, References, Generators, Validators, Checker, Tests string }

func partsOf(f Folder) parts {
	p := parts{
		Description: short(f.Description),
		References:  names(f.Candidates...),
		Generators:  names(f.Generators...),
		Validators:  names(f.Validators...),
	}
	if f.Checker != nil {
		p.Checker = names(*f.Checker)
	}
	var tests []string
	for _, test := range f.Tests {
		name := short(test.Path)
		if test.Maker != nil {
			name = "!" + names(*test.Maker)
		}
		tests = append(tests, name+":"+short(test.AnswerPath))
	}
	p.Tests = strings.Join(tests, " ")
	return p
}

func TestEachLayoutHasItsParts(t *testing.T) {
	for _, c := range []struct {
		why, files string
		texts      texts
		want       parts
	}{
		{
			why: "a user's own", files: "sum.refute reference.py notes.txt main.cpp 1000",
			want: parts{Description: "sum.refute", References: "reference.py"},
		},
		{
			why: "testcase.ac's",
			files: "correct_a.cpp rejected_a.cpp generator_a.py validator.cpp checker.cpp " +
				"sample_1.in sample_1.out testcase_1.txt singlegen_1.py singlegen_1.py.OUT singlegen_2.py",
			want: parts{
				References: "correct_a.cpp", Generators: "generator_a.py", Validators: "validator.cpp", Checker: "checker.cpp",
				Tests: "sample_1.in:sample_1.out testcase_1.txt: !singlegen_1.py:singlegen_1.py.OUT !singlegen_2.py:",
			},
		},
		{
			why: "a problem with no input", texts: texts{"metadata.yaml": "outputOnly: true"},
			want: parts{Tests: ":"},
		},
		{
			why: "tests of several namings", files: "1.in 1.ans 1.out 2.IN 2.out.txt tests/01 tests/01.a t/input.txt t/output.txt",
			want: parts{Tests: "1.in:1.ans 2.IN:2.out.txt t/input.txt:t/output.txt tests/01:tests/01.a"},
		},
		{
			why:   "what only looks like a test",
			files: "1.in Input.txt output.txt counterexamples/p/a.in files/tests/validator-tests/01 files/tests/checker-tests/01",
			want:  parts{Tests: "1.in:"},
		},
		{
			why: "references in order of preference", files: "correct_a.js correct_b.py correct_c.cpp reference.py",
			want: parts{References: "reference.py correct_c.cpp correct_b.py correct_a.js"},
		},
		{
			why: "a legacy package",
			files: "submissions/accepted/a.py submissions/accepted/.b.py submissions/wrong_answer/c.py generator.py " +
				"input_format_validators/v.py output_validators/check/check.cpp data/sample/1.in data/sample/1.ans",
			want: parts{
				References: "submissions/accepted/a.py", Validators: "input_format_validators/v.py",
				Checker: "output_validators/check/check.cpp", Tests: "data/sample/1.in:data/sample/1.ans",
			},
		},
		{
			why: "a package of 2025-09", files: "problem.yaml input_validators/v.py output_validator/check.py data/sample/1.in",
			want: parts{Validators: "input_validators/v.py", Checker: "output_validator/check.py", Tests: "data/sample/1.in:"},
		},
		{
			why: "only .in files are a package's cases",
			files: "data/secret/g/testcase1.in data/secret/g/testcase1.desc data/secret/g/testcase1.files/a.in " +
				"data/secret/01 data/secret/2.in.txt data/secret/counterexamples/a.in data/invalid_input/1.in 1.in",
			want: parts{Tests: "data/secret/g/testcase1.in:"},
		},
		{
			why: "C++ files without a main are linked", files: "reference/a.cpp reference/a.h reference/b.c",
			texts: texts{"reference/solve.cpp": "int main() {}", "reference/try.cpp": "int main() {}"},
			want:  parts{References: "reference/solve.cpp+a.cpp"},
		},
		{
			why: "a name says more than a main function", files: "reference/inner/__main__.py",
			texts: texts{"reference/inner/A.py": "def main(): pass"},
			want:  parts{References: "reference/inner/__main__.py"},
		},
	} {
		f, err := read(t, c.files, c.texts)
		if err != nil {
			t.Errorf("%s: %v", c.why, err)
		} else if diff := cmp.Diff(c.want, partsOf(f)); diff != "" || f.ID != problemDir {
			t.Errorf("%s: the id is %s, and the parts (-want +got):\n%s", c.why, f.ID, diff)
		}
	}
}

func TestASourceFileIsNeverATest(t *testing.T) {
	files := "1.in"
	for _, language := range lang.Languages {
		for _, extension := range language.Extensions {
			files += " testcase_generator" + extension
		}
	}
	if got := partsOf(testenv.Must(read(t, files, nil))).Tests; got != "1.in:" {
		t.Errorf("the tests are %s", got)
	}
}

// oneTest makes a folder a problem in either layout.
const oneTest = "data/sample/1.in"

func TestNamesAndLimits(t *testing.T) {
	for _, c := range []struct {
		files  texts
		name   string
		millis int64
		memory int
	}{
		{texts{}, "", 0, 0},
		{texts{"metadata.yaml": "{title: A+B, timeLimitMs: 1500, memoryLimitMb: 128}"}, "A+B", 1500, 128},
		{texts{"problem.yaml": "name: Two words"}, "Two words", 5000, 2048},
		{texts{"problem.yaml": "{name: {sv: Hej, en: Hi}, limits: {time_limit: 0.3, memory: 64}}"}, "Hi", 300, 64},
		{texts{"problem.yaml": "", "a.refute": ""}, "", 0, 2048}, // the description has a time limit
		{texts{"problem.yaml": "", ".timelimit": "2.5\n"}, "", 2500, 2048},
		{texts{"problem.yaml": "", "domjudge-problem.ini": "name=x\ntimelimit='3'\n"}, "", 3000, 2048},
		{texts{"problem.yaml": "limits: {time_limit: 1}", ".timelimit": "9"}, "", 1000, 2048},
	} {
		f := testenv.Must(read(t, oneTest, c.files))
		if f.Name != c.name || f.Limits.Time != time.Duration(c.millis)*time.Millisecond || f.Limits.MemoryMB != c.memory {
			t.Errorf("%v: got %q, %v and %d MB", c.files, f.Name, f.Limits.Time, f.Limits.MemoryMB)
		}
	}
}

func TestFlagsOfTheDefaultChecker(t *testing.T) {
	for flags, want := range map[string]describe.Tolerance{
		"":                              {NoCase: true},
		"case_sensitive":                {},
		"float_tolerance 1e-3":          {NoCase: true, IsFloat: true, Absolute: 1e-3, Relative: 1e-3},
		"float_absolute_tolerance 0.5":  {NoCase: true, IsFloat: true, Absolute: 0.5},
		"float_relative_tolerance 0.25": {NoCase: true, IsFloat: true, Relative: 0.25},
	} {
		asList := "[" + strings.ReplaceAll(flags, " ", ", ") + "]"
		for _, files := range []texts{
			{"problem.yaml": "validator_flags: " + flags},
			{"problem.yaml": "", "data/testdata.yaml": "output_validator_flags: " + flags},
			{"data/secret/test_group.yaml": "output_validator_args: " + asList},
			{"data/secret/group/test_group.yaml": "output_validator_args: " + asList},
		} {
			if got := testenv.Must(read(t, oneTest, files)).Groups[0].Tolerance; got != want {
				t.Errorf("%v: got %+v", files, got)
			}
		}
	}
}

func TestAPackagesProgramsGetArgumentsAndConstants(t *testing.T) {
	f := testenv.Must(read(t, "submissions/accepted/a.py input_validators/v.py output_validator/c.py", texts{
		"problem.yaml":              "{validator_flags: first, constants: {max_n: 100}}",
		"data/testdata.yaml":        "{output_validator_flags: outer, input_validator_flags: n 5}",
		"data/secret/testdata.yaml": "output_validator_flags: inner",
	}))
	if got := strings.Join(f.Groups[0].CheckerArgs, " "); got != "first inner" || !f.Checker.IsKattis {
		t.Errorf("the checker is %+v", *f.Checker)
	}
	if got := strings.Join(f.Groups[0].ValidatorArgs[f.Validators[0].Path], " "); got != "n 5" {
		t.Errorf("the validator gets %q", got)
	}
	for _, program := range []custom.Program{f.Candidates[0], f.Validators[0], *f.Checker} {
		if got := program.Constants.Replace("{{max_n}} {{other}}"); got != "100 {{other}}" {
			t.Errorf("%s: got %q", program.Path, got)
		}
	}
}

func TestWhatCannotBeUsedIsNamed(t *testing.T) {
	const cannotRun = ": refute cannot run that kind of program"
	for _, c := range []struct {
		files                        string
		texts                        texts
		note                         string // how the only note ends, or "" for no note
		lacksValidator, lacksChecker bool
	}{
		{files: "correct.hs", note: "correct.hs" + cannotRun},
		{files: "correct.hs correct.py"},
		{files: "generator.hs generator.h generator.TXT", note: "generator.hs" + cannotRun},
		{files: "singlegen.hs", note: "singlegen.hs" + cannotRun},
		{files: "validator.ctd", note: "validator.ctd" + cannotRun, lacksValidator: true},
		{files: "checker.pas", note: "checker.pas" + cannotRun, lacksChecker: true},
		{texts: texts{"metadata.yaml": "isSpecialJudge: true"}, lacksChecker: true},
		{files: "problem.yaml", note: "it is taken to be 5 s."},
		{files: "problem.yaml a.refute include/cpp/a.h", note: "include: refute adds no files to a submission"},
		{files: "a.refute", texts: texts{"problem.yaml": "validator_flags: odd"}, note: "the output validator's flag odd"},
	} {
		f := testenv.Must(read(t, oneTest+" "+c.files, c.texts))
		if f.HasUnusedValidator != c.lacksValidator || (f.Limitations != nil) != c.lacksChecker {
			t.Errorf("%s %v: lacks a validator: %t, a checker: %t", c.files, c.texts, f.HasUnusedValidator, (f.Limitations != nil))
		}
		if c.note == "" && len(f.Notes) == 0 {
			continue
		}
		if c.note == "" || len(f.Notes) != 1 || !strings.HasSuffix(f.Notes[0].String(), c.note) {
			t.Errorf("%s %v: the notes are %v", c.files, c.texts, f.Notes)
		} else if korean := i18n.Korean.Say(f.Notes[0]); strings.Contains(korean, c.note) {
			t.Errorf("English is left in %s", korean)
		}
	}
}

func TestErrorsSayWhatIsWrong(t *testing.T) {
	for want, files := range map[string]texts{
		"is no problem's folder":           {"notes.txt": "", "main.cpp": ""},
		"has several descriptions":         {"a.refute": "", "b.refute": ""},
		"metadata.yaml: ":                  {"metadata.yaml": "timeLimitMs: ["},
		"test_group.yaml: ":                {"data/secret/test_group.yaml": "["},
		"the limits are -1 s and 0 MB":     {"metadata.yaml": "timeLimitMs: -1000"},
		"the limits are 5 s and 70000 MB":  {"problem.yaml": "limits: {memory: 70000}"},
		"the problem is interactive":       {"problem.yaml": "validation: custom interactive"},
		"the problem is multi-pass":        {"problem.yaml": "type: [pass-fail, multi-pass]"},
		"the problem is submit-answer":     {"problem.yaml": "type: submit-answer"},
		`float_tolerance is "x" (allowed:`: {"problem.yaml": "validator_flags: float_tolerance x"},
	} {
		if _, err := read(t, "", files); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", files, err, want)
		}
	}
}
