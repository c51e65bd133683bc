package fuzz

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/problem"
)

// messageOf is the message of a failed test: the case, one line on what is wrong
// with it, and what else is known.
func messageOf(f *engine.Finding, savedPath string, saveErr error) string {
	lines := []string{"counterexample:", shown(f.Case), whatFailed(f.Run)}
	if d := f.Diagnosis; d != nil {
		for _, fault := range d.Faults {
			lines = append(lines, fmt.Sprintf("likely fault: %s (%s)", fault.ID, fault.Symptom), "hint: "+fault.Hint)
		}
		if d.Sibling != "" {
			lines = append(lines, "this looks like a right answer to problem "+d.Sibling)
		}
	}
	if !f.Caveat.IsZero() {
		lines = append(lines, f.Caveat.String())
	}
	for _, clue := range f.Clues {
		lines = append(lines, clue.String())
	}
	if f.Verdict == engine.TLE {
		lines = append(lines, "the case is not shrunk, since that call cannot be stopped")
	} else if f.StoppedEarly {
		lines = append(lines, "shrinking was stopped early; a smaller case may exist")
	}
	if f.Original.Name != "" {
		lines = append(lines, "it first failed on "+f.Original.Name)
	}
	if saveErr != nil {
		lines = append(lines, "not saved: "+saveErr.Error())
	} else if savedPath != "" {
		lines = append(lines, "saved in "+savedPath)
	}
	return strings.Join(lines, "\n")
}

func describeFlaky(c problem.Case, first, second string) string {
	return strings.Join([]string{
		"the solver is not deterministic on this case:",
		shown(c),
		"first:  " + first,
		"later:  " + second,
		"Look for state that one call leaves for the next, randomness, or the order of a map.",
		"Nothing was saved, since the case alone may not show the fault.",
	}, "\n")
}

func shown(c problem.Case) string { return engine.Excerpt(c.String()) }

func whatFailed(r engine.Run) string {
	if r.Mismatch != nil {
		return r.Mismatch.Reason.String()
	}
	return cmp.Or(r.Message.String(), "it passed")
}
