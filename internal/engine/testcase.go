package engine

import "github.com/refute/refute/problem"

// A TestCase is an input, and its answer if that is known.
type TestCase struct {
	Name     string // such as the path of its file
	Case     problem.Case
	Origin   Origin
	Validity Validity
	// Group, if not nil, tells the problem's checker and validators which settings hold for the
	// case. The cases that are made from it have the same.
	Group any

	// Answer has no white space at its end.
	Answer string
	Trust  Trust
	// answerText, if it is not "", is the answer as it was printed or stored.
	answerText string
	// unanswered, if not nil, is why a case that wanted an answer is run without.
	unanswered *NoAnswerError
}

// WithAnswer returns the case with an answer, whose exact text it keeps.
func (tc TestCase) WithAnswer(text string, trust Trust) TestCase {
	tc.Answer, tc.answerText, tc.Trust = TrimEnd(text), text, trust
	return tc
}

// AnswerText returns the answer with the white space that it had at its end.
func (tc TestCase) AnswerText() string {
	if tc.answerText == "" && tc.Answer != "" {
		return tc.Answer + "\n"
	}
	return tc.answerText
}

// HasAnswer reports whether the right answer is known. It may be the empty text.
func (tc TestCase) HasAnswer() bool { return tc.Trust != Unanswered }

// An Origin is where a case comes from.
type Origin int

const (
	// Generated cases are made by refute, also while it shrinks.
	Generated Origin = iota
	// Given cases are the user's: files that were named, or a generator's output.
	Given
	// Saved cases are the counterexamples of earlier runs. They count as legal only as far as
	// today's description and validators can tell.
	Saved
	// SavedGiven cases are counterexamples that were the user's own cases of this very problem.
	SavedGiven
	// Packaged cases are the tests in a problem's folder.
	Packaged
	// Suite cases are built in, and most of them may run warm.
	Suite
	// SlowSuite cases are built in too, and take a usual solver long. They always run fresh.
	SlowSuite
)

// IsFromOutside reports whether somebody other than refute vouches for the case.
func (o Origin) IsFromOutside() bool { return o == Given || o == SavedGiven || o == Packaged }

// IsSaved reports whether the case is a counterexample of an earlier run.
func (o Origin) IsSaved() bool { return o == Saved || o == SavedGiven }

// A Validity is what is known of whether a case is a legal input.
type Validity int

const (
	// Unchecked cases are validated before they run.
	Unchecked Validity = iota
	// Presumed cases are validated only if a solver fails them.
	Presumed
	// Valid cases need no more validation.
	Valid
)

// Trust says where an answer is from.
type Trust int

// The degrees of trust.
const (
	Unanswered Trust = iota
	Computed         // by the oracle
	Confirmed        // by the oracle, which has checked it again
	Stated           // in a file, and the oracle does not contradict it
)

// A Request says how to run a case. Its zero value is a quick run that needs an answer.
type Request struct {
	Mode   Mode
	Need   Need
	Effort Effort
}

// A Need says how much a run depends on the right answer. A run without one fails only by
// how it ends.
type Need int

const (
	// Required discards a case that the oracle does not answer.
	Required Need = iota
	// Wanted runs such a case without an answer.
	Wanted
	// Needless does not ask the oracle.
	Needless
)
