package folder

import (
	"path"
	"slices"
	"strings"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
)

func sourceByExtension(name string) source { return source{name: name} }

// scriptsIn returns the build and run scripts of those programs that refute builds without them.
func (l *loader) scriptsIn(programs ...string) (names []string) {
	for _, program := range programs {
		for _, name := range l.filesIn(program) {
			if matches(scripts, name) && l.uses[program] == partlyUsed && !l.isUsed(name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// A package that refute has written has these, for the judges that know only Kattis's conventions.
const (
	// TestlibMarker is a file beside a validator that follows testlib's convention. The scripts there translate that.
	TestlibMarker = "testlib-convention.txt"
	// DescriptionValidator is the folder of an input validator that goes by the description.
	DescriptionValidator = "input_validators/description"
)

func (l *loader) setConvention(validator *custom.Program) {
	folder := path.Dir(l.nameOf(validator.Path))
	validator.IsKattis = l.takeFile(folder, TestlibMarker) == ""
	if !validator.IsKattis {
		l.markUsed(path.Join(folder, "build"), path.Join(folder, "run"))
	}
}

var withoutScripts = i18n.M("refute runs no scripts, and builds the program from its source files")

func (l *loader) readInputValidators() {
	if l.Description != "" {
		l.take(DescriptionValidator) // it only asks refute
	}
	names := slices.DeleteFunc(l.find("input_validators/*", "input_format_validators/*"), l.isUsed)
	l.setValidators(names, sourceByExtension)
	for i := range l.Validators {
		l.setConvention(&l.Validators[i])
	}
	if scripts := l.scriptsIn(names...); scripts != nil {
		l.HasUnusedValidator = true
		l.leaveOutFiles(scripts, effect{why: withoutScripts, liftedBy: "validator"})
	}
}

// chooseOutputValidator follows the versions of the format. A legacy package must ask for its
// output_validators, whereas a draft need not, and an output_validator applies by being there.
func (l *loader) chooseOutputValidator(k kind, isDraft bool) {
	const modern, legacy = "output_validator", "output_validators/*"
	switch {
	case k.customValidation != "", isDraft && !k.hasDefaultValidation:
		l.readOutputValidator(k.customValidation, modern, legacy)
	case !k.hasDefaultValidation:
		l.readOutputValidator("", modern)
	}
	if l.Checker == nil {
		why := i18n.M("a legacy package needs `validation: custom` for it to apply, and a newer one calls it output_validator")
		isNoProgram := func(name string) bool {
			return l.isUsed(name) || !slices.ContainsFunc(l.filesIn(name), l.mayBeAProgram)
		}
		l.leaveOutFiles(slices.DeleteFunc(l.find(modern, legacy), isNoProgram),
			effect{why: why, affects: wrongAnswers, isUncertain: true, liftedBy: "checker"})
	}
}

// readOutputValidator takes the first output validator that matches a pattern. wantedBy is the
// place of a setting which says that there must be one, or "".
func (l *loader) readOutputValidator(wantedBy string, patterns ...string) {
	names := l.find(patterns...)
	checkers, areAllUsed := l.programs(names, sourceByExtension, unusableChecker)
	if checkers == nil {
		if wantedBy != "" && areAllUsed {
			l.leaveOut(wantedBy, missingChecker)
		}
		return
	}
	l.Checker = &checkers[0]
	l.setConvention(l.Checker)
	for _, other := range checkers[1:] {
		l.leaveOut(other.Path, effect{why: onlyOneChecker, affects: passes, liftedBy: "checker"})
	}
	l.leaveOutFiles(l.scriptsIn(names...), effect{why: withoutScripts, affects: wrongAnswers, liftedBy: "checker"})
}

// isCalled reports whether a setting's name for a validator means the program at a path. That
// is the name of its file, with or without the extension, or of its folder.
func (l *loader) isCalled(programPath, name string) bool {
	_, inner, _ := strings.Cut(l.nameOf(programPath), "/")
	own, _, _ := strings.Cut(inner, "/")
	return strings.EqualFold(own, name) || strings.EqualFold(strings.TrimSuffix(own, path.Ext(own)), name)
}

// makeInteractive takes the output validator for the interactor, as the format does.
func (l *loader) makeInteractive(k kind) {
	l.Interactor, l.Checker = l.Checker, nil
	if l.Interactor == nil {
		l.leaveOut(k.customValidation, missingInteractor)
	}
	for i, limitation := range l.Limitations {
		if isAboutTheInteractor := limitation.LiftedBy == "checker"; isAboutTheInteractor {
			l.Limitations[i].LiftedBy = "interactor"
			if slices.Equal(limitation.Affects, wrongAnswers) {
				l.Limitations[i].Affects = engine.AllVerdicts
			}
		}
	}
}
