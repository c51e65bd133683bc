package engine

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/refute/refute/internal/atomicfile"
)

// nameBytes is how much of an input's hash names its files.
const nameBytes = 6

// Save writes an example into dir/ID as NAME.in and NAME.ans, where NAME is a hash
// of the input, and returns the path of the first.
func (p *Problem) Save(dir string, e Example) (string, error) {
	hash := keyOf(e.Case)
	name := filepath.Join(dir, p.ID, hex.EncodeToString(hash[:nameBytes]))
	if err := WriteExample(name, e); err != nil {
		return "", err
	}
	return name + ".in", nil
}

// WriteExample writes name.ans, if there is an answer, and then name.in. A reader
// never sees half a file, nor an input whose answer is still to come.
func WriteExample(name string, e Example) error {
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

// LoadSaved is [Session.Load] for the counterexamples that were saved earlier.
func (s *Session) LoadSaved(ctx context.Context) ([]Example, []*FileError, error) {
	if s.SaveDir == "" {
		return nil, nil, nil
	}
	examples, faulty, err := s.Load(ctx, filepath.Join(s.SaveDir, s.Problem.ID))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, nil
	}
	return examples, faulty, err
}

// Load is [Session.Load] for callers that run no trial.
func (p *Problem) Load(ctx context.Context, path string) ([]Example, []*FileError, error) {
	return NewSession(p, NewWorkers(1), Options{}).Load(ctx, path)
}

// Load reads a file of cases, or a tree of them, and works out their answers anew.
// A stored answer is only checked. The error is for a path that cannot be read.
func (s *Session) Load(ctx context.Context, path string) (examples []Example, faulty []*FileError, err error) {
	files, err := readCaseFiles(s.Problem.Inputs, path)
	if err != nil {
		return nil, nil, err
	}
	for _, file := range files {
		if file.invalid != nil {
			faulty = append(faulty, &FileError{Path: file.path, Err: file.invalid})
			continue
		}
		found, wrong, err := s.answerFile(ctx, file)
		if err != nil {
			return nil, nil, err
		}
		examples = append(examples, found...)
		faulty = append(faulty, wrong...)
	}
	return examples, faulty, nil
}

// answerFile answers the cases of a file, and lists the stored answers that differ.
func (s *Session) answerFile(ctx context.Context, file caseFile) (examples []Example, wrong []*FileError, err error) {
	var answers []string
	for _, entry := range file.entries {
		e := Example{Name: file.path, Case: entry.Case}
		if s.Problem.Checker == nil {
			examples = append(examples, e)
			continue
		}
		if e, err = s.Answer(ctx, e); err != nil {
			return nil, nil, err
		}
		if entry.Claim != "" && !SameTokens(entry.Claim, e.Answer) {
			place := fmt.Sprintf("%s:%d", file.path, entry.Line)
			wrong = append(wrong, wrongAnswer(file.path, place, entry.Claim, e.Answer))
		}
		examples = append(examples, e)
		answers = append(answers, e.Answer)
	}
	right := strings.Join(answers, " ")
	for _, stored := range file.answers {
		if answers != nil && !SameTokens(stored.text, right) {
			wrong = append(wrong, wrongAnswer(stored.path, stored.path, stored.text, right))
		}
	}
	return examples, wrong, nil
}

func wrongAnswer(path, place, stored, right string) *FileError {
	err := fmt.Errorf("%s: the stored answer is %.40q, but the right one is %s", place, stored, right)
	return &FileError{Path: path, WrongAnswer: true, Err: err}
}
