package engine

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"golang.org/x/sync/singleflight"

	"github.com/refute/refute/problem"
)

// A full cache takes no more: every campaign starts with the same cases, so the first
// answers are the ones that are asked for again. One campaign by itself seldom asks twice.
const (
	sharedCacheBytes = 32 << 20
	loneCacheBytes   = 1 << 20
	bytesPerEntry    = 256
)

// An answerCache asks an oracle once for each input.
type answerCache struct {
	oracle Oracle
	asking singleflight.Group

	mu      sync.Mutex
	entries map[key]cachedAnswer
	room    int // in bytes
}

type cachedAnswer struct {
	Answer
	effort Effort
	// failure, if not nil, is why there is no answer. It lacks the case, which may be large.
	failure *NoAnswerError
}

func (a *answerCache) ask(ctx context.Context, c problem.Case, effort Effort) (Answer, error) {
	input := keyOf(c)
	for {
		if known, isKnown := a.lookUp(input); isKnown && !known.mayImproveWith(effort) {
			return known.result(c)
		}
		// Campaigns that run side by side come to a case together, and then one asks for all.
		hasAsked := false
		answer, err, _ := a.asking.Do(fmt.Sprintf("%s%d", input, effort), func() (any, error) {
			hasAsked = true
			answer, err := a.oracle.Answer(ctx, c, effort)
			a.keep(input, cachedAnswer{Answer: answer, effort: effort}, err)
			return answer, err
		})
		// Another campaign's error may only mean that its time is up.
		if err == nil || hasAsked {
			return answer.(Answer), err
		}
	}
}

func (entry cachedAnswer) mayImproveWith(effort Effort) bool {
	hadTooLittleTime := entry.failure != nil && entry.failure.WasSlow() && entry.effort == ShortEffort
	return hadTooLittleTime && effort == FullEffort
}

func (entry cachedAnswer) result(c problem.Case) (Answer, error) {
	if entry.failure == nil {
		return entry.Answer, nil
	}
	failure := *entry.failure
	failure.Case = c
	return entry.Answer, &failure
}

func (a *answerCache) lookUp(input key) (cachedAnswer, bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	entry, isKnown := a.entries[input]
	return entry, isKnown
}

// keep remembers an answer, or that the oracle has none. Any other error may not come again.
func (a *answerCache) keep(input key, entry cachedAnswer, err error) {
	size := bytesPerEntry + len(entry.Text)
	if failure, hasNoAnswer := errors.AsType[*NoAnswerError](err); hasNoAnswer {
		ending := Outcome{Ending: failure.Outcome.Ending, Message: failure.Outcome.Message}
		entry.failure = &NoAnswerError{Name: failure.Name, Outcome: ending}
		size += len(ending.Message.String())
	} else if err != nil {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if size <= a.room {
		a.entries[input] = entry
		a.room -= size
	}
}
