package folder

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/testset"
)

// testSettings hold for a folder of a package's tests, or for one test. Each starts as a copy
// of those of the folder above, so the nearest file that has a key wins.
type testSettings struct {
	submission, checker arguments
	// validators has the arguments by the path of the validator.
	validators map[string][]string
	// ignoresSamples can be set for the folder data only.
	ignoresSamples bool
}

var testRules = []rule{
	// refute wants every case to pass, so it does not matter what each is worth.
	{"on_reject accept_score reject_score range max_score score_aggregation require_pass scoring", doesNotMatter},
	{"full_feedback hint description {input,output}_visualizer_args static_validator_args static_validation_score", doesNotMatter},
}

// A testReader finds the tests of a package, and puts each in the group that judges it.
type testReader struct {
	*loader
	// problemFlags come before any other arguments of the output validator.
	problemFlags arguments
	isScoring    bool

	folders map[string]testSettings
	// groups has each distinct group, by a text of its arguments.
	groups map[string]*custom.Group
	// contents has the names of what is in each folder that has tests, by those names in lower case.
	contents map[string]string
}

func (l *loader) readTestData(problemFlags arguments, isScoring bool) {
	r := &testReader{
		loader: l, problemFlags: problemFlags, isScoring: isScoring,
		folders: map[string]testSettings{".": {}}, groups: map[string]*custom.Group{}, contents: map[string]string{},
	}
	var needMore []string // the places that give a test more than its standard input
	folders := slices.DeleteFunc(l.find("data/sample", "data/secret"), func(name string) bool { return !l.isFolder(name) })
	for _, folder := range folders {
		if r.settingsOfFolder(folder).ignoresSamples && matches("data/sample", folder) {
			l.markUsed(folder)
			continue
		}
		for _, test := range l.findTests(folder, testset.Search{OnlyDotIn: true}, "**/*.files **/-*") {
			name := l.nameOf(test.Path)
			settings, files := r.settingsOfTest(name), r.takeBeside(name, ".files")
			switch {
			case files != "":
				needMore = append(needMore, l.path(files))
			case len(settings.submission.words) > 0:
				needMore = append(needMore, settings.submission.place)
			default:
				test.Group = r.groupFor(settings)
				l.Tests = append(l.Tests, test)
			}
		}
	}
	if l.Tests == nil {
		r.groupFor(r.settingsOfFolder("data/secret")) // for generated cases
	}
	if needMore != nil {
		l.leaveOutTests(slices.Compact(needMore))
	}
}

// leaveOutTests names tests that are not run. A failure on another test stands, but generated
// cases are like those left out if there is no other.
func (l *loader) leaveOutTests(places []string) {
	e := effect{why: i18n.M("refute gives a submission no arguments and no files, so these tests are not run"), affects: passes}
	if l.Tests == nil || l.Description != "" {
		e.affects = engine.AllVerdicts
	}
	l.leaveOut(testset.NameAFew(places), e)
}

func (r *testReader) settingsOfFolder(folder string) testSettings {
	if settings, isKnown := r.folders[folder]; isKnown {
		return settings
	}
	settings := r.settingsOfFolder(path.Dir(folder))
	for _, base := range []string{"testdata.yaml", "test_group.yaml"} {
		settings = r.withFile(settings, r.takeFile(folder, base))
	}
	for _, name := range r.list(folder) {
		r.contents[strings.ToLower(name)] = name
	}
	r.folders[folder] = settings
	return settings
}

func (r *testReader) settingsOfTest(name string) testSettings {
	ofFolder := r.settingsOfFolder(path.Dir(name))
	return r.withFile(ofFolder, r.takeBeside(name, ".yaml"))
}

// takeBeside returns what has the name of a test with another extension, or "".
func (r *testReader) takeBeside(test, extension string) string {
	name := r.contents[strings.ToLower(strings.TrimSuffix(test, path.Ext(test))+extension)]
	if name != "" {
		r.markUsed(name)
	}
	return name
}

// withFile replaces the settings that a file has a key for. The name may be "".
func (r *testReader) withFile(t testSettings, name string) testSettings {
	if name == "" {
		return t
	}
	s := r.readYAML(name)
	if s.has("args") {
		t.submission = arguments{place: s.place("args"), words: s.take("args").words()}
	}
	for _, key := range []string{"input_validator_flags", "input_validator_args"} {
		if s.has(key) {
			t.validators = r.validatorArguments(s.place(key), s.take(key))
		}
	}
	for _, key := range []string{"output_validator_flags", "output_validator_args"} {
		if s.has(key) {
			t.checker = r.checkerArguments(s.place(key), s.take(key))
		}
	}

	forgiving := effect{why: i18n.M("the judge may accept a program that fails a case"), affects: failures, isUncertain: true}
	if grading := s.take("grading").text; grading != "" && grading != "default" {
		r.leaveOut(s.place("grading"), forgiving)
	}
	for _, flag := range s.take("grader_flags").words() {
		// In a scored problem, a program that fails a case is accepted with fewer points.
		if matches("{always_accept,accept_if_any_accepted}", flag) && !r.isScoring {
			r.leaveOut(s.place("grader_flags"), forgiving)
		}
		t.ignoresSamples = t.ignoresSamples || flag == "ignore_sample"
	}
	s.leaveOutTheRest(testRules...)
	return t
}

// groupFor returns the group for some settings. Tests whose arguments are equal share one.
func (r *testReader) groupFor(t testSettings) *custom.Group {
	key := fmt.Sprintf("%q %q", t.checker.words, t.validators)
	if g, isKnown := r.groups[key]; isKnown {
		return g
	}
	g := &custom.Group{ValidatorArgs: t.validators}
	g.Tolerance.NoCase = true
	for _, args := range []arguments{r.problemFlags, t.checker} {
		if r.Checker != nil {
			g.CheckerArgs = append(g.CheckerArgs, args.words...)
		} else {
			r.obeyAsDefaultValidator(args, g)
		}
	}
	r.groups[key], r.Groups = g, append(r.Groups, g)
	return g
}
