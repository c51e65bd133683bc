package folder

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
)

// packageMarkers make a folder a Kattis package.
var packageMarkers = []string{"problem.yaml", "submissions/accepted", "data/secret"}

// One reader serves all versions of the format, since real packages mix their keys and names.
// The version only decides which output validator applies.
const (
	legacyVersions = "{,legacy,legacy-icpc}"
	draftVersions  = "{draft,2023-07,*-draft}"
	latestVersion  = "2025-09"
)

var problemRules = []rule{
	{`uuid version author credits source source_url license rights_owner embargo_until keywords
		allow_file_writing`, doesNotMatter},
}

var packageRules = []rule{
	{`{statement,problem_statement,problem_slide,solution,attachments,generators}/** problem.txt
		{input,output}_visualizer/** answer_validators/** graders/**`, doesNotMatter},
	// These test the validators, and not a submission.
	{`data/{invalid_input,invalid_inputs,invalid_answer,invalid_answers,invalid_output,invalid_outputs,valid_output,bad}/**`, doesNotMatter},
	// These are shown to people.
	{`data/**/*.{desc,hint,interaction,statement,download} data/sample/*.out`, doesNotMatter},
	{`{data,submissions}/**/{testdata,test_group,submissions}.*`, possibleSettings},
	{`data/**`, effect{why: i18n.M("a package's tests are the files NAME.in and NAME.ans in data/sample and data/secret")}},
	{`static_validator{,s}/**`, effect{why: i18n.M("it judges the source code, and refute does not run it"), affects: passes}},
	{`{reference,correct,generator,validator,singlegen}*`, effect{why: i18n.M("a package does not keep its programs at the top")}},
	{buildProducts, doesNotMatter},
	{`{input_*,include,submissions}/**`, unknownFile},
}

// readPackage reads a Kattis package, with DOMjudge's additions.
func (l *loader) readPackage() {
	problemFile := l.takeFile(".", "problem.yaml")
	problem := l.readYAML(problemFile)
	judge := l.readJudgeSettings()
	version := problem.take("problem_format_version").text
	if !matchesAny(legacyVersions+" "+draftVersions+" "+latestVersion, version) {
		l.leaveOut(problem.place("problem_format_version "+version), unknownSetting)
	}
	l.Name = cmp.Or(nameIn(problem.take("name")), judge.name)
	l.setConstants(problem.section("constants"))
	l.setPackageLimits(problem.section("limits"), judge.seconds)
	l.limitLanguages(problem)
	kind := l.readKind(problem)

	l.readIncluded()
	l.readSubmissions()
	l.readInputValidators()
	kind.customValidation = cmp.Or(kind.customValidation, judge.specialChecker)
	isDraft := problemFile == "" || matches(draftVersions, version)
	l.chooseOutputValidator(kind, isDraft)

	flags := arguments{place: problem.place("validator_flags"), words: problem.take("validator_flags").words()}
	if len(flags.words) == 0 {
		flags = arguments{place: l.path(domjudgeFile), words: judge.checkerArgs}
	}
	l.readTestData(flags, kind.isScoring)
	if kind.isInteractive {
		l.makeInteractive(kind)
	}
	l.StatesLayout, l.AllowsAnyClass = true, true
	problem.leaveOutTheRest(problemRules...)
	l.leaveOutOtherFiles(packageRules)
}

// nameIn prefers the English name of a problem that has several.
func nameIn(name value) string {
	for _, language := range slices.Concat([]string{"en"}, slices.Sorted(maps.Keys(name.keys))) {
		if text := name.keys[language].text; text != "" {
			return text
		}
	}
	return name.text
}

// setConstants has each {{name}} and {{name.variant}} replaced, in programs and in the files that are read later.
func (l *loader) setConstants(constants *settings) {
	var pairs []string
	for name, constant := range constants.keys {
		variants := constant.keys
		if variants == nil {
			variants = map[string]value{"value": constant}
		}
		pairs = append(pairs, "{{"+name+"}}", variants["value"].text)
		for variant, v := range variants {
			pairs = append(pairs, "{{"+name+"."+variant+"}}", v.text)
		}
	}
	if pairs != nil {
		l.constants = strings.NewReplacer(pairs...)
	}
}

// limitLanguages keeps a program from passing in a language that the problem does not allow.
func (l *loader) limitLanguages(problem *settings) {
	codes := strings.Fields(strings.Join(problem.take("languages").words(), " "))
	if len(codes) == 0 || slices.Contains(codes, "all") {
		return
	}
	forbidden := lang.IDs()
	for _, code := range codes {
		forbidden = slices.DeleteFunc(forbidden, func(id string) bool { return slices.Contains(idsOf(code), id) })
	}
	if len(forbidden) > 0 {
		why := i18n.M("the judge takes only %s", strings.Join(codes, ", "))
		l.leaveOut(problem.place("languages"), effect{why: why, affects: passes, languages: forbidden})
	}
}

// A kind is what problem.yaml says of how outputs are judged.
type kind struct {
	isScoring, isInteractive bool
	hasDefaultValidation     bool
	// customValidation is the place of the setting that asks for an output validator, or "".
	customValidation string
}

func (l *loader) readKind(problem *settings) (k kind) {
	for _, key := range []string{"type", "validation"} {
		v := problem.take(key)
		words := v.words()
		for word, isSet := range v.keys { // a draft of the format has a map here
			if matches("{true,yes,on}", isSet.text) {
				words = append(words, word, "custom")
			}
		}
		for _, word := range strings.Fields(strings.ToLower(strings.Join(words, " "))) {
			switch word {
			case "pass-fail":
			case "default":
				k.hasDefaultValidation = true
			case "custom":
				k.customValidation = problem.place(key)
			case "scoring", "score":
				k.isScoring = true
			case "interactive":
				k.isInteractive, k.customValidation = true, problem.place(key)
			case "multi-pass", "multipass", "submit-answer":
				l.fail(i18n.Errorf("%s: the problem is %s, and refute cannot run those", l.dir, word))
			default:
				l.leaveOut(problem.place(key+" "+word), unknownSetting)
			}
		}
	}
	if k.isScoring {
		l.Notes = append(l.Notes, i18n.M("The problem is scored. refute adds up no scores: "+
			"a program passes only if it does as well as the answer on every case."))
	}
	for _, key := range []string{"grading", "scoring"} {
		grading := problem.section(key)
		switch objective := grading.take("objective"); objective.text {
		case "min":
			l.WantsLowScore = true
		case "max", "":
		default:
			grading.refuse("objective", objective, i18n.Verbatim("min, max"))
		}
		grading.leaveOutTheRest(rule{"show_test_data_groups on_reject accept_score reject_score range", doesNotMatter})
	}
	return k
}
