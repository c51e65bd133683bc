package engine

import (
	"slices"

	"github.com/refute/refute/internal/i18n"
)

// A Limitation is a file or a setting of a problem that refute does not obey. Every report
// names it, and a verdict that it could change is not given.
type Limitation struct {
	// What names the file or the setting, and says why it is not used.
	What i18n.Message
	// Affects are the verdicts that may be wrong because of it. If that is only TLE, the verdict
	// is given but not confirmed, since times depend on the machine in any case.
	Affects []Verdict
	// IsUncertain is set if refute does not know what it means to a judge. Any verdict that it
	// affects is then given but not confirmed.
	IsUncertain bool
	// Languages, if not nil, are the ids of the only languages that it concerns.
	Languages []string
	// LiftedBy names the flag by which the user can supply what is missing, if there is one.
	LiftedBy string
}

// AllVerdicts is for a limitation that affects any run.
var AllVerdicts = []Verdict{AC, WA, TLE, MLE, RE, OLE, CE}

// Concerns reports whether the limitation could have changed a verdict on a program.
func (l Limitation) Concerns(v Verdict, languageID string) bool {
	return slices.Contains(l.Affects, v) && (l.Languages == nil || slices.Contains(l.Languages, languageID))
}

// OnlyConcernsTime reports whether TLE is the only verdict that the limitation affects.
func (l Limitation) OnlyConcernsTime() bool { return slices.Equal(l.Affects, []Verdict{TLE}) }
