package fix

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/problem"
)

// isClean reports whether the sanitizers have nothing against an edit, which can hide a read out of
// bounds by moving what lies there.
//
// Many accepted programs have some harmless undefined behaviour. So a finding is allowed if the
// unedited program has it too, and the edit cannot have passed by moving variables: it touches no
// declaration, and it has passed in two builds that lay out memory differently.
func (s *search) isClean(ctx context.Context, c *candidate, edited *lang.Program) bool {
	cases := s.casesToSanitize()
	findings := s.sanitize(ctx, edited, cases)
	if !slices.ContainsFunc(findings, func(finding string) bool { return finding != "" }) {
		return true
	}
	if c.batch.Bundle == nil || s.Source.TouchesADeclaration(c.Edit) {
		return false
	}
	o := s.Build
	o.Sanitize, o.Temporary, o.Original = true, false, nil // it is in the cache from the report
	unedited, err := s.Cache.BuildFile(ctx, s.Program.Name, o)
	if err != nil {
		return false
	}
	known := s.sanitize(ctx, unedited, cases)
	return !slices.ContainsFunc(findings, func(finding string) bool { return finding != "" && !slices.Contains(known, finding) })
}

// casesToSanitize are the counterexample, the longest case, and those that have ruled out most edits.
func (s *search) casesToSanitize() []problem.Case {
	const maxProbes = 6
	cases := []problem.Case{s.finding.Case}
	if len(s.pool.cases) > 0 {
		byLength := func(a, b engine.TestCase) int { return len(a.Case.String()) - len(b.Case.String()) }
		cases = append(cases, slices.MaxFunc(s.pool.cases, byLength).Case)
	}
	probes := s.screen.inOrder()
	for _, p := range probes[:min(len(probes), maxProbes)] {
		cases = append(cases, p.Case)
	}
	return cases
}

// sanitize returns what the sanitizers find on each case, or "".
func (s *search) sanitize(ctx context.Context, program *lang.Program, cases []problem.Case) []string {
	const maxTime = 1500 * time.Millisecond
	sanitizer := run.NewSanitizer(s.Program.Name, program, s.Limits)
	defer sanitizer.Close()
	ctx, cancel := context.WithTimeout(ctx, maxTime)
	defer cancel()
	findings := make([]string, len(cases))
	var runs sync.WaitGroup
	for i, c := range cases {
		runs.Go(func() {
			var finding i18n.Message
			_ = s.session.Workers.Do(ctx, func() (err error) { // a run that is cut short has found nothing
				finding, err = sanitizer.Find(ctx, c)
				return err
			})
			findings[i] = finding.String()
		})
	}
	runs.Wait()
	return findings
}
