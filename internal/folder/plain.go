package folder

import (
	"bytes"
	"cmp"
	"path/filepath"
	"regexp"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/testset"
)

const (
	// polygonSelfTests are where a Polygon package tests its own validator and checker, also with invalid inputs.
	polygonSelfTests = "**/{validator-tests,checker-tests}/**"
	// scratchFiles are what a solution reads when its author tries it. The output.txt beside
	// one is whatever the solution printed, and so is no answer.
	scratchFiles = "{input,in}{,.txt}"
)

var plainRules = []rule{
	{polygonSelfTests + " problem.txt", doesNotMatter},
	{scratchFiles + " {output,out}{,.txt}", effect{why: i18n.M("such a file is taken for a solution's scratch file, and not for a test")}},
}

// readPlainFolder reads a user's own folder. One of testcase.ac's is the same, with a metadata.yaml.
func (l *loader) readPlainFolder() {
	metadataFile := l.takeFile(".", "metadata.yaml")
	metadata := l.readYAML(metadataFile)
	codes := metadata.section("codes")
	sourceOf := func(name string) source {
		s := source{name: name}
		s.setLanguage(codes.keys[name].text)
		return s
	}

	l.addReferences(l.find("reference*"), sourceOf)
	l.addReferences(l.find("correct*"), sourceOf)
	generators := "generator*"
	if metadataFile == "" {
		l.addReferences(l.findBesideSolution(bruteForces), sourceOf)
		generators = "{,*[-_.]}gen*"
	}
	l.addSolutions(l.find("rejected?*", wrongFolders+"/*"), sourceOf)
	l.Generators, _ = l.programs(l.findBesideSolution(generators), sourceOf, effect{liftedBy: "generator"})
	l.setValidators(l.find("validator{,.*}"), sourceOf)
	hasChecker := l.setPlainChecker(sourceOf)
	if interactors, _ := l.programs(l.find("interactor{,.*}"), sourceOf, missingInteractor); interactors != nil {
		l.Interactor = &interactors[0]
	}
	makers, _ := l.programs(l.find("singlegen*"), sourceOf, effect{})

	l.Tests = l.findTests(".", testset.Search{AmongOtherFiles: true}, polygonSelfTests+" "+scratchFiles)
	for _, maker := range makers {
		l.Tests = append(l.Tests, custom.Test{Maker: &maker, AnswerPath: l.takeAnswer(testset.CaseAt(maker.Path))})
	}
	judge := l.readJudgeSettings()
	l.Name, l.Limits.Time = judge.name, durationOf(judge.seconds)
	if judge.checkerArgs != nil || judge.specialChecker != "" && !hasChecker {
		l.leaveOut(l.path(domjudgeFile), missingChecker)
	}
	if metadataFile != "" {
		l.obeyMetadata(metadata, hasChecker)
	}
	l.readCompanion()
	l.takeExecutables()
	polygon := l.polygonAdvice()
	l.leaveOutOtherFiles(plainRules)

	switch isEmpty := l.Description == "" && l.Solutions == nil && l.Generators == nil && l.Tests == nil; {
	case !polygon.IsZero() && l.Tests == nil:
		l.fail(i18n.Errorf("%v", polygon))
	case !polygon.IsZero():
		l.Notes = append(l.Notes, polygon)
	case isEmpty:
		l.fail(i18n.Errorf("%s is no problem's folder: "+
			"it has no *.refute, reference*, brute*, gen*, samples or problem.yaml", l.dir))
	}
}

// setPlainChecker reports whether the folder has a checker, even one that cannot be run. Any
// others are left to the rules.
func (l *loader) setPlainChecker(sourceOf func(name string) source) bool {
	names := l.find("checker{,.*}")
	for _, name := range l.find("{check,chk,checker[-_]*,*[-_]checker}.{cpp,cc}") {
		if bytes.Contains(l.textOrNothing(name), []byte("registerTestlibCmd")) { // any other may be a script that compares two programs
			names = append(names, name)
		}
	}
	for _, name := range names {
		if checker, err := l.programOf(sourceOf(name)); err == nil {
			l.Checker = &checker
			return true
		}
	}
	_, areAllUsed := l.programs(names, sourceOf, unusableChecker)
	return !areAllUsed
}

// siteFolder finds the judge that a problem is from in its path in testcase.ac's repository.
var siteFolder = regexp.MustCompile(`.*/testcase/([^/]+)/`)

// obeyMetadata makes the problem one of testcase.ac's, whose outputs are compared as on that site.
func (l *loader) obeyMetadata(metadata *settings, hasChecker bool) {
	const millisPerSecond = 1000
	l.Name = cmp.Or(metadata.take("title").text, l.Name)
	l.Limits.Time = cmp.Or(durationOf(metadata.number("timeLimitMs", maxSeconds*millisPerSecond)/millisPerSecond), l.Limits.Time)
	l.Limits.MemoryMB = int(metadata.number("memoryLimitMb", maxMegabytes))
	if metadata.isTrue("isSpecialJudge") && !hasChecker {
		l.leaveOut(metadata.place("isSpecialJudge"), missingChecker)
	}
	if metadata.isTrue("outputOnly") {
		l.Tests = append(l.Tests, custom.Test{}) // its one input is empty
	}
	metadata.leaveOutTheRest(rule{"externalLink authors", doesNotMatter})

	l.Groups = []*custom.Group{{Layout: engine.SpacesOrLines}}
	l.StatesLayout, l.TrimsForChecker = true, true
	if site := siteFolder.FindStringSubmatch(filepath.ToSlash(l.absoluteDir)); site != nil {
		l.Limits.HasNoAllowance = site[1] != "boj"
	}
}
