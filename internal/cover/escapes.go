package cover

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run"
)

// An Audit is what a test set catches, and what it lets through.
type Audit struct {
	// Programs has a verdict for each wrong program.
	Programs []Verdict
	// Of the Mutants that some case was found to refute, the set catches so many.
	Mutants, MutantsCaught int
	// Undecided counts further mutants, which there was no time to run on the whole set.
	Undecided int
	// Escapes has the wrong programs, and then the likeliest mutant of each line.
	Escapes []Escape
}

// An Escape is a program that passes a test set, although a case refutes it.
type Escape struct {
	// Name is that of the wrong program, or of the reference.
	Name string
	// Edit is nil unless it is a mutant.
	Edit *engine.Fix
	// Run is its failure, as a judge's build gives it.
	engine.Run
}

// Examine audits the session's stored cases.
func Examine(ctx context.Context, o Options) (*Audit, error) {
	deadline := time.Now().Add(o.Budget)
	set, err := answered(ctx, o.Session)
	if err != nil {
		return nil, err
	}
	p, err := fillPool(ctx, o, set, true)
	if err != nil {
		return nil, err
	}
	a := &Audit{}
	for _, r := range refutePrograms(ctx, o, set, p.tests) {
		verdict := r.verdictOn(set)
		a.Programs = append(a.Programs, verdict)
		if r.test != nil && verdict.Test == 0 {
			a.Escapes = append(a.Escapes, Escape{Name: r.name, Run: r.Run})
		}
	}
	h := huntMutants(ctx, o, set, p.tests, deadline, true)
	a.Mutants, a.MutantsCaught = h.count(set)
	a.Undecided = h.undecided
	a.Escapes = append(a.Escapes, h.escapes(ctx, set)...)
	return a, ctx.Err()
}

// escapes returns the likeliest mutant of each line that passes a set and fails another test.
func (h *hunt) escapes(ctx context.Context, set []*test) (all []Escape) {
	const maxShown = 8
	isShown := map[int]bool{} // by the line
	for _, v := range h.variants {
		if len(v.failures) == 0 || v.failsAnyOf(set) || len(isShown) == maxShown {
			continue
		}
		described := h.editor.Describe(v.Edit)
		if isShown[described.Lines[0]] {
			continue
		}
		h.report(i18n.M("checking an edit of line %d", described.Lines[0]))
		isShown[described.Lines[0]] = true
		if failure := h.confirm(ctx, v, set); failure != nil {
			all = append(all, Escape{Name: h.editor.Program.Name, Edit: &described, Run: *failure})
		}
	}
	return all
}

// confirm builds a mutant by itself. If it still passes the set and fails its other test, it returns that failure, shrunk.
func (h *hunt) confirm(ctx context.Context, v *variant, set []*test) *engine.Run {
	const shrinkTime = 500 * time.Millisecond
	program, err := h.editor.BuildAlone(ctx, v.Edit, false)
	if err != nil {
		return nil
	}
	defer program.Discard()
	limits := h.editor.Limits
	limits.CPU = program.Language.Allowance.Time(h.Session.Problem.Limits.Time)
	runner := run.New(program, limits)
	defer runner.Close()

	failure := firstFailure(ctx, h.Session, runner, slices.SortedFunc(maps.Keys(v.failures), byLength))
	if failure.test == nil || firstFailure(ctx, h.Session, runner, set).test != nil {
		return nil
	}
	session := h.Session.WithoutEnd()
	session.ShrinkBudget = shrinkTime
	if shrunk, err := session.NewCampaign(runner, nil).Triage(ctx, failure.Run); err == nil && shrunk.Inconclusive == nil {
		return &shrunk.Run
	}
	return &failure.Run
}
