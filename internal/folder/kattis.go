package folder

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
)

// A package need not state its limits. A judge then works the time out from the accepted
// solutions; these are meant to be no stricter.
const (
	kattisSeconds   = 5
	kattisMegabytes = 2048
)

// problemYAML has the keys of both the legacy format and that of 2025-09. Several may be
// a text, a list or a map.
type problemYAML struct {
	Name           any `yaml:"name"`
	Type           any `yaml:"type"`
	Validation     any `yaml:"validation"`
	ValidatorFlags any `yaml:"validator_flags"`
	Limits         struct {
		TimeLimit float64 `yaml:"time_limit"`
		Memory    float64 `yaml:"memory"`
	} `yaml:"limits"`
	Constants map[string]any `yaml:"constants"`
}

func settleKattis(r *reading) error {
	var settings problemYAML
	if err := r.readYAML("problem.yaml", &settings); err != nil {
		return err
	}
	for _, kind := range slices.Concat(wordsOf(settings.Type), wordsOf(settings.Validation)) {
		if kind == "interactive" || kind == "multi-pass" || kind == "submit-answer" {
			return i18n.Errorf("%s: the problem is %s, and refute cannot run those", r.dir, kind)
		}
	}
	if names, isByLanguage := settings.Name.(map[string]any); isByLanguage {
		settings.Name = names["en"]
	}
	r.Name = strings.Join(wordsOf(settings.Name), " ")
	if r.find("include") != nil {
		r.note(i18n.M("Not used: %v", filepath.Join(r.dir, "include")+": refute adds no files to a submission"))
	}

	seconds := cmp.Or(settings.Limits.TimeLimit, r.secondsBeside())
	if seconds == 0 && r.Description == "" {
		seconds = kattisSeconds
		r.note(i18n.M("The package states no time limit. Unless --time-limit gives one, it is taken to be %d s.", kattisSeconds))
	}
	if err := r.setLimits("problem.yaml", seconds, cmp.Or(settings.Limits.Memory, kattisMegabytes)); err != nil {
		return err
	}
	r.setConstants(settings.Constants)
	return r.setArguments(wordsOf(settings.ValidatorFlags))
}

// wordsOf takes a text or a list of them.
func wordsOf(setting any) (words []string) {
	switch setting := setting.(type) {
	case nil, map[string]any:
	case []any:
		for _, word := range setting {
			words = append(words, wordsOf(word)...)
		}
	default:
		words = strings.Fields(fmt.Sprint(setting))
	}
	return words
}

var secondsInFile = map[string]*regexp.Regexp{
	".timelimit":           regexp.MustCompile(`^\s*([\d.]+)`),
	"domjudge-problem.ini": regexp.MustCompile(`(?m)^\s*timelimit\s*=\s*['"]?([\d.]+)`),
}

// secondsBeside returns the time limit that judges keep in files of their own, or 0.
func (r *reading) secondsBeside() (seconds float64) {
	for name, pattern := range secondsInFile {
		text, _ := lang.ReadSource(filepath.Join(r.dir, name)) // most packages have neither
		if match := pattern.FindSubmatch(text); match != nil {
			stated, _ := strconv.ParseFloat(string(match[1]), 64)
			seconds = max(seconds, stated)
		}
	}
	return seconds
}

func (r *reading) setConstants(constants map[string]any) {
	var pairs []string
	for name, value := range constants {
		pairs = append(pairs, "{{"+name+"}}", fmt.Sprint(value))
	}
	if pairs == nil {
		return
	}
	replacer := strings.NewReplacer(pairs...)
	for _, sources := range [][]custom.Program{r.Candidates, r.Validators} {
		for i := range sources {
			sources[i].Constants = replacer
		}
	}
	if r.Checker != nil {
		r.Checker.Constants = replacer
	}
}

// groupFiles may hold arguments for the validators, the widest first. Those of single
// groups and cases belong to subtasks, and are not among them.
var groupFiles = []string{
	"data/testdata.yaml", "data/test_group.yaml",
	"data/secret/testdata.yaml", "data/secret/test_group.yaml",
}

// setArguments gives the validators and the checker their arguments. Each file that is read
// replaces the keys that it has.
func (r *reading) setArguments(ofProblem []string) error {
	var group struct {
		OutputFlags any `yaml:"output_validator_flags"`
		OutputArgs  any `yaml:"output_validator_args"`
		InputFlags  any `yaml:"input_validator_flags"`
		InputArgs   any `yaml:"input_validator_args"`
	}
	if ofGroups := r.find("data/secret/*/test_group.yaml", "data/secret/*/testdata.yaml"); ofGroups != nil {
		// Only how outputs are compared is taken from a single group, the first.
		name, _ := filepath.Rel(r.dir, ofGroups[0])
		if err := r.readYAML(name, &group); err != nil {
			return err
		}
		group.InputFlags, group.InputArgs = nil, nil
	}
	for _, name := range groupFiles {
		if err := r.readYAML(name, &group); err != nil {
			return err
		}
	}
	for i := range r.Validators {
		r.Validators[i].Args = slices.Concat(wordsOf(group.InputFlags), wordsOf(group.InputArgs))
	}
	args := slices.Concat(ofProblem, wordsOf(group.OutputFlags), wordsOf(group.OutputArgs))
	if r.Checker != nil {
		r.Checker.IsKattis, r.Checker.Args = true, args
		return nil
	}
	return r.setTolerance(args)
}

// setTolerance reads the arguments of Kattis's default checker.
func (r *reading) setTolerance(args []string) error {
	t := &describe.Tolerance{NoCase: true}
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if arg == "case_sensitive" {
			t.NoCase = false
			continue
		}
		if isTolerance := strings.HasPrefix(arg, "float_") && i+1 < len(args); !isTolerance {
			r.note(i18n.M("Not used: %v", "the output validator's flag "+arg))
			continue
		}
		i++
		tolerance, err := strconv.ParseFloat(args[i], 64)
		if err != nil {
			return i18n.Errorf("%s: %s is %q (allowed: a number such as 1e-6)", r.dir, arg, args[i])
		}
		t.IsFloat = true
		if arg != "float_relative_tolerance" {
			t.Absolute = tolerance
		}
		if arg != "float_absolute_tolerance" {
			t.Relative = tolerance
		}
	}
	r.Tolerance = t
	return nil
}
