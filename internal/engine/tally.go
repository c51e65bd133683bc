package engine

import (
	"cmp"

	"github.com/refute/refute/internal/i18n"
)

// A Tally is what the exploring has come to.
type Tally struct {
	// Cases counts distinct inputs, up to and including the first failure. An input that
	// the campaign had no room to remember counts each time.
	Cases int
	// Of those, Compared had their output checked, and Timed had no answer to check it by.
	Compared, Timed Extent
	// Stated counts the compared cases whose answer is from a file.
	Stated int
	// HasComparedText is set once a case was compared by more than an empty answer of the oracle.
	HasComparedText bool
	// OtherLayout, unless it is zero, names the first pass whose lines are not those of the answer.
	OtherLayout i18n.Message

	// TooSlow counts the cases on which the oracle ran out of time, and Crashed those on
	// which it failed in another way.
	TooSlow, Crashed int
	FirstCrash       *NoAnswerError
	// Invalid counts the cases that were not legal.
	Invalid      int
	FirstInvalid *ValidationError
	// Inconclusive are the first cases on which a program of the problem may be at fault.
	Inconclusive []*InconclusiveError

	// MemoryKB is the highest peak of a fresh run that passed.
	MemoryKB int64
	// WarmOnly names the cases that failed in a warm run and in no fresh one.
	WarmOnly []string
}

// An Extent is a number of cases, and the size of the largest.
type Extent struct{ Cases, Size int }

// Unanswered counts the cases on which the oracle failed.
func (t *Tally) Unanswered() int { return t.TooSlow + t.Crashed }

// A countedRun is what the tally needs of a run, which may be too large to keep until its turn.
type countedRun struct {
	input                         key
	size                          int
	isCompared, isStated, hasText bool
}

func toCount(r Run) *countedRun {
	return &countedRun{
		input:      keyOf(r.Case),
		size:       r.Case.Size(),
		isCompared: r.IsChecked,
		isStated:   r.Trust == Stated,
		hasText:    r.Trust == Stated || r.Answer != "" || !r.HasAnswer(),
	}
}

func (t *Tally) count(r *countedRun) {
	t.Cases++
	extent := &t.Timed
	if r.isCompared {
		extent = &t.Compared
		t.HasComparedText = t.HasComparedText || r.hasText
	}
	if r.isCompared && r.isStated {
		t.Stated++
	}
	extent.Cases++
	extent.Size = max(extent.Size, r.size)
}

func (t *Tally) countUnanswered(why *NoAnswerError) {
	if why.WasSlow() {
		t.TooSlow++
		return
	}
	t.Crashed++
	t.FirstCrash = cmp.Or(t.FirstCrash, why)
}

// noteLayout looks at the white space of a pass.
func (t *Tally) noteLayout(r Run) {
	if !t.OtherLayout.IsZero() || !r.HasAnswer() || TrimEnd(r.Output) == r.Answer || !SameTokens(r.Answer, r.Output) {
		return
	}
	if difference := SameLines.difference(r.Answer, r.Output); !difference.IsZero() {
		t.OtherLayout = i18n.M("%s, %v", r.Name, difference)
	}
}
