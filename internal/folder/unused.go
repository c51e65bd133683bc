package folder

import (
	"slices"
	"strings"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/testset"
)

// An effect says why refute does not use a file or a key, and what follows from that. The zero
// effect is that of one which does not matter.
type effect struct {
	why i18n.Message
	// These are as in [engine.Limitation].
	affects     []engine.Verdict
	isUncertain bool
	languages   []string
	liftedBy    string
}

// A rule gives the effect of the files or the keys that match one of its patterns, which are
// separated by white space. In a table of rules, the first that matches holds.
type rule struct {
	patterns string
	effect
}

// Sets of verdicts.
var (
	passes       = []engine.Verdict{engine.AC}
	wrongAnswers = []engine.Verdict{engine.WA}
	failures     = []engine.Verdict{engine.WA, engine.TLE, engine.MLE, engine.RE, engine.OLE, engine.CE}
)

// The effects that all formats have.
var (
	doesNotMatter = effect{}

	unknownFile    = effect{why: i18n.M("neither a test nor another part of the problem, as far as refute can tell")}
	unknownSetting = effect{why: i18n.M("refute does not know this setting"), affects: failures, isUncertain: true}
	missingChecker = effect{
		why:     i18n.M("the problem may have several right outputs, and its folder has no checker (give --checker)"),
		affects: wrongAnswers, liftedBy: "checker",
	}
	possibleSettings = effect{
		why:     i18n.M("these may be a judge's settings, which refute does not read here"),
		affects: failures, isUncertain: true,
	}
	possibleChecker = effect{
		why:     i18n.M("this may be a checker, but the folder does not make it the problem's (give --checker if it is)"),
		affects: wrongAnswers, isUncertain: true, liftedBy: "checker",
	}
	missingInteractor = effect{
		why:     i18n.M("the problem seems to be interactive, but refute has no interactor that it can use (give --interactor)"),
		affects: engine.AllVerdicts, liftedBy: "interactor",
	}
)

var onlyOneChecker = i18n.M("refute uses one checker only")

// leaveOut names a file or a setting that refute does not obey, unless it does not matter.
func (l *loader) leaveOut(what string, e effect) {
	if e.why.IsZero() {
		return
	}
	l.Limitations = append(l.Limitations, engine.Limitation{
		What: i18n.M("%s: %v", what, e.why), Affects: e.affects, IsUncertain: e.isUncertain, Languages: e.languages, LiftedBy: e.liftedBy,
	})
}

// leaveOutFiles names some files in one note, and so accounts for them.
func (l *loader) leaveOutFiles(names []string, e effect) {
	if len(names) > 0 {
		l.markUsed(names...)
		l.leaveOut(testset.NameAFew(l.paths(names)), e)
	}
}

// applyRules calls found with the names that each rule is the first to match, if there are any.
// The last rule must match every name.
func applyRules(rules []rule, names []string, found func(names []string, e effect)) {
	byRule := make([][]string, len(rules))
	for _, name := range names {
		i := slices.IndexFunc(rules, func(r rule) bool { return matchesAny(r.patterns, name) })
		byRule[i] = append(byRule[i], name)
	}
	for i, names := range byRule {
		if names != nil {
			found(names, rules[i].effect)
		}
	}
}

func matchesAny(patterns, name string) bool {
	return slices.ContainsFunc(strings.Fields(patterns), func(pattern string) bool { return matches(pattern, name) })
}

// leaveOutOtherFiles accounts for each file that has not been taken, by a format's rules and
// then by those of all formats.
func (l *loader) leaveOutOtherFiles(rules []rule) {
	checkers := rule{checkerNames, possibleChecker}
	if l.Checker != nil {
		checkers.effect = effect{why: onlyOneChecker}
	}
	rules = slices.Concat([]rule{{harmlessFiles, doesNotMatter}}, rules, []rule{checkers}, anyFolderRules)
	applyRules(rules, slices.DeleteFunc(l.filesIn("."), l.isUsed), l.leaveOutFiles)
}

const (
	// harmlessFiles matter in no format: documents, headers, a user's scripts and what refute has saved.
	harmlessFiles = `**/*.{md,tex,pdf,html,htm,css,doc,docx,png,jpg,jpeg,gif,svg} **/{readme,license,copying}{,.txt}
		**/{thumbs.db,desktop.ini} **/*.{h,hpp} {check,compare}.{sh,bat} **/` + savedFolder + `/**`
	// checkerNames are what other judges and tools call a checker.
	checkerNames = `{,files/}{checker,*[-_]checker,checker[-_0-9]*,check,chk,spj,scorer,compare,output_validator*}{,.*,/**}
		checkers/**`
)

var anyFolderRules = []rule{
	{`{,files/}{interactor,communicator}{,.*,_*,/**}`, missingInteractor},
	{
		`{grader,stub}.*`,
		effect{why: i18n.M("a judge may build this with each submission, and refute does not"), affects: failures, isUncertain: true},
	},
	{`{problem,config,init,task,metadata,testdata,test_group,limits}.{xml,json,yml,yaml,conf,toml,ini}`, possibleSettings},
	{buildProducts + ` **/{makefile,cmakelists.txt,go.mod}`, doesNotMatter},
	{`gen{,_*,[0-9]*}.*`, effect{why: i18n.M("this kind of folder has no generator of that name"), liftedBy: "generator"}},
	{`{val,*validat*}.*`, effect{why: i18n.M("a folder's validator is called validator.*"), liftedBy: "validator"}},
	// Other programs are most likely solutions.
	{`**/*.{c,cc,cpp,cxx,c++,cs,go,java,js,cjs,mjs,kt,py,rs,hs,rb,pas,swift,sh,bat}`, doesNotMatter},
	{`**`, unknownFile},
}
