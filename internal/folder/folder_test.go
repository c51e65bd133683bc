package folder

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/engine"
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

// names writes each program as MAIN+EXTRA+EXTRA.
func names(programs ...custom.Program) string {
	var words []string
	for _, p := range programs {
		word := short(p.Path)
		for _, name := range slices.Sorted(maps.Keys(p.Extra)) {
			word += "+" + name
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
			files: "data/secret/g/testcase1.in data/secret/g/testcase1.desc data/secret/g/old.files/a.in data/secret/-1.in " +
				"data/secret/01 data/secret/2.in.txt data/secret/counterexamples/a.in data/invalid_input/1.in 1.in",
			want: parts{Tests: "data/secret/g/testcase1.in:"},
		},
		{
			why: "a second C++ program is no part of the first", files: "reference/a.h reference/lib/b.cpp reference/a.o",
			texts: texts{"reference/solve.cpp": "int main() {}", "reference/try.cpp": "int main() {}", "reference/a.cpp": "// main()"},
			want:  parts{References: "reference/solve.cpp+a.cpp+a.h+lib/b.cpp"},
		},
		{
			why: "a name says more than a main function", files: "reference/inner/__main__.py",
			texts: texts{"reference/inner/A.py": "def main(): pass"},
			want:  parts{References: "reference/inner/__main__.py+A.py+__main__.py"},
		},
		{
			why: "a module is not where its program starts", files: "reference/a.py", texts: texts{"reference/b.py": "import a"},
			want: parts{References: "reference/b.py+a.py+b.py"},
		},
		{
			why: "a folder's names in any letter case", files: "A.REFUTE Reference.PY Generator.py VALIDATOR.c Checker.java",
			want: parts{
				Description: "A.REFUTE", References: "Reference.PY", Generators: "Generator.py",
				Validators: "VALIDATOR.c", Checker: "Checker.java",
			},
		},
		{
			why:   "a package's names in any letter case",
			files: "Problem.YAML Submissions/Accepted/a.py Output_Validator/c.py Data/Secret/1.IN Data/Secret/1.ANS Data/Secret/1.OUT",
			want: parts{
				References: "Submissions/Accepted/a.py", Checker: "Output_Validator/c.py", Tests: "Data/Secret/1.IN:Data/Secret/1.ANS",
			},
		},
		{
			why: "the answer is .ans however it is spelled", files: "data/secret/1.in data/secret/1.ANS data/secret/1.out",
			want: parts{Tests: "data/secret/1.in:data/secret/1.ANS"},
		},
		{
			why:   "tests that need arguments or files are not run",
			files: "data/secret/1.in data/secret/2.in data/secret/2.files/a data/secret/g/3.in data/secret/g/4.in",
			texts: texts{"data/secret/g/test_group.yaml": "args: [x]", "data/secret/g/4.yaml": "args: []"},
			want:  parts{Tests: "data/secret/1.in: data/secret/g/4.in:"},
		},
		{
			why: "a grader may ignore the samples", files: "data/sample/1.in data/secret/2.in",
			texts: texts{"data/testdata.yaml": "grader_flags: ignore_sample"},
			want:  parts{Tests: "data/secret/2.in:"},
		},
		{
			why:   "what submissions.yaml says of references",
			files: "submissions/accepted/a.py submissions/accepted/b.py submissions/accepted/c/x.py submissions/accepted/c/y.py",
			texts: texts{
				"submissions/accepted/d.py": "#!/usr/bin/env python2",
				"submissions/submissions.yaml": "accepted/{a,z}.py: {permitted: [AC, WA]}\naccepted/b*: {language: python2}\n" +
					"accepted/c: {entrypoint: y.py}",
			},
			want: parts{References: "submissions/accepted/c/y.py+x.py+y.py"},
		},
		{
			why: "a language's included files replace the default ones, and a driver is not run",
			files: "submissions/accepted/a.c submissions/accepted/a.java submissions/accepted/a.py " +
				"include/default/d.txt include/python3/p.py include/java/Main.java",
			want: parts{References: "submissions/accepted/a.c+d.txt submissions/accepted/a.py+p.py"},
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
		{texts{"problem.yaml": "", "domjudge-problem.ini": "name=x\ntimelimit='3'\n"}, "x", 3000, 2048},
		{texts{"domjudge-problem.ini": "name = \"A B\"\n; timelimit = 9\ntimelimit = 3\n"}, "A B", 3000, 0},
		{texts{"Problem.yaml": "\ufeffname: {sv: Hej}\r\nlimits:\r\n  time_limit: '2'\r\n"}, "Hej", 2000, 2048},
		{texts{"problem.yaml": "limits: {time_limit: 1}", ".timelimit": "9"}, "", 1000, 2048},
	} {
		f := testenv.Must(read(t, oneTest, c.files))
		if f.Name != c.name || f.Limits.Time != time.Duration(c.millis)*time.Millisecond || f.Limits.MemoryMB != c.memory {
			t.Errorf("%v: got %q, %v and %d MB", c.files, f.Name, f.Limits.Time, f.Limits.MemoryMB)
		}
	}
}

func TestAPackagesOtherLimits(t *testing.T) {
	f := testenv.Must(read(t, oneTest, texts{"problem.yaml": "limits: {time_limit: 1, output: 3, validation_time: 70}"}))
	want := engine.Limits{Time: time.Second, MemoryMB: 2048, OutputBytes: 3 << 20, HasNoAllowance: true}
	if f.Limits != want || f.CheckerTime != 70*time.Second {
		t.Errorf("got %+v, and %v for the checker", f.Limits, f.CheckerTime)
	}
}

func TestOnlyMetadataMakesAFolderCompareAsTestcaseAcDoes(t *testing.T) {
	own := testenv.Must(read(t, "correct.py", nil))
	if own.StatesLayout || own.TrimsForChecker || own.Groups != nil {
		t.Errorf("a user's own folder is %+v", own.Spec)
	}
	site := testenv.Must(read(t, "correct.py metadata.yaml", nil))
	if !site.StatesLayout || !site.TrimsForChecker || site.Groups[0].Layout != engine.SpacesOrLines {
		t.Errorf("testcase.ac's folder is %+v", site.Spec)
	}
}

func TestTestcaseAcGivesAnAllowanceOnlyForBaekjoon(t *testing.T) {
	for dir, want := range map[string]bool{"testcase/boj/1": false, "testcase/koi/2020/1": true, "elsewhere": false} {
		root := t.TempDir()
		if err := os.CopyFS(root, fstest.MapFS{dir + "/metadata.yaml": {}, dir + "/1.in": {}}); err != nil {
			t.Fatal(err)
		}
		if got := testenv.Must(Read(filepath.Join(root, dir))).Limits.HasNoAllowance; got != want {
			t.Errorf("%s: HasNoAllowance is %t", dir, got)
		}
	}
}

func TestSolutionsAreBuiltAsTheirFolderSays(t *testing.T) {
	site := testenv.Must(read(t, "correct_a.cpp correct_b.py rejected.c",
		texts{"metadata.yaml": "codes: {correct_a.cpp: cpp14, correct_b.py: pypy3, rejected.c: c99}"}))
	kattis := testenv.Must(read(t, "submissions/accepted/a.C submissions/accepted/b.py3 submissions/other/c.txt", texts{
		"submissions/other/d.py":          "#!/usr/bin/python2",
		"submissions/other/e/main.py":     "",
		"submissions/other/e/__main__.py": "",
		"submissions/other/f/src/main.c":  "",
		"submissions/other/f/lib/lib.c":   "",
		"submissions/submissions.yaml":    "other/c.txt: {language: cpp}",
	}))
	var got []string
	for _, s := range slices.Concat(site.Solutions, kattis.Solutions) {
		switch name := filepath.Base(s.Root); {
		case s.Err != nil:
			got = append(got, name+" fails")
		case s.Flags != nil:
			got = append(got, name+" "+(*s.Flags)[strings.LastIndex(*s.Flags, " ")+1:])
		default:
			got = append(got, name+" "+s.Language.ID)
		}
	}
	want := []string{
		"correct_a.cpp -std=gnu++14", "correct_b.py pypy", "rejected.c -std=gnu99",
		"a.C cpp", "b.py3 python", "c.txt cpp", "d.py fails", "e fails", "f fails",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestErrorsSayWhatIsWrong(t *testing.T) {
	for want, files := range map[string]texts{
		"is no problem's folder":   {"notes.txt": "", "main.cpp": ""},
		"has several descriptions": {"a.refute": "", "b.refute": ""},
		"metadata.yaml: ":          {"metadata.yaml": "timeLimitMs: ["},
		"test_group.yaml: ":        {"data/secret/test_group.yaml": "["},
		"problem.yaml: ":           {"problem.yaml": "name: &a [*a]"},
		"the file has no keys":     {"problem.yaml": "name=x"},
		`timeLimitMs is "-1000" (allowed: a number from 0 to 3600000)`: {"metadata.yaml": "timeLimitMs: -1000"},
		`isSpecialJudge is "maybe"`:                                    {"metadata.yaml": "isSpecialJudge: maybe"},
		`limits.memory is "70000"`:                                     {"problem.yaml": "limits: {memory: 70000}"},
		`limits.time_limit is "NaN"`:                                   {"problem.yaml": "limits: {time_limit: NaN}"},
		`limits is "2"`:                                                {"problem.yaml": "limits: 2"},
		`.timelimit is "1,5"`:                                          {"problem.yaml": "", ".timelimit": "1,5"},
		`domjudge-problem.ini: `:                                       {"problem.yaml": "", "domjudge-problem.ini": "timelimit 1"},
		`grading.objective is "low"`:                                   {"problem.yaml": "grading: {objective: low}"},
		"the problem is multi-pass":                                    {"problem.yaml": "type: [pass-fail, multi-pass]"},
		"the problem is submit-answer":                                 {"problem.yaml": "type: scoring submit-answer"},
		`float_tolerance is "x" (allowed:`:                             {"problem.yaml": "validator_flags: float_tolerance x"},
		`float_tolerance is "" (allowed:`:                              {"problem.yaml": "validator_flags: float_tolerance"},
	} {
		if _, err := read(t, "", files); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", files, err, want)
		}
	}
}
