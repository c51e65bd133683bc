package submission

import (
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/testset"
)

// noteExtents says what a pass rests on.
func (a *attempt) noteExtents() {
	compared, timed := a.campaign.Compared, a.campaign.Timed
	// Two workers may both have run a case that counts once.
	compared.Cases = min(compared.Cases, a.campaign.Cases-timed.Cases)
	if compared.Size > 1 {
		a.note(i18n.M("%d cases were compared with the reference, up to size %d.", compared.Cases, compared.Size))
	} else {
		a.note(i18n.M("%d cases were compared with the reference.", compared.Cases))
	}
	if timed.Cases > 0 {
		a.note(i18n.M("%d cases, up to size %d, were only timed: the reference has no answer to them.", timed.Cases, timed.Size))
	}
}

func (a *attempt) noteSavedPasses() {
	var paths []string
	for _, tc := range a.storedFrom(engine.Saved) {
		paths = append(paths, tc.Name)
	}
	if paths != nil {
		a.note(i18n.M("It passes the counterexamples that were saved earlier (%d): %s", len(paths), testset.NameAFew(paths)))
	}
}

func (a *attempt) noteDiscarded() {
	t := a.campaign.Tally
	if t.Unanswered > 0 {
		a.note(i18n.M("The reference crashed or was too slow on %d cases, which were left out.", t.Unanswered))
	}
	if t.Invalid > 0 && a.report.Verdict == engine.AC {
		a.note(i18n.M("%d cases were not legal, and were left out. The first: %v", t.Invalid, t.FirstInvalid))
	}
	if t.Inconclusive != nil {
		a.note(i18n.M("Another case was left out, since %v", t.Inconclusive[0].Reason.FirstLines(1)))
	}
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
		a.note(i18n.M("Shrinking was stopped early; a smaller case may exist."))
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
