package submission

import (
	"testing"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
)

func TestALimitationWithholdsTheVerdictsThatItCouldChange(t *testing.T) {
	onlyWA, onlyTLE := []engine.Verdict{engine.WA}, []engine.Verdict{engine.TLE}
	for _, row := range []struct {
		why                   string
		limitation            engine.Limitation
		verdict               engine.Verdict
		isGiven, hasCondition bool
	}{
		{"it affects the verdict", engine.Limitation{Affects: onlyWA}, engine.WA, false, false},
		{"it affects another", engine.Limitation{Affects: onlyWA}, engine.RE, true, false},
		{"it affects a pass too", engine.Limitation{Affects: engine.AllVerdicts}, engine.AC, false, false},
		{"it is of this language", engine.Limitation{Affects: onlyWA, Languages: []string{"python"}}, engine.WA, false, false},
		{"it is of another", engine.Limitation{Affects: onlyWA, Languages: []string{"cpp"}}, engine.WA, true, false},
		{"it is a guessed time limit", engine.Limitation{Affects: onlyTLE}, engine.TLE, true, true},
	} {
		row.limitation.What = i18n.Verbatim("setting")
		session := &Session{Options: Options{Limitations: []engine.Limitation{row.limitation}}}
		a := session.newAttempt(Submission{Path: "main.py"})
		err := a.giveVerdict(row.verdict)
		isGiven := a.report.Verdict == row.verdict
		if isGiven != row.isGiven || isGiven != (err == nil) || a.report.Condition.IsZero() == row.hasCondition {
			t.Errorf("%s: got the verdict %q, the condition %q and the error %v", row.why, a.report.Verdict, a.report.Condition, err)
		}
	}
}
