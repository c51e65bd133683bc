package verify

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/judge"
	"github.com/refute/refute/oracle"
	"github.com/refute/refute/problem"
)

const (
	shrinkTime     = 6 * time.Second
	slowShrinkTime = 3 * time.Second // for verdicts whose every run takes long
	diagnosisTime  = 30 * time.Second
)

// refute follows up a confirmed failure. When ctx is done it cuts each step short,
// and still reports and saves the best that it has.
func (t *trial) refute(ctx context.Context, first run) error {
	best, steady := first, !t.unsteady && t.isSteady(ctx, first)
	if steady && first.Verdict == judge.WA {
		best = t.diagnose(ctx, first)
	}
	if steady && t.report.Diagnosis == nil {
		best = t.shrink(ctx, first)
	}
	if best.MemoryKB == 0 && !overLimit(best.Verdict) {
		if again, err := t.run(ctx, best.Example, judge.Fresh); err == nil {
			best.MemoryKB = again.MemoryKB
		}
	}
	if err := t.checkAnswer(best); err != nil {
		return err
	}

	r := t.report
	r.Verdict, r.Message, r.CPU, r.MemoryKB = best.Verdict, best.Message, best.CPU, best.MemoryKB
	r.Counterexample = &Counterexample{Example: best.Example, Actual: strings.Trim(best.Output, " \t\r\n")}
	if t.SaveDir != "" {
		if path, err := t.Problem.Save(t.SaveDir, best.Case, best.Answer); err != nil {
			t.note(i18n.M("The counterexample could not be saved: %v", err))
		} else {
			r.Counterexample.Path = path
		}
	}
	t.explainVerdict(ctx, best)
	if r.Diagnosis == nil {
		t.pointAtLine(ctx, best, first)
	}
	return nil
}

// checkAnswer has the reference solver confirm an answer before a program is
// blamed for giving another. The suite's were confirmed when it was built.
func (t *trial) checkAnswer(r run) error {
	inSuite := slices.ContainsFunc(t.Problem.Suite(), func(e oracle.Example) bool { return e.Case.String() == r.Case.String() })
	if r.Verdict != judge.WA || inSuite {
		return nil
	}
	if want := t.Problem.Reference(r.Case); want != r.Answer {
		return fmt.Errorf("refute's own solvers give %d and %d on this case, which is a bug in refute:\n%v", want, r.Answer, r.Case)
	}
	return nil
}

// isSteady repeats a failed run, at least once and more often if that is quick,
// and makes a note if the program then does something else.
func (t *trial) isSteady(ctx context.Context, r run) bool {
	if r.Verdict != judge.WA && r.Verdict != judge.RE {
		return true
	}
	for i, spent := 0, time.Duration(0); i < 12 && (i < 2 || spent < 150*time.Millisecond); i++ {
		again, err := t.run(ctx, r.Example, judge.Fresh)
		if err != nil {
			break
		}
		if !again.Agrees(r.Outcome) && !overLimit(again.Verdict) {
			t.noteUnsteady(r, again)
			return false
		}
		spent += again.CPU
	}
	return true
}

func (t *trial) noteUnsteady(a, b run) {
	t.unsteady = true
	said := func(r run) string {
		if r.Answered() {
			return fmt.Sprintf("%.40q", strings.TrimSpace(r.Output))
		}
		return string(r.Verdict)
	}
	t.note(i18n.M("The program is not deterministic: it gave two different answers to one input, %s and %s. Look for uninitialised memory, reads out of bounds, or randomness.",
		said(a), said(b)))
}

// outcomes runs cases in parallel, but for those already run. It returns nil if
// it is interrupted.
func (t *trial) outcomes(ctx context.Context, cases []oracle.Example) []judge.Outcome {
	outcomes := make([]judge.Outcome, len(cases))
	var next, errs atomic.Int64
	t.inParallel(func() {
		for i := int(next.Add(1)) - 1; i < len(cases); i = int(next.Add(1)) - 1 {
			var known bool
			if outcomes[i], known = t.known[cases[i].Case.String()]; !known {
				r, err := t.run(ctx, cases[i], judge.Quick)
				if outcomes[i] = r.Outcome; err != nil {
					errs.Add(1)
				}
			}
		}
	})
	if errs.Load() > 0 {
		return nil
	}
	return outcomes
}

// diagnose names the fault if it can, and then returns the smallest case for it.
// The name stands only if a fresh process gives the predicted answer there too.
func (t *trial) diagnose(ctx context.Context, first run) run {
	t.progress(i18n.M("looking for a known fault"))
	limited, cancel := context.WithTimeout(ctx, diagnosisTime)
	defer cancel()
	t.known[first.Case.String()] = first.Outcome
	d := t.Problem.Diagnose(limited, first.Example, func(cases []oracle.Example) (answers []int, ok bool) {
		for _, o := range t.outcomes(limited, cases) {
			answer, err := strconv.Atoi(strings.TrimSpace(o.Output))
			if err != nil || !o.Answered() {
				return nil, false
			}
			answers = append(answers, answer)
		}
		return answers, answers != nil
	})
	if d == nil {
		return first
	}
	small, err := t.run(ctx, d.Smallest, judge.Fresh)
	if err != nil || small.Verdict != judge.WA || strings.TrimSpace(small.Output) != strconv.Itoa(d.Predicted) {
		return first
	}
	if t.report.Diagnosis = d; d.Sibling != "" {
		t.note(i18n.M("This looks like a right answer to problem %s. Try: refute verify %s", d.Sibling, d.Sibling))
	}
	return small
}

// shrink returns a small case that a fresh process fails with the same verdict.
func (t *trial) shrink(ctx context.Context, first run) run {
	t.progress(i18n.M("shrinking"))
	mode, limit := judge.Quick, shrinkTime
	if first.Verdict != judge.WA && first.Verdict != judge.RE {
		mode, limit = judge.Alone, slowShrinkTime
	}
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	failures := map[string]run{first.Case.String(): first}
	c := t.Problem.Shrink(limited, first.Case, func(c problem.Case) bool {
		r, err := t.run(limited, oracle.Example{Case: c, Answer: t.Problem.Solve(c)}, mode)
		if err != nil || r.Verdict != first.Verdict {
			return false
		}
		failures[c.String()] = r
		return true
	})
	best := failures[c.String()]
	if !best.Fresh {
		// One run is short, and without it an interruption would lose all the progress.
		again, err := t.run(context.WithoutCancel(ctx), best.Example, judge.Fresh)
		if err != nil {
			return first
		}
		if !again.Agrees(best.Outcome) {
			t.judge.GoFresh()
			return t.shrink(ctx, first)
		}
		best = again
	}
	if limited.Err() != nil {
		t.note(i18n.M("Shrinking was stopped early; a smaller case may exist."))
	}
	if c.String() != first.Case.String() {
		t.isSteady(ctx, best)
	}
	return best
}
