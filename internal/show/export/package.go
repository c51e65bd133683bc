package export

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/atomicfile"
	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/folder"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/store"
)

// A Package is the files of a user's problem as a legacy Kattis package, without its tests, by their paths.
type Package map[string]string

// NewPackage reads the problem's programs.
func NewPackage(spec custom.Spec) (Package, error) {
	if spec.Checker != nil && spec.Interactor != nil {
		return nil, i18n.Errorf("a Kattis package has a checker or an interactor, and not both")
	}
	if len(spec.Groups) > 1 {
		return nil, i18n.Errorf("the problem's groups of tests are judged in different ways, which only its own package can say")
	}
	name := cmp.Or(spec.Name, spec.ID)
	p := Package{
		"problem.yaml":                     metadataOf(spec, name),
		".timelimit":                       fmt.Sprintln(spec.Limits.Time.Seconds()),
		"domjudge-problem.ini":             fmt.Sprintf("timelimit='%v'\n", spec.Limits.Time.Seconds()),
		"problem_statement/problem.en.tex": fmt.Sprintf(blankStatement, latexEscapes.Replace(name)),
	}
	if description := spec.Inputs.Text(); description != "" {
		description = strings.TrimRight(description, "\n") + "\n"
		p["input.refute"] = description
		p[folder.DescriptionValidator+"/input.refute"], p[folder.DescriptionValidator+"/run"] = description, validateByDescription
		p[folder.DescriptionValidator+"/build"] = "#!/bin/sh\n" // problemtools looks for run only beside this
	}
	return p, p.addPrograms(spec)
}

const blankStatement = "\\problemname{%s}\n\nThe statement has not been written yet.\n"

var latexEscapes = strings.NewReplacer(
	`\`, `\textbackslash{}`, "~", `\textasciitilde{}`, "^", `\textasciicircum{}`,
	"{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "_", `\_`, "%", `\%`)

func metadataOf(spec custom.Spec, name string) string {
	const bytesPerMB = 1 << 20
	validation, flags := "default", defaultValidatorFlags(spec)
	if spec.Checker != nil || spec.Interactor != nil {
		validation, flags = "custom", spec.Groups[0].CheckerArgs
	}
	if spec.Interactor != nil {
		validation += " interactive"
	}
	text := fmt.Sprintf("name: %s\nvalidation: %s\n", quoted(name), validation)
	if flags != nil {
		text += fmt.Sprintf("validator_flags: %s\n", quoted(strings.Join(flags, " ")))
	}
	return text + fmt.Sprintf("limits:\n  memory: %d\n  output: %d\n", spec.Limits.MemoryMB, max(spec.Limits.OutputBytes/bytesPerMB, 1))
}

// quoted is a text as YAML reads it, since JSON is YAML.
func quoted(text string) []byte {
	encoded, _ := json.Marshal(text) // any string can be encoded
	return encoded
}

func defaultValidatorFlags(spec custom.Spec) (flags []string) {
	group := spec.Groups[0]
	tolerance := group.Tolerance
	if stated, isStated := spec.Inputs.Tolerance(); isStated && stated != nil {
		tolerance = *stated
	}
	if !tolerance.NoCase {
		flags = append(flags, "case_sensitive")
	}
	if group.Layout == engine.SameBytes {
		flags = append(flags, "space_change_sensitive")
	}
	if tolerance.IsFloat {
		flags = append(flags, "float_absolute_tolerance", fmt.Sprint(tolerance.Absolute))
		flags = append(flags, "float_relative_tolerance", fmt.Sprint(tolerance.Relative))
	}
	return flags
}

func (p Package) addPrograms(spec custom.Spec) error {
	for i, reference := range spec.References {
		dir := "submissions/accepted/reference" + strconv.Itoa(i+1)
		if err := p.addProgram(dir, reference, ""); err != nil {
			return err
		}
	}
	for i, validator := range spec.Validators {
		if len(spec.Groups[0].ValidatorArgs[validator.Path]) > 0 {
			return i18n.Errorf("the validator %s has arguments, which only the problem's own package can say", validator.Path)
		}
		if err := p.addProgram("input_validators/validator"+strconv.Itoa(i+1), validator, runValidator); err != nil {
			return err
		}
	}
	switch tolerance, _ := spec.Inputs.Tolerance(); {
	case spec.Checker != nil:
		return p.addProgram("output_validators/checker", *spec.Checker, runChecker)
	case spec.Interactor != nil:
		return p.addProgram("output_validators/interactor", *spec.Interactor, runInteractor)
	case tolerance == nil:
		return i18n.Errorf("the description says `output any`, so outputs can be judged only with a --checker")
	}
	return nil
}

// addProgram puts a program in a folder of its own. Unless it follows Kattis's convention or the
// script is "", the script translates.
func (p Package) addProgram(dir string, program custom.Program, script string) error {
	files, err := program.Files()
	if err == nil && script != "" && !program.IsKattis {
		var scripts map[string]string
		scripts, err = scriptsFor(program, script)
		maps.Copy(files, scripts)
	}
	for name, text := range files {
		p[path.Join(dir, name)] = text
	}
	return err
}

// Start writes the package, and returns the format that writes its tests. It is told how many there will be.
func (p Package) Start(dir string, tests int) (Format, error) {
	for name, text := range p {
		file := filepath.Join(dir, filepath.FromSlash(name))
		err := atomicfile.Write(file, []byte(text))
		if isScript := path.Base(name) == "run" || path.Base(name) == "build"; isScript && err == nil {
			err = os.Chmod(file, 0o755)
		}
		if err != nil {
			return nil, err
		}
	}
	const maxSampleBytes = 200
	samples, digits := 0, len(strconv.Itoa(tests))
	return func(i int, tc engine.TestCase) error {
		group := "secret"
		if isShort := len(tc.Case.String()) <= maxSampleBytes; isShort && samples < samplesWanted && i+1 < tests {
			group = "sample"
			samples++
		}
		if !tc.HasAnswer() { // an interactor needs none, but the file must be there
			tc = tc.WithAnswer("", engine.Computed)
		}
		return store.Write(filepath.Join(dir, "data", group, fmt.Sprintf("%0*d", digits, i+1)), tc)
	}, nil
}
