package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/refute/refute/internal/testset"
	"github.com/refute/refute/problem"
)

// referenceTests is how many of a problem's tests try its reference, the shortest first.
const referenceTests = 8

// LoadTests is [Session.Load] for the problem's own tests. The shortest come first, so
// the first that a solver fails is the best to start from.
func (s *Session) LoadTests(ctx context.Context) (examples []TestCase, faulty []*FileError, err error) {
	var files []caseFile
	for _, test := range s.Problem.Tests {
		file := caseFile{path: test.Name, isPresumed: true}
		file.entries, err = s.readTest(ctx, test)
		if _, inText := errors.AsType[*problem.Error](err); inText || IsLost(err) {
			faulty = append(faulty, &FileError{Path: test.Name, Err: err})
			continue
		}
		if err == nil && test.AnswerPath != "" {
			file.answers = []answerFile{{path: test.AnswerPath}}
			file.answers[0].text, err = readAnswers(ctx, testset.OnDisk(test.AnswerPath))
		}
		if err != nil {
			return nil, nil, err
		}
		files = append(files, file)
	}
	length := func(f caseFile) int { return len(f.entries[0].Case.String()) }
	slices.SortStableFunc(files, func(a, b caseFile) int { return cmp.Compare(length(a), length(b)) })
	for i := referenceTests; i < len(files); i++ {
		files[i].sparesReference = true
	}
	examples, wrong, err := s.load(ctx, files)
	return examples, append(faulty, wrong...), err
}

func (s *Session) readTest(ctx context.Context, test Test) (entries []Entry, err error) {
	if test.Text == nil {
		return readEntries(ctx, s.Problem.Inputs, testset.OnDisk(test.Name))
	}
	text, err := test.Text(ctx)
	if err != nil {
		return nil, err
	}
	return entriesOf(s.Problem.Inputs, test.Name, strings.NewReader(text))
}
