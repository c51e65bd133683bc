package main

import (
	"errors"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/show/page"
	"github.com/refute/refute/internal/show/report"
	"github.com/refute/refute/internal/submission"
	"github.com/refute/refute/internal/term"
	"github.com/refute/refute/problem"
)

type verifyFlags struct {
	*cobra.Command
	options                  submission.Options
	language, flags, html    string
	csv, saveDir, fix        string
	json, byStudent, watches bool
	parts                    *problemFlags

	found      []submission.Submission
	isClass    bool
	problem    *openedProblem
	class      *submission.Class
	passedOver int
	// last is the counterexample of the last run that had one, under --watch.
	last problem.Case
}

const (
	defaultSaveDir   = "testdata/counterexamples"
	defaultFixBudget = 10 * time.Second
)

// The values of --fix.
const fixEdit, fixLine, fixOff = "edit", "line", "off"

func verifyCommand() *cobra.Command {
	v := newVerifyFlags(&cobra.Command{
		Use: "verify PROBLEM (SOURCE... | -- COMMAND [ARG...])", Short: "Look for a case that a solution gets wrong",
		Long: `Build a solution and run it on --tests, on the counterexamples saved earlier, on
the built-in suite and on generated cases. The first failure is confirmed,
shrunk, saved and, if it is a known mistake, named.

A PROBLEM may also be a description, with a --reference, or a problem's folder:
your own, one of testcase.ac's, or a Kattis package. The default budget is then 10s.

A SOURCE is a file, or a folder of them. After -- comes any program that reads a
case on stdin. Limits are the problem's, plus the language's allowance.`,
		Example: `  refute verify 12100 main.cpp
  refute verify 17837 Main.java --budget 30s --html replay.html
  refute verify 17780 --class hand-ins.zip --all --csv marks.csv
  refute verify 12100 -- ruby solution.rb
  refute verify sum.refute main.cpp --reference brute.py
  refute verify testcase/boj/14503 main.cpp`,
	}, builtInDefaults.budget)
	return v.parts.onProblem(1, anyNumber, v.run)
}

func newVerifyFlags(cmd *cobra.Command, budget time.Duration) *verifyFlags {
	cmd.Annotations = map[string]string{cleansUp: "yes"}
	v := &verifyFlags{Command: cmd}
	f, o := v.Flags(), &v.options
	f.SortFlags = false
	v.parts = addProblemFlags(cmd, custom.ToJudge, allParts...)
	f.DurationVar(&o.Budget, "budget", budget, "time for generated cases; 0 means none")
	f.IntVar(&o.Count, "count", 0, "run `N` generated cases, instead of a --budget")
	f.Uint64Var(&o.Seed, "seed", 1, "the seed of the generated cases")
	f.IntVar(&o.Jobs, "jobs", runtime.GOMAXPROCS(0), "how many programs run at once")
	f.StringArrayVar(&o.Tests, "tests", nil, "also run the cases in `PATH`, a file, a folder tree or a zip")
	f.StringVar(&v.saveDir, "save", defaultSaveDir, "keep counterexamples under `DIR`; \"\" keeps none")
	f.DurationVar(&o.ShrinkBudget, "shrink-budget", 0, "time for shrinking a failure (default: 6s, and more for a large case)")
	f.StringVar(&v.fix, "fix", "", "after a failure, show an `edit` that mends it, only its line, or off (default: edit for one submission)")
	f.DurationVar(&o.FixBudget, "fix-budget", defaultFixBudget, "time for the search for an edit")
	f.BoolVar(&v.watches, "watch", false, "run again whenever the solution or a part of the problem is saved")
	f.BoolVar(&v.json, "json", false, "print one JSON object for each submission")
	f.StringVar(&v.html, "html", "", "also write an offline replay to `FILE`")
	f.BoolVar(&v.byStudent, "class", false, "take each entry of a folder or a zip for one student")
	f.BoolVar(&o.ScoresAll, "all", false, "run every stored case, and count those that pass")
	f.StringVar(&v.csv, "csv", "", "also write the table to `FILE`, for a spreadsheet")
	f.StringVar(&v.language, "lang", "", "the language: "+strings.Join(lang.IDs(), ", ")+" (default: by extension)")
	f.StringVar(&o.Build.Compiler, "compiler", "", "the compiler or interpreter to use, by name or `PATH`")
	f.StringVar(&v.flags, "flags", "", "its `FLAGS`, in place of the judge's")
	f.BoolVar(&o.Build.Strict, "strict", false, "forgive nothing that a judge would reject")
	f.BoolVar(&o.Build.Sanitize, "sanitize", false, "C and C++: run every case under AddressSanitizer and UBSan too")
	f.DurationVar(&o.TimeLimit, "time-limit", 0, "in place of the problem's time limit, such as 2s")
	f.IntVar(&o.Build.MemoryMB, "memory-limit", 0, "in place of the problem's memory limit, in `MB`")
	v.parts.repeat = v.watchIfAsked
	v.MarkFlagsMutuallyExclusive("budget", "count")
	complete(v.Command, "lang", lang.IDs()...)
	complete(v.Command, "fix", fixEdit, fixLine, fixOff)
	return v
}

