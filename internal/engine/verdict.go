package engine

import (
	"fmt"
	"time"

	"github.com/refute/refute/internal/i18n"
)

// A Verdict is as on a contest judge.
type Verdict string

// The verdicts.
const (
	AC  Verdict = "AC"
	WA  Verdict = "WA"
	TLE Verdict = "TLE"
	MLE Verdict = "MLE"
	RE  Verdict = "RE"
	OLE Verdict = "OLE"
	CE  Verdict = "CE"
)

// Verdict is that of a run whose output has not been found wrong.
func (e Ending) Verdict() Verdict { return verdictOf[e] }

var verdictOf = [...]Verdict{
	Finished:    AC,
	Crashed:     RE,
	OutOfTime:   TLE,
	Stalled:     TLE,
	OutOfMemory: MLE,
	Flooded:     OLE,
	Disproved:   WA,
}

// Translatable implements [i18n.Translatable], for the verdicts that a reference can have.
func (v Verdict) Translatable() i18n.Message {
	switch v {
	case TLE:
		return i18n.M("TLE")
	case MLE:
		return i18n.M("MLE")
	case OLE:
		return i18n.M("OLE")
	case RE:
		return i18n.M("RE")
	}
	return i18n.Verbatim(string(v))
}

// dependsOnLoad reports whether other work on the machine can cause the verdict.
func (v Verdict) dependsOnLoad() bool { return v == TLE || v == MLE }

// IsMistake reports whether the verdict is a failure that no limit caused.
func (v Verdict) IsMistake() bool { return v == WA || v == RE }

// A Run is a case, what a solver did with it, and the verdict on that.
type Run struct {
	TestCase
	Outcome
	Verdict Verdict
	// IsChecked is set if the output was put to the checker, or to an interactor.
	IsChecked bool
	// Mismatch is not nil if the checker refused the output.
	Mismatch *Mismatch
	// Inconclusive is not nil if the oracle may be the one whose answer is wrong. Nobody is then to blame.
	Inconclusive *InconclusiveError
	Alone        bool // nothing else of the session ran meanwhile
	// AnswerTook is the CPU time of the right answer, and Took is the wall time of all the work on the case.
	AnswerTook, Took time.Duration
}

// Said is a short quote of the output, or the verdict if the run has none.
func (r Run) Said() string {
	if r.Answered() {
		return fmt.Sprintf("%.40q", Trim(r.Output))
	}
	return string(r.Verdict)
}

// Agrees reports whether two runs of a case show the same behaviour.
func (r Run) Agrees(other Run) bool {
	if r.Verdict != other.Verdict {
		return false
	}
	return r.Mismatch == nil || SameTokens(r.Output, other.Output)
}
