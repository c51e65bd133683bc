package diagnose

import (
	"slices"

	"github.com/refute/refute/internal/engine"
)

// An answerLog keeps what a solver has answered, so that no case is run twice.
type answerLog struct {
	solver            Asker
	cases             []engine.TestCase
	answers           map[string]string // by the text of the case
	hasFailedToAnswer bool
}

// ask is an [Asker].
func (l *answerLog) ask(cases []engine.TestCase) (answers []string, ok bool) {
	unasked := slices.DeleteFunc(slices.Clone(cases), func(tc engine.TestCase) bool {
		_, isKnown := l.answers[tc.Case.String()]
		return isKnown
	})
	if len(unasked) > 0 {
		fresh, answered := l.solver(unasked)
		if !answered {
			l.hasFailedToAnswer = true
			return nil, false
		}
		for i, tc := range unasked {
			l.answers[tc.Case.String()] = fresh[i]
		}
		l.cases = append(l.cases, unasked...)
	}
	for _, tc := range cases {
		answers = append(answers, l.answers[tc.Case.String()])
	}
	return answers, true
}

// wrong returns the cases that were answered wrongly.
func (l *answerLog) wrong() []engine.TestCase {
	return slices.DeleteFunc(slices.Clone(l.cases), func(tc engine.TestCase) bool {
		return engine.SameTokens(l.answers[tc.Case.String()], tc.Answer)
	})
}