// checkFlags also fills in those that were not given.
func (v *verifyFlags) checkFlags(p *openedProblem) error {
	o, given := &v.options, v.Flags().Changed
	o.Tests = expanded(o.Tests)
	if err := errors.Join(
		atLeast(v.Command, "budget", o.Budget, 0),
		atLeast(v.Command, "shrink-budget", o.ShrinkBudget, time.Millisecond),
		atLeast(v.Command, "fix-budget", o.FixBudget, 0),
		atLeast(v.Command, "count", o.Count, 0),
		atLeast(v.Command, "jobs", o.Jobs, 1),
		atLeast(v.Command, "time-limit", o.TimeLimit, time.Millisecond),
		atLeast(v.Command, "memory-limit", o.Build.MemoryMB, 1),
		page.CheckTarget(v.html),
		report.CheckCSVTarget(v.csv),
	); err != nil {
		return err
	}
	if given("fix") && !slices.Contains([]string{fixEdit, fixLine, fixOff}, v.fix) {
		return usageError(v.Command, i18n.Errorf("--fix is %q (allowed: edit, line, off)", v.fix))
	}
	const maxJobs, maxMemoryMB = 256, 65536
	if o.Jobs > maxJobs || o.TimeLimit > time.Hour || o.Build.MemoryMB > maxMemoryMB {
		return i18n.Errorf("a flag is too large (allowed: --jobs 256, --time-limit 1h, --memory-limit 65536)")
	}
	if !given("count") {
		o.Count = engine.ByBudget
	}
	if !given("budget") {
		o.Budget = p.budget
	}
	if !given("time-limit") {
		o.TimeLimit = p.Engine().Limits.Time
	}
	if !given("memory-limit") {
		o.Build.MemoryMB = p.Engine().Limits.MemoryMB
	}
	o.Build.Included, o.Build.AllowsAnyClass = p.folder.Included, p.folder.AllowsAnyClass
	if given("flags") {
		o.Build.Flags = &v.flags
	}
	return nil
}

// submissions also reports whether they are a class, to be shown as a table.
func (v *verifyFlags) submissions(args []string) (found []submission.Submission, class bool, err error) {
	var language *lang.Language
	if v.language != "" {
		if language, err = lang.Named(v.language); err != nil {
			return nil, false, err
		}
	}
	overridden := v.options.Build.Compiler != "" || v.options.Build.Flags != nil
	switch dash := v.ArgsLenAtDash(); {
	case dash == v.problemArguments() && !overridden:
		return []submission.Submission{{Command: args, Language: language}}, false, nil
	case dash >= 0:
		return nil, false, usageError(v.Command, i18n.Errorf("-- COMMAND takes no SOURCE, --compiler or --flags"))
	}
	if v.byStudent {
		if v.class, err = submission.OpenClass(args, v.problem.Engine().ID, language); err != nil {
			return nil, false, err
		}
		for _, name := range v.class.Skipped {
			warn(i18n.M("%s was skipped: it was taken for no student's program", term.Line(name)))
		}
		return v.class.Students, true, nil
	}
	found, skipped, err := submission.Collect(args, language, v.asItsFolderSays)
	if err != nil {
		return nil, false, err
	}
	v.passedOver = len(skipped)
	for _, path := range skipped {
		warn(i18n.M("%s was skipped: its extension names no language", term.Line(path)))
	}
	inAnotherLanguage := func(s submission.Submission) bool { return lang.OfFile(s.Path) != lang.OfFile(found[0].Path) }
	if overridden && language == nil && slices.ContainsFunc(found, inAnotherLanguage) {
		return nil, false, i18n.Errorf("--compiler and --flags need submissions in one language")
	}
	_, isOneProgram := v.asItsFolderSays(args[0])
	isFromAFolder := found[0].Path != args[0] && !isOneProgram
	return found, len(found) > 1 || isFromAFolder, nil
}

// problemArguments is how many arguments name the problem.
func (v *verifyFlags) problemArguments() int {
	if v.Name() == "stress" {
		return 0
	}
	return 1
}

// asItsFolderSays is [openedProblem.solutionAt], but --lang can stand in for a language that the folder gets wrong.
func (v *verifyFlags) asItsFolderSays(path string) (s submission.Submission, isKnown bool) {
	s, isKnown = v.problem.solutionAt(path)
	return s, isKnown && (s.Err == nil || v.language == "")
}
