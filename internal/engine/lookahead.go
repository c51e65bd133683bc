package engine

import (
	"context"
	"sync"

	"github.com/refute/refute/problem"
)

// A lookahead keeps idle workers busy while a shrinker waits for a run. Most candidates
// pass, so it runs those that would come next if the ones under way do. A run counts only
// once the shrinker asks for it, so the result is the same with any number of workers.
type lookahead struct {
	workers *Workers
	run     func(problem.Case) (Run, error)
	// isOff leaves only the runs that are asked for.
	isOff bool

	begun   map[key]*earlyRun // and not yet asked for
	running sync.WaitGroup
	// tooLate counts the times in a row that speculating took longer than the run that it was to overlap.
	tooLate int
}

// maxTooLate is when a solver is taken to be too quick to get ahead of.
const maxTooLate = 8

type earlyRun struct {
	ended context.Context // is done once the fields below are set
	run   Run
	err   error
}

func newLookahead(workers *Workers, run func(problem.Case) (Run, error)) *lookahead {
	return &lookahead{workers: workers, run: run, begun: map[key]*earlyRun{}}
}

// result returns the run of the candidate that s is asking about.
func (l *lookahead) result(s *Shrinker, c problem.Case) (Run, error) {
	input := keyOf(c)
	if l.begun[input] == nil {
		l.begin(input, c)
	}
	asked := l.begun[input]
	if !l.isOff && l.hasIdleWorker() && asked.ended.Err() == nil {
		l.runAhead(asked.ended, s)
	}
	<-asked.ended.Done()
	delete(l.begun, input)
	return asked.run, asked.err
}

// runAhead begins the next candidates, until every worker has one or ctx is done.
func (l *lookahead) runAhead(ctx context.Context, s *Shrinker) {
	s.speculate(ctx, func(next problem.Case) (goOn bool) {
		if input := keyOf(next); l.begun[input] == nil {
			l.begin(input, next)
		}
		return l.hasIdleWorker()
	})
	if ctx.Err() == nil {
		l.tooLate = 0
	} else {
		l.tooLate++
	}
	l.isOff = l.tooLate == maxTooLate
}

func (l *lookahead) begin(input key, c problem.Case) {
	ended, end := context.WithCancel(context.Background())
	early := &earlyRun{ended: ended}
	l.begun[input] = early
	l.running.Go(func() {
		defer end()
		early.run, early.err = l.run(c)
		early.run.Case = nil // it may be large, and the shrinker has it
	})
}

// hasIdleWorker is false while another campaign has a use for the workers.
func (l *lookahead) hasIdleWorker() bool {
	underWay := 0
	for _, early := range l.begun {
		if early.ended.Err() == nil {
			underWay++
		}
	}
	othersAreWorking := int(l.workers.active.Load()) > underWay
	return underWay < l.workers.count && !othersAreWorking
}
