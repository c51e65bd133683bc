package folder

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
)

// arguments are those that a setting gives to a program.
type arguments struct {
	place string
	words []string
}

// byName returns the arguments in a map by the names of the programs that get them. The legacy
// format has the keys name and flags for one program.
func byName(v value) map[string]value {
	if name, isLegacy := v.keys["name"]; isLegacy {
		return map[string]value{name.text: v.keys["flags"]}
	}
	return v.keys
}

// validatorArguments reads arguments for all input validators, or a map of them for some.
func (l *loader) validatorArguments(place string, v value) map[string][]string {
	byPath := map[string][]string{}
	for _, validator := range l.Validators {
		byPath[validator.Path] = v.words()
	}
	named := byName(v)
	for _, name := range slices.Sorted(maps.Keys(named)) {
		i := slices.IndexFunc(l.Validators, func(p custom.Program) bool { return l.isCalled(p.Path, name) })
		if i >= 0 {
			byPath[l.Validators[i].Path] = named[name].words()
		} else {
			l.HasUnusedValidator = true
			l.leaveOut(place, effect{why: i18n.M("refute runs no validator that is called %s", name)})
		}
	}
	return byPath
}

// checkerArguments reads the arguments of the output validator. In the legacy format, the
// setting may also say which validator applies.
func (l *loader) checkerArguments(place string, v value) arguments {
	named := byName(v)
	isAName := func(name string) bool {
		return strings.EqualFold(stem(name), v.text) || strings.EqualFold(path.Base(name), v.text)
	}
	if slices.ContainsFunc(l.find("output_validators/*"), isAName) {
		named, v = map[string]value{v.text: {}}, value{}
	}
	args := arguments{place: place, words: v.words()}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		if l.Checker != nil && l.isCalled(l.Checker.Path, name) {
			args.words = named[name].words()
		} else {
			why := i18n.M("refute runs no validator that is called %s", name)
			l.leaveOut(place, effect{why: why, affects: wrongAnswers, liftedBy: "checker"})
		}
	}
	return args
}

// obeyAsDefaultValidator sets how a group's outputs are compared if the package has no output validator.
func (l *loader) obeyAsDefaultValidator(args arguments, g *custom.Group) {
	words := strings.Fields(strings.Join(args.words, " "))
	for i := 0; i < len(words); i++ {
		switch flag := words[i]; flag {
		case "case_sensitive":
			g.Tolerance.NoCase = false
		case "space_change_sensitive":
			g.Layout = engine.SameBytes
		case "float_tolerance", "float_absolute_tolerance", "float_relative_tolerance":
			var text string
			if i++; i < len(words) {
				text = words[i]
			}
			l.setTolerance(args.place, flag, text, g)
		default:
			l.leaveOut(args.place+" "+flag, effect{why: unknownSetting.why, affects: wrongAnswers, isUncertain: true, liftedBy: "checker"})
		}
	}
}

func (l *loader) setTolerance(place, flag, text string, g *custom.Group) {
	tolerance, err := strconv.ParseFloat(text, 64)
	if isInRange := tolerance >= 0; err != nil || !isInRange {
		l.fail(i18n.Errorf("%s: %s is %q (allowed: a number such as 1e-6)", place, flag, text))
	}
	g.Tolerance.IsFloat = true
	if flag != "float_relative_tolerance" {
		g.Tolerance.Absolute = tolerance
	}
	if flag != "float_absolute_tolerance" {
		g.Tolerance.Relative = tolerance
	}
}
