package folder

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/testenv"
)

// effectOf writes the verdicts that a limitation affects, with a question mark if it is uncertain.
func effectOf(l engine.Limitation) string {
	text := strings.Trim(fmt.Sprint(l.Affects), "[]")
	switch {
	case slices.Equal(l.Affects, engine.AllVerdicts):
		text = "all"
	case slices.Equal(l.Affects, failures):
		text = "failures"
	}
	if l.IsUncertain {
		text += "?"
	}
	if l.Languages != nil {
		text += " in " + strings.Join(l.Languages, " ")
	}
	return text
}

// A leftOver is a folder with one thing that is named, or with none if named is "".
type leftOver struct {
	files         string
	texts         texts
	named, effect string
}

func checkLeftOvers(t *testing.T, base texts, rows []leftOver) {
	t.Helper()
	for _, r := range rows {
		files := maps.Clone(base)
		maps.Copy(files, r.texts)
		got := testenv.Must(read(t, r.files, files)).Limitations
		if r.named == "" && got == nil {
			continue
		}
		if r.named == "" || len(got) != 1 {
			t.Errorf("%s %v: got %v", r.files, r.texts, got)
		} else if what := filepath.ToSlash(got[0].What.String()); !strings.Contains(what, r.named+":") || effectOf(got[0]) != r.effect {
			t.Errorf("%s %v: got %q, which affects %q", r.files, r.texts, what, effectOf(got[0]))
		}
	}
}

func TestWhatAPlainFolderLeavesOverIsNamed(t *testing.T) {
	checkLeftOvers(t, texts{"1.in": ""}, []leftOver{
		{files: "README.md main.cpp a.out testlib.h check.sh checkers.cpp .git/x testdata/counterexamples/p/a.in"},
		{files: "correct.hs correct.py rejected.hs"},
		{texts: texts{"metadata.yaml": "{externalLink: x, authors: {1.in: me}, isSpecialJudge: false}"}},
		{files: "correct.hs", named: "correct.hs"},
		{files: "generator.hs generator.h", named: "generator.hs"},
		{files: "singlegen.hs", named: "singlegen.hs"},
		{files: "validator.ctd", named: "validator.ctd"},
		{files: "gen.py metadata.yaml", named: "gen.py"},
		{files: "main.cpp main"},
		{files: "2.out", named: "2.out"},
		{files: "1.ans 1.out", named: "1.out"},
		{files: "tests/1.case", named: "tests/1.case"},
		{files: "input.txt", named: "input.txt"},
		{files: "checker.cpp checker.py", named: "checker.py"},
		{files: "Checker.pas", named: "Checker.pas", effect: "WA"},
		{files: "checker.pas", texts: texts{"metadata.yaml": "isSpecialJudge: yes"}, named: "checker.pas", effect: "WA"},
		{texts: texts{"metadata.yaml": "isSpecialJudge: true"}, named: "isSpecialJudge", effect: "WA"},
		{texts: texts{"domjudge-problem.ini": "special_compare=float"}, named: "domjudge-problem.ini", effect: "WA"},
		{files: "checker.exe", named: "checker.exe", effect: "WA?"},
		{files: "files/check.cpp", named: "files/check.cpp", effect: "WA?"},
		{files: "my_checker.py", named: "my_checker.py", effect: "WA?"},
		{files: "problem.xml", named: "problem.xml", effect: "failures?"},
		{files: "grader.cpp", named: "grader.cpp", effect: "failures?"},
		{texts: texts{"metadata.yaml": "timeLimit: 3"}, named: "metadata.yaml: timeLimit", effect: "failures?"},
		{files: "interactor.sh", named: "interactor.sh", effect: "all"},
		{files: "files/Interactor.cpp", named: "files/Interactor.cpp", effect: "all"},
	})
}

