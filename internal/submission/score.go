package submission

import (
	"context"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
)

// A Score counts stored cases.
type Score struct {
	Passed, Total int
	// Cases has a result for each, unless the submission has passed as one of several, or did not compile.
	Cases []Result
}

// A Result is how a submission did on one case.
type Result struct {
	Name string
	// Verdict is "" if the case was not run, because the submission kept running out of time.
	Verdict  engine.Verdict
	CPU      time.Duration
	MemoryKB int64
	// Reason is zero unless an output is wrong.
	Reason i18n.Message
}

func (a *attempt) score(ctx context.Context) {
	cases, err := a.scorable()
	score := Score{Total: len(cases)}
	switch isOneOfSeveral := a.groups != nil; {
	case err != nil || a.report.Verdict == engine.CE:
	case a.report.Verdict == engine.AC && isOneOfSeveral:
		score.Passed = len(cases)
	default:
		score, err = a.runForScore(ctx, cases)
	}
	if err != nil {
		a.note(i18n.M("Not all the stored cases could be run: %v", err))
		return
	}
	a.report.Score = &score
	if unscored := len(a.engine.Stored) - len(cases); unscored > 0 {
		a.note(i18n.M("%d stored cases earn no point, since they have no answer or are not legal.", unscored))
	}
}

func (a *attempt) runForScore(ctx context.Context, cases []engine.TestCase) (Score, error) {
	runs, err := a.campaign.RunEach(ctx, cases)
	score, skipped := Score{Total: len(runs)}, 0
	for _, r := range runs {
		result := Result{Name: r.Name, Verdict: r.Verdict, CPU: r.CPU, MemoryKB: r.MemoryKB}
		switch {
		case r.Verdict == engine.AC:
			score.Passed++
		case r.Verdict == "":
			skipped++
		case r.Mismatch != nil:
			result.Reason = r.Mismatch.Reason
		}
		score.Cases = append(score.Cases, result)
		a.behaviour.add(r)
	}
	if skipped > 0 {
		a.note(i18n.M("It ran out of time three times, so the %d longer cases were not run, and count as failed.", skipped))
	}
	return score, err
}
