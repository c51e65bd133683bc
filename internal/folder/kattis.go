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

// These limits hold for a package that states none. A judge would work the time limit out
// from the accepted solutions, and the default is meant to be no stricter than that.
const (
	defaultKattisSeconds   = 5
	defaultKattisMegabytes = 2048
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

// readKattisSettings reads problem.yaml, the time limit and the validators' arguments.
func readKattisSettings(l *loader) error {
	var settings problemYAML
	if err := l.readYAML("problem.yaml", &settings); err != nil {
		return err
	}
	for _, kind := range slices.Concat(wordsOf(settings.Type), wordsOf(settings.Validation)) {
		if kind == "interactive" || kind == "multi-pass" || kind == "submit-answer" {
			return i18n.Errorf("%s: the problem is %s, and refute cannot run those", l.dir, kind)
		}
	}
	if names, isByLanguage := settings.Name.(map[string]any); isByLanguage {
		settings.Name = names["en"]
	}
	l.Name = strings.Join(wordsOf(settings.Name), " ")
	if l.find("include") != nil {
		l.note(notUsed(i18n.M("%s: refute adds no files to a submission", filepath.Join(l.dir, "include"))))
	}

	seconds := cmp.Or(settings.Limits.TimeLimit, l.judgeTimeLimit())
	if seconds == 0 && l.Description == "" {
		seconds = defaultKattisSeconds
		l.note(i18n.M("The package states no time limit. Unless --time-limit gives one, it is taken to be %d s.",
			defaultKattisSeconds))
	}
	if err := l.setLimits("problem.yaml", seconds, cmp.Or(settings.Limits.Memory, defaultKattisMegabytes)); err != nil {
		return err
	}
	l.setConstants(settings.Constants)
	return l.setArguments(wordsOf(settings.ValidatorFlags))
}

// wordsOf splits a setting that is a text, or a list of texts, into words. A map has none.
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

// timeLimitFiles are the files in which judges keep a time limit, with a pattern for its seconds.
var timeLimitFiles = map[string]*regexp.Regexp{
	".timelimit":           regexp.MustCompile(`^\s*([\d.]+)`),
	"domjudge-problem.ini": regexp.MustCompile(`(?m)^\s*timelimit\s*=\s*['"]?([\d.]+)`),
}

// judgeTimeLimit returns the longest limit that the timeLimitFiles give, or 0 if they give none.
func (l *loader) judgeTimeLimit() (seconds float64) {
	for name, pattern := range timeLimitFiles {
		text, _ := lang.ReadSource(filepath.Join(l.dir, name)) // most packages have neither
		if match := pattern.FindSubmatch(text); match != nil {
			stated, _ := strconv.ParseFloat(string(match[1]), 64)
			seconds = max(seconds, stated)
		}
	}
	return seconds
}

// setConstants has each {{name}} in the package's programs replaced by its value when they are built.
func (l *loader) setConstants(constants map[string]any) {
	var pairs []string
	for name, value := range constants {
		pairs = append(pairs, "{{"+name+"}}", fmt.Sprint(value))
	}
	if pairs == nil {
		return
	}
	replacer := strings.NewReplacer(pairs...)
	for _, programs := range [][]custom.Program{l.Candidates, l.Validators} {
		for i := range programs {
			programs[i].Constants = replacer
		}
	}
	if l.Checker != nil {
		l.Checker.Constants = replacer
	}
}

// groupFiles may hold arguments for the validators of all secret tests. The outermost come first.
// The files of single groups and cases are left out, since their arguments describe subtasks.
var groupFiles = []string{
	"data/testdata.yaml", "data/test_group.yaml",
	"data/secret/testdata.yaml", "data/secret/test_group.yaml",
}

// setArguments gives the validators and the checker their arguments. Each file that is read
// replaces the keys that it has.
func (l *loader) setArguments(problemFlags []string) error {
	var group struct {
		OutputFlags any `yaml:"output_validator_flags"`
		OutputArgs  any `yaml:"output_validator_args"`
		InputFlags  any `yaml:"input_validator_flags"`
		InputArgs   any `yaml:"input_validator_args"`
	}
	if subgroupFiles := l.find("data/secret/*/test_group.yaml", "data/secret/*/testdata.yaml"); subgroupFiles != nil {
		// The first subgroup says how outputs are compared. Its input arguments hold for it alone.
		name, _ := filepath.Rel(l.dir, subgroupFiles[0])
		if err := l.readYAML(name, &group); err != nil {
			return err
		}
		group.InputFlags, group.InputArgs = nil, nil
	}
	for _, name := range groupFiles {
		if err := l.readYAML(name, &group); err != nil {
			return err
		}
	}
	g := &custom.Group{ValidatorArgs: map[string][]string{}}
	l.Groups = []*custom.Group{g}
	for _, v := range l.Validators {
		g.ValidatorArgs[v.Path] = slices.Concat(wordsOf(group.InputFlags), wordsOf(group.InputArgs))
	}
	args := slices.Concat(problemFlags, wordsOf(group.OutputFlags), wordsOf(group.OutputArgs))
	if l.Checker != nil {
		l.Checker.IsKattis, g.CheckerArgs = true, args
		return nil
	}
	return l.setTolerance(args)
}

// setTolerance reads the arguments of Kattis's default checker.
func (l *loader) setTolerance(args []string) error {
	t := &describe.Tolerance{NoCase: true}
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if arg == "case_sensitive" {
			t.NoCase = false
			continue
		}
		hasValue := i+1 < len(args)
		if !strings.HasPrefix(arg, "float_") || !hasValue {
			l.note(notUsed(i18n.M("the output validator's flag %s", arg)))
			continue
		}
		i++
		tolerance, err := strconv.ParseFloat(args[i], 64)
		if err != nil {
			return i18n.Errorf("%s: %s is %q (allowed: a number such as 1e-6)", l.dir, arg, args[i])
		}
		t.IsFloat = true
		if arg != "float_relative_tolerance" {
			t.Absolute = tolerance
		}
		if arg != "float_absolute_tolerance" {
			t.Relative = tolerance
		}
	}
	l.Groups[0].Tolerance = *t
	return nil
}
