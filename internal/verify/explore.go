package verify

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"math"
	"sync"
	"time"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/judge"
	"github.com/refute/refute/oracle"
)

// explore runs the stored cases, then generated ones, and returns the confirmed
// failure with the lowest number. Each sweep stops at a suspect; the next goes on
// behind it if it was a false alarm.
func (t *trial) explore(ctx context.Context) (*run, error) {
	var (
		seen     = map[uint64]bool{}
		deadline time.Time
		end      = math.MaxInt
	)
	if t.Count >= 0 || t.Budget == 0 {
		end = len(t.stored) + min(max(t.Count, 0), math.MaxInt-len(t.stored))
	}
	for next := 0; next < end; {
		// The first case runs by itself, so a program that hangs is timed only once.
		s := &sweep{trial: t, next: next, counted: next, end: end, seen: seen, pending: map[int]uint64{}}
		switch {
		case next == 0:
			s.end = 1
		case next < len(t.stored):
			s.end = len(t.stored)
		case t.Count < 0:
			if deadline.IsZero() {
				deadline = time.Now().Add(t.Budget)
			}
			s.deadline = deadline
		}
		t.inParallel(func() { s.work(ctx) })
		switch {
		case s.suspect != nil && next == 0 && t.supplyFile(*s.suspect):
			continue
		case s.suspect != nil:
			if failed, err := t.confirm(ctx, *s.suspect); failed != nil || err != nil {
				return failed, err
			}
		case s.err != nil || !s.deadline.IsZero():
			return nil, s.err
		}
		next = s.end
	}
	return nil, nil
}

func (t *trial) inParallel(work func()) {
	var workers sync.WaitGroup
	for range t.Jobs {
		workers.Go(work)
	}
	workers.Wait()
}

// A sweep runs the cases numbered next to end, in parallel. The trial's lock guards it.
type sweep struct {
	*trial
	next, end int
	deadline  time.Time
	suspect   *run // case end-1
	err       error

	// Inputs are counted in order, so that the count does not depend on the jobs.
	counted int
	pending map[int]uint64
	seen    map[uint64]bool
}

var hashSeed = maphash.MakeSeed()

func (s *sweep) work(ctx context.Context) {
	for {
		s.mu.Lock()
		i := s.next
		s.next++
		over := i >= s.end || s.err != nil || !s.deadline.IsZero() && time.Now().After(s.deadline)
		s.mu.Unlock()
		if over {
			return
		}
		r, err := s.runCase(ctx, i)
		s.record(i, r, err)
	}
}

func (s *sweep) runCase(ctx context.Context, i int) (run, error) {
	if i < len(s.stored) {
		return s.run(ctx, s.stored[i], judge.Fresh)
	}
	i -= len(s.stored)
	c, err := s.Problem.Generate(oracle.Request{Seed: s.Seed}, i)
	if err != nil {
		return run{}, err
	}
	return s.run(ctx, oracle.Example{Name: fmt.Sprint("generated/", i+1), Case: c, Answer: s.Problem.Solve(c)}, judge.Quick)
}

func (s *sweep) record(i int, r run, err error) {
	var input string
	if err == nil {
		input = r.Case.String()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case i >= s.end:
		return
	case err != nil:
		s.err = errors.Join(s.err, err)
		return
	case r.Verdict != judge.AC:
		s.suspect, s.end = &r, i+1
	default:
		s.keepExtremes(r)
	}
	if i < len(s.stored) && r.Answered() {
		s.known[input] = r.Outcome
	}
	for s.pending[i] = maphash.String(hashSeed, input); s.counted < s.end; s.counted++ {
		hash, done := s.pending[s.counted]
		if !done {
			break
		}
		s.seen[hash] = true
		delete(s.pending, s.counted)
	}
	s.report.Cases = len(s.seen)
	s.progress(i18n.M("%d cases", len(s.seen)))
}

func (t *trial) keepExtremes(r run) {
	slowest := &t.slowest[1]
	if r.Fresh {
		slowest = &t.slowest[0]
	}
	if slowest.Case == nil || r.CPU > slowest.CPU {
		*slowest = r
	}
	t.report.MemoryKB = max(t.report.MemoryKB, r.MemoryKB)
}

// confirm returns nil if a failure came from a warm runner or a busy machine, and
// not from the program.
func (t *trial) confirm(ctx context.Context, suspect run) (*run, error) {
	mode := judge.Fresh
	switch {
	case overLimit(suspect.Verdict) && !suspect.Alone:
		mode = judge.Alone
	case suspect.Fresh:
		return &suspect, nil
	}
	again, err := t.run(ctx, suspect.Example, mode)
	if err != nil {
		return nil, err
	}
	if !suspect.Fresh && !again.Agrees(suspect.Outcome) {
		t.judge.GoFresh()
		if again.Verdict == judge.AC {
			return t.chase(ctx, suspect, again)
		}
	}
	if again.Verdict != judge.AC {
		return t.confirm(ctx, again)
	}
	t.keepExtremes(again)
	return nil, nil
}

// chase repeats a case that a warm run failed and a fresh one passed. Either the
// warm runner is at fault, or the program does not always do the same.
func (t *trial) chase(ctx context.Context, warm, fresh run) (*run, error) {
	for i, spent := 0, time.Duration(0); i < 60 && spent < 3*time.Second; i++ {
		again, err := t.run(ctx, warm.Example, judge.Fresh)
		if err != nil {
			return nil, err
		}
		if again.Verdict == judge.WA || again.Verdict == judge.RE {
			t.noteUnsteady(again, fresh)
			return &again, nil
		}
		spent += again.CPU
	}
	t.note(i18n.M("One run in a reused process failed on %s, and no fresh process did. If the program uses randomness or the clock, it may be wrong now and then.", warm.Name))
	return nil, nil
}

func overLimit(v judge.Verdict) bool { return v == judge.TLE || v == judge.MLE }