func TestWhatAPackageLeavesOverIsNamed(t *testing.T) {
	problem := func(text string) texts { return texts{"problem.yaml": text} }
	group := func(text string) texts { return texts{"data/sample/testdata.yaml": text} }
	checkLeftOvers(t, texts{oneTest: "", "problem.yaml": "", ".timelimit": "1"}, []leftOver{
		{files: "statement/a.sty attachments/tool.py generators/gen.py data/invalid_input/1.in data/sample/1.desc " +
			"data/sample/1.ans data/sample/1.out data/sample/1.in.statement input_validators/a.h include/ruby/a.rb"},
		{texts: problem("{uuid: x, license: cc0, languages: all, type: pass-fail, limits: {time_multiplier: 3}}")},
		{texts: group("{on_reject: continue, max_score: 9, grading: default, grader_flags: min}")},
		{texts: texts{"submissions/submissions.yaml": "a.py: {authors: me, secret/g: {permitted: [AC]}, '*/*-easy': {}}"}},
		{texts: texts{"domjudge-problem.ini": "color=#f00\nspecial_run=run\nspecial_compare=compare"}},

		{files: "data/sample/2.ans", named: "data/sample/2.ans"},
		{files: "data/extra/1.in", named: "data/extra/1.in"},
		{files: "data/sample/2.yaml", named: "data/sample/2.yaml"},
		{files: "input_validators/v.ctd", named: "v.ctd"},
		{files: "input_validators/v/v.py input_validators/v/run", named: "v/run"},
		{texts: group("input_validator_args: {v: [x]}"), named: "input_validator_args"},
		{texts: problem("limits: {code: 1}"), named: "limits.code"},

		{texts: texts{".timelimit": ""}, named: "time limit", effect: "TLE"},
		{texts: problem("validation: custom"), named: "validation", effect: "WA"},
		{texts: texts{"domjudge-problem.ini": "special_compare = float"}, named: "special_compare", effect: "WA"},
		{files: "output_validator/c.hs", named: "output_validator", effect: "WA"},
		{texts: texts{"output_validator/run": "#!/bin/sh"}, named: "output_validator", effect: "WA"},
		{files: "output_validator/c.py output_validator/build", named: "output_validator/build", effect: "WA"},
		{files: "output_validators/a.py output_validators/b.py", texts: problem("validation: custom"), named: "b.py", effect: "AC"},
		{files: "static_validator/s.py", named: "s.py", effect: "AC"},
		{files: "data/sample/2.in data/sample/2.files/a", named: "2.files", effect: "AC"},
		{texts: group("args: [x]"), named: "testdata.yaml: args", effect: "all"},
		{files: "include/python3/main.py", named: "include/python3", effect: "all in python pypy"},
		{texts: texts{"include/c/grader.c": "int main() {}"}, named: "include/c", effect: "all in c"},
		{texts: texts{"domjudge-problem.ini": "special_run = guess"}, named: "special_run", effect: "all"},
		{
			texts: problem("languages: [c, cpp, java, kotlin, python3, javascript, csharp]"),
			named: "languages", effect: "AC in go rust",
		},

		{files: "checker.py", named: "checker.py", effect: "WA?"},
		{texts: problem("validator_flags: odd"), named: "validator_flags odd", effect: "WA?"},
		{texts: problem("validator_flag: case_sensitive"), named: "problem.yaml: validator_flag", effect: "failures?"},
		{texts: problem("limits: {timelimit: 9}"), named: "limits.timelimit", effect: "failures?"},
		{texts: problem("type: odd"), named: "type odd", effect: "failures?"},
		{texts: problem("problem_format_version: 2031-01"), named: "2031-01", effect: "failures?"},
		{texts: group("odd: 1"), named: "testdata.yaml: odd", effect: "failures?"},
		{texts: group("grading: custom"), named: "grading", effect: "failures?"},
		{texts: group("grader_flags: accept_if_any_accepted"), named: "grader_flags", effect: "failures?"},
		{texts: texts{"data/sample/1.yaml": "odd: 1"}, named: "1.yaml: odd", effect: "failures?"},
		{texts: texts{"domjudge-problem.ini": "odd=1"}, named: "ini: odd", effect: "failures?"},
		{texts: texts{"submissions/submissions.yaml": "a.py: {odd: 1}"}, named: "a.py.odd", effect: "failures?"},
		{files: "data/sample/test_group.yml", named: "test_group.yml", effect: "failures?"},
	})
}

func TestACaseIsNotKnownToBeLegalIfAValidatorIsLeftOut(t *testing.T) {
	for files, want := range map[string]bool{
		"validator.py":                                                false,
		"validator.py validator.ctd":                                  true,
		"problem.yaml input_validators/v.py":                          false,
		"problem.yaml input_validators/v.viva":                        true,
		"problem.yaml input_validators/v/v.py input_validators/v/run": true,
	} {
		if got := testenv.Must(read(t, oneTest+" "+files, nil)).HasUnusedValidator; got != want {
			t.Errorf("%s: HasUnusedValidator is %t", files, got)
		}
	}
}

func TestThePatternsOfRulesAreWellFormed(t *testing.T) {
	for _, r := range slices.Concat(anyFolderRules, plainRules, packageRules, problemRules, packageLimitRules,
		testRules, submissionRules, domjudgeRules, []rule{{patterns: harmlessFiles}, {patterns: checkerNames}}) {
		for pattern := range strings.FieldsSeq(r.patterns) {
			if !doublestar.ValidatePattern(pattern) {
				t.Errorf("%s is malformed", pattern)
			}
		}
	}
}
