package folder

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/testenv"
)

func TestFlagsOfTheDefaultValidatorInEveryPlace(t *testing.T) {
	for flags, want := range map[string]custom.Group{
		"":                              {Tolerance: describe.Tolerance{NoCase: true}},
		"case_sensitive":                {},
		"space_change_sensitive":        {Tolerance: describe.Tolerance{NoCase: true}, Layout: engine.SameBytes},
		"float_tolerance 1e-3":          {Tolerance: describe.Tolerance{NoCase: true, IsFloat: true, Absolute: 1e-3, Relative: 1e-3}},
		"float_absolute_tolerance 0.5":  {Tolerance: describe.Tolerance{NoCase: true, IsFloat: true, Absolute: 0.5}},
		"float_relative_tolerance 0.25": {Tolerance: describe.Tolerance{NoCase: true, IsFloat: true, Relative: 0.25}},
	} {
		asList := "[" + strings.ReplaceAll(flags, " ", ", ") + "]"
		for _, files := range []texts{
			{"problem.yaml": "validator_flags: " + flags},
			{"domjudge-problem.ini": "special_compare_args = " + flags},
			{"data/testdata.yaml": "output_validator_flags: " + flags},
			{"data/secret/test_group.yaml": "output_validator_args: " + asList},
			{"data/secret/g/Test_Group.yaml": "output_validator_args: " + asList},
			{"data/secret/g/1.YAML": "output_validator_args: " + asList},
			{"data/testdata.yaml": "output_validator_flags: {{f}}", "problem.yaml": "constants: {f: '" + flags + "'}"},
		} {
			got := testenv.Must(read(t, "data/secret/g/1.in", files)).Tests[0].Group
			if diff := cmp.Diff(want, *got); diff != "" {
				t.Errorf("%v (-want +got):\n%s", files, diff)
			}
		}
	}
}

func TestTheNearestSettingOfEachKeyWins(t *testing.T) {
	f := testenv.Must(read(t, "input_validators/v.py output_validator/c.py data/sample/1.in data/secret/a/2.in "+
		"data/secret/a/3.in data/secret/a/deep/4.in data/secret/b/5.in data/secret/c/6.in", texts{
		"problem.yaml":                "validator_flags: first",
		"data/testdata.yaml":          "{output_validator_flags: root, input_validator_flags: n 5}",
		"data/secret/testdata.yaml":   "output_validator_flags: secret",
		"data/secret/a/testdata.yaml": "output_validator_flags: a",
		"data/secret/a/3.yaml":        "output_validator_args: [1e9, two words]",
		"data/secret/b/testdata.yaml": "input_validator_flags: n 9",
		"data/secret/c/testdata.yaml": "output_validator_flags:",
	}))
	var got []string
	for _, test := range f.Tests {
		checker, validator := test.Group.CheckerArgs, test.Group.ValidatorArgs[f.Validators[0].Path]
		got = append(got, strings.Join(checker, ",")+" / "+strings.Join(validator, ","))
	}
	want := []string{
		"first,root / n,5", "first,a / n,5", "first,1e9,two words / n,5", "first,a / n,5", "first,secret / n,9", "first / n,5",
	}
	if diff := cmp.Diff(want, got); diff != "" || len(f.Groups) != len(want)-1 {
		t.Errorf("there are %d groups, and the arguments (-want +got):\n%s", len(f.Groups), diff)
	}
	if !f.Checker.IsKattis || !f.Validators[0].IsKattis {
		t.Error("the validators must exit with 42")
	}
}

func TestArgumentsMayBeForOneValidator(t *testing.T) {
	for setting, want := range map[string]string{
		"input_validator_flags: {name: a, flags: x y}":        "x,y//",
		"input_validator_args: {a.py: [x], b: [y]}":           "x/y/",
		"input_validator_args: [x]":                           "x/x/",
		"output_validator_flags: {name: check, flags: x y}":   "//x,y",
		"output_validator_flags: check":                       "//",
		"output_validator_flags: {name: another, flags: x y}": "//",
	} {
		f := testenv.Must(read(t, "input_validators/a.py input_validators/b/v.py output_validators/check/c.py "+oneTest,
			texts{"problem.yaml": "validation: custom", "data/testdata.yaml": setting}))
		g := f.Tests[0].Group
		got := strings.Join(g.ValidatorArgs[f.Validators[0].Path], ",") + "/" +
			strings.Join(g.ValidatorArgs[f.Validators[1].Path], ",") + "/" + strings.Join(g.CheckerArgs, ",")
		if got != want {
			t.Errorf("%s: got %s, want %s", setting, got, want)
		}
	}
}

func TestWhichOutputValidatorApplies(t *testing.T) {
	const modern, legacy = "output_validator/c.py", "output_validators/c.py"
	for _, c := range []struct {
		problem, validator string
		applies            bool
	}{
		{"validation: custom", legacy, true},
		{"validation: custom score", modern, true},
		{"validation: default", legacy, false},
		{"validation: default", modern, false},
		{"name: x", legacy, false},
		{"name: x", modern, true},
		{"problem_format_version: 2025-09", modern, true},
		{"problem_format_version: 2025-09", legacy, false},
		{"problem_format_version: 2023-07-draft", legacy, true},
	} {
		f := testenv.Must(read(t, c.validator, texts{"problem.yaml": c.problem, ".timelimit": "1"}))
		if applies, isNamed := f.Checker != nil, f.Limitations != nil; applies != c.applies || isNamed == applies {
			t.Errorf("%s with %s: it applies: %t, and is named: %t", c.problem, c.validator, applies, isNamed)
		}
	}
}

func TestConstantsKeepTheirTextInAllPrograms(t *testing.T) {
	const text, want = "{{n}} {{n.value}} {{k}} {{k.tex}} {{eps}} {{other}}", "1000000 1000000 1e9 10^9 0.0000001 {{other}}"
	f := testenv.Must(read(t, "submissions/accepted/a.py submissions/rejected/b.py input_validators/v.py output_validator/main.c", texts{
		"problem.yaml":         "constants: {n: 1_000_000, k: {value: 1e9, tex: 10^9}, eps: 0.0000001}",
		"output_validator/c.h": text,
		"include/cpp/i.h":      text,
	}))
	all := []string{f.Checker.Extra["c.h"], f.Included["cpp"]["i.h"]}
	for _, program := range []custom.Program{f.Candidates[0], f.Solutions[1].Program, f.Validators[0], *f.Checker} {
		all = append(all, program.Constants.Replace(text))
	}
	for i, got := range all {
		if got != want {
			t.Errorf("text %d is %q", i, got)
		}
	}
}

func TestAScoreMayBeBetterIfLower(t *testing.T) {
	for objective, want := range map[string]bool{"min": true, "max": false} {
		f := testenv.Must(read(t, oneTest, texts{"problem.yaml": "{type: scoring, grading: {objective: " + objective + "}}"}))
		if f.WantsLowScore != want || len(f.Notes) != 1 {
			t.Errorf("%s: WantsLowScore is %t, and the notes are %v", objective, f.WantsLowScore, f.Notes)
		}
	}
}
