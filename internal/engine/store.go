package engine

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/refute/refute/internal/atomicfile"
	"github.com/refute/refute/internal/i18n"
)

// nameBytes is how much of an input's hash names its files.
const nameBytes = 6

// Save writes an example into dir/ID as NAME.in and NAME.ans, where NAME is a hash
// of the input, and returns the path of the first.
func (p *Problem) Save(dir string, e TestCase) (string, error) {
	hash := keyOf(e.Case)
	name := filepath.Join(dir, p.ID, hex.EncodeToString(hash[:nameBytes]))
	if err := WriteTestCase(name, e); err != nil {
		return "", err
	}
	return name + ".in", nil
}

// WriteTestCase writes name.ans, if there is an answer, and then name.in. A reader
// never sees half a file, nor an input whose answer is still to come.
func WriteTestCase(name string, e TestCase) error {
	if e.Trust != Unanswered {
		if err := atomicfile.Write(name+".ans", []byte(e.Answer+"\n")); err != nil {
			return err
		}
	}
	return atomicfile.Write(name+".in", []byte(e.Case.String()))
}

// A FileError is a stored case that is invalid, or whose stored answer is wrong.
type FileError struct {
	Path        string
	WrongAnswer bool
	Err         error
}

func (e *FileError) Error() string { return e.Err.Error() }

func (e *FileError) Unwrap() error { return e.Err }

// LoadSaved is [Session.Load] for the counterexamples that were saved earlier. A
// user's reference and description may have changed since, so their answers are not
// read, and cases that are no longer valid are faulty.
func (s *Session) LoadSaved(ctx context.Context) (examples []TestCase, faulty []*FileError, err error) {
	if s.SaveDir == "" {
		return nil, nil, nil
	}
	files, _, err := readCaseFiles(ctx, s.Problem.Inputs, filepath.Join(s.SaveDir, s.Problem.ID))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, nil
	} else if err != nil {
		return nil, nil, err
	}
	for i := range files {
		file := &files[i]
		if s.Problem.IsUsers() {
			file.answers, file.isPresumed = nil, true
		}
		for _, entry := range file.entries {
			file.invalid = cmp.Or(file.invalid, entry.Case.Validate())
		}
	}
	return s.load(ctx, files)
}

// Load is [Session.Load] for callers that run no trial.
func (p *Problem) Load(ctx context.Context, path string) ([]TestCase, []*FileError, error) {
	return NewSession(p, NewWorkers(1), Options{}).Load(ctx, path)
}

// Load reads a file of cases, or a tree or a zip of them. A stored answer is checked. The error
// is for a path that cannot be read, or a user's reference that contradicts an answer.
func (s *Session) Load(ctx context.Context, path string) (examples []TestCase, faulty []*FileError, err error) {
	files, passedOver, err := readCaseFiles(ctx, s.Problem.Inputs, path)
	if err != nil {
		return nil, nil, err
	}
	s.PassedOver = append(s.PassedOver, passedOver...)
	return s.load(ctx, files)
}

func (s *Session) load(ctx context.Context, files []caseFile) (examples []TestCase, faulty []*FileError, err error) {
	for _, file := range files {
		var found []TestCase
		var wrong []*FileError
		switch {
		case file.invalid != nil:
			wrong = []*FileError{{Path: file.path, Err: file.invalid}}
		case s.Problem.IsUsers():
			found, err = s.checkReference(ctx, file)
		default:
			found, wrong, err = s.checkAnswers(ctx, file)
		}
		if _, isIllegal := errors.AsType[*RejectedError](err); isIllegal {
			wrong = []*FileError{{Path: file.path, Err: i18n.Errorf("%s: %w", file.path, err)}}
		} else if err != nil {
			return nil, nil, err
		}
		examples, faulty = append(examples, found...), append(faulty, wrong...)
	}
	return examples, faulty, nil
}

// checkAnswers is for a problem whose own solvers are beyond doubt: it answers the
// cases of a file, and lists the stored answers that differ.
func (s *Session) checkAnswers(ctx context.Context, file caseFile) (examples []TestCase, wrong []*FileError, err error) {
	var answers []string
	for _, entry := range file.entries {
		e, _, err := s.answer(ctx, TestCase{Name: file.path, Case: entry.Case, IsGiven: true})
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return nil, nil, err
		}
		if entry.Claim != "" && !SameTokens(entry.Claim, e.Answer) {
			place := fmt.Sprintf("%s:%d", file.path, entry.Line)
			wrong = append(wrong, wrongAnswer(file.path, place, entry.Claim, e.Answer))
		}
		examples, answers = append(examples, e), append(answers, e.Answer)
	}
	right := strings.Join(answers, " ")
	for _, stored := range file.answers {
		if !SameTokens(stored.text, right) {
			wrong = append(wrong, wrongAnswer(stored.path, stored.path, stored.text, right))
		}
	}
	return examples, wrong, nil
}

func wrongAnswer(path, place, stored, right string) *FileError {
	stored = strings.Join(strings.Fields(stored), " ")
	err := i18n.Errorf("%s: the stored answer is %.40q, but the right one is %s", place, stored, right)
	return &FileError{Path: path, WrongAnswer: true, Err: err}
}

// checkReference is for a user's reference: a stored answer tests it, and serves where
// it is too slow or too small for the case.
func (s *Session) checkReference(ctx context.Context, file caseFile) (examples []TestCase, err error) {
	for _, entry := range file.entries {
		given := TestCase{Name: file.path, Case: entry.Case, IsGiven: true, IsPresumed: file.isPresumed, Need: Wanted}
		e, err := s.Admit(ctx, given)
		if err != nil {
			return nil, err
		}
		if len(file.answers) > 0 && len(file.entries) == 1 && s.Problem.Checker != nil {
			stored := file.answers[0]
			if !file.sparesReference {
				err = s.testReference(ctx, e, stored)
			}
			if err != nil {
				return nil, err
			}
			e.Answer, e.Trust = stored.text, Stated
		}
		examples = append(examples, e)
	}
	return examples, nil
}

func (s *Session) testReference(ctx context.Context, e TestCase, stored answerFile) error {
	e.Hurry = true
	e, _, err := s.answer(ctx, e)
	if _, hasNone := errors.AsType[*NoAnswerError](err); hasNone {
		return nil
	} else if err != nil {
		return err
	}
	reason, err := s.Problem.Checker(ctx, e.Case, stored.text, e.Answer)
	if err == nil && reason != "" {
		err = i18n.Errorf("the reference %s contradicts %s: %s", s.Problem.ReferenceName, stored.path, reason)
	}
	return err
}
