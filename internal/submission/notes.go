package submission

import (
	"strings"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/term"
	"github.com/refute/refute/internal/testset"
)

// noteEvidence says what a pass rests on, unless that is a built-in problem's oracle.
func (a *attempt) noteEvidence() {
	const fewCases = 20
	compared, timed := a.campaign.Compared, a.campaign.Timed
	switch kind := a.Problem.Oracle.Kind(); {
	case kind == engine.Exact:
		return
	case a.lacksAnswers():
		a.note(i18n.M("There is no reference, so a wrong answer would not be noticed: give --reference. "+
			"refute looked for crashes, time, memory and outputs that change, up to size %d.", max(timed.Size, compared.Size)))
		return
	case kind == engine.Unneeded && a.Interactor != nil:
		a.note(i18n.M("The interactor accepted %d cases.", compared.Cases))
	case !kind.HasAnswers() && compared.Cases == a.campaign.Stated:
		a.note(i18n.M("%d cases were compared with their stored answers.", compared.Cases))
	case kind == engine.Unneeded:
		a.note(i18n.M("The checker accepted %d cases. Without a reference it gets the program's own output as the answer, "+
			"so it cannot tell whether there is a better one.", compared.Cases))
	case compared.Size > 1:
		a.note(i18n.M("%d cases were compared with the reference, up to size %d.", compared.Cases, compared.Size))
	default:
		a.note(i18n.M("%d cases were compared with the reference.", compared.Cases))
	}
	if compared.Cases < fewCases {
		a.note(i18n.M("So few cases are weak evidence, unless they are all that the problem has."))
	}
	if timed.Cases > 0 {
		a.note(i18n.M("%d cases, up to size %d, were only timed: the reference has no answer to them.", timed.Cases, timed.Size))
	}
}

func (a *attempt) noteLayout() {
	if other := a.campaign.OtherLayout; !other.IsZero() && !a.KnowsLayout {
		a.note(i18n.M("The tokens are right, but the indentation or the line breaks differ from the answer's (%v). "+
			"Many judges mind that, and so does --strict.", other))
	}
}

// noteTime says so if a pass has needed more time than a judge gives.
func (a *attempt) noteTime(slowest time.Duration) {
	judgesLimit := a.limit
	if a.Problem.Limits.HasNoAllowance {
		judgesLimit = a.TimeLimit
	}
	if slowest > judgesLimit {
		a.note(i18n.M("The slowest case took %d ms, over the limit of %d ms. "+
			"Machines differ, so it passes here; a judge may say TLE.",
			slowest.Milliseconds(), judgesLimit.Milliseconds()))
	}
}

// noteMissingLibrary keeps a failure from being confirmed, since a judge may have the library.
// It does nothing if the name is "".
func (a *attempt) noteMissingLibrary(name string) {
	if name == "" {
		return
	}
	a.report.Condition = i18n.M("if the judge lacks %s too", name)
	a.note(i18n.M("The program needs %s, which was not found. "+
		"If the judge has that library, install it here too. Otherwise the program must do without it.", name))
}

func (a *attempt) noteSavedPasses() {
	var paths []string
	for _, tc := range a.engine.Stored {
		if tc.Origin.IsSaved() {
			paths = append(paths, tc.Name)
		}
	}
	if paths != nil {
		a.note(i18n.M("It passes the counterexamples that were saved earlier (%d): %s", len(paths), testset.NameAFew(paths)))
	}
}

func (a *attempt) noteDiscarded() {
	t := a.campaign.Tally
	if t.TooSlow > 0 {
		a.note(i18n.M("The reference was too slow on %d cases, which were left out.", t.TooSlow))
	}
	if t.Crashed > 0 {
		a.note(i18n.M("The reference failed on %d cases, so no answer to them was checked. The first is %q, where it ended with: %v",
			t.Crashed, oneLine(t.FirstCrash.Case.String()), t.FirstCrash.How().Rewritten(mainLines)))
	}
	if t.Invalid > 0 && a.report.Counterexample == nil {
		a.note(i18n.M("%d cases were not legal, and were left out. The first: %v", t.Invalid, t.FirstInvalid))
	}
	if t.Inconclusive != nil && a.report.Err == nil {
		a.note(i18n.M("Another case was left out, since %v", t.Inconclusive[0].Reason.FirstLines(1)))
	}
}

// oneLine is the start of an input, for a note.
func oneLine(input string) string {
	const maxBytes = 100
	return term.Clip(strings.ReplaceAll(strings.TrimSpace(engine.Excerpt(input)), "\n", " / "), 1, maxBytes)
}

// mainLines keeps the line on how a program ended, the next one, in which Java names the error,
// and the last one, in which Python does.
func mainLines(message string) string {
	const keptAtStart = 2
	lines := strings.Split(message, "\n")
	if len(lines) > keptAtStart+1 {
		lines = append(lines[:keptAtStart], lines[len(lines)-1])
	}
	return strings.Join(strings.Fields(strings.Join(lines, " ")), " ")
}

func (a *attempt) noteFinding(f *engine.Finding) {
	if !f.Caveat.IsZero() {
		a.note(f.Caveat)
	}
	if d := f.Diagnosis; d != nil && d.Sibling != "" {
		command := a.suggest(a.report.Submission, d.Sibling)
		a.note(i18n.M("This looks like a right answer to problem %s. Try: %s", d.Sibling, command))
	}
	if c := f.Contradiction; c != nil {
		a.note(i18n.M("The program is not deterministic: it gave two different answers to one input, %s and %s. "+
			"Look for uninitialised memory, reads out of bounds, or randomness.",
			c.First.Said(), c.Second.Said()))
	}
	a.note(f.Clues...)
	if f.StoppedEarly {
		a.note(i18n.M("Shrinking was stopped early; a smaller case may exist. --shrink-budget gives it more time."))
	}
}

func (a *attempt) noteContainment() {
	c := a.runner.Capabilities()
	if c == nil {
		return
	}
	if !c.Writes {
		a.note(i18n.M("On this machine the program was not kept from writing outside its scratch folder."))
	}
	if !c.Network {
		a.note(i18n.M("On this machine the program was not kept from using the network."))
	}
	if !c.Processes {
		a.note(i18n.M("On this machine a child process that detaches itself can outlive the run."))
	}
}
