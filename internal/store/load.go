// Package store loads tests, checks their stored answers against the problem's oracle, and
// saves counterexamples. Package testset finds the files.
package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/testset"
	"github.com/refute/refute/problem"
)

// Loaded is what some files gave.
type Loaded struct {
	Cases  []engine.TestCase
	Faulty []*FileError
	// PassedOver are the files that are neither cases nor answers.
	PassedOver []string
}

// A FileError is a stored case that is invalid, or whose stored answer is wrong.
type FileError struct {
	Path        string
	WrongAnswer bool
	Err         error
}

func (e *FileError) Error() string { return e.Err.Error() }

func (e *FileError) Unwrap() error { return e.Err }

// Load reads a file of cases that the user has named, or a tree or a zip of them. The error is
// for a path that cannot be read, or for a reference that contradicts a stored answer.
func Load(ctx context.Context, s *engine.Session, path string) (Loaded, error) {
	return loader{Session: s, origin: engine.Given}.loadPath(ctx, path)
}

// LoadPackaged reads the tests of a problem's folder. The shortest come first, so the first
// that a solver fails is the best to start from.
func LoadPackaged(ctx context.Context, s *engine.Session, tests []Test) (Loaded, error) {
	return loader{Session: s, origin: engine.Packaged}.load(ctx, tests)
}

// A loader loads tests of one origin.
type loader struct {
	*engine.Session
	origin engine.Origin
	saved  Saved // if that is the origin
}

func (l loader) loadPath(ctx context.Context, path string) (Loaded, error) {
	set, err := testset.Find(path)
	if err != nil {
		return Loaded{}, err
	}
	defer set.Close()
	var tests []Test
	for _, c := range set.Cases {
		if _, isAnothers := l.originOf(c.Path); !isAnothers {
			tests = append(tests, Test{Name: c.Path, Open: c.Open, Answers: c.Answers})
		}
	}
	loaded, err := l.load(ctx, tests)
	loaded.PassedOver = append(set.PassedOver, loaded.PassedOver...)
	return loaded, err
}

func (l loader) originOf(path string) (origin engine.Origin, isAnothers bool) {
	if l.origin == engine.Saved {
		return l.saved.originOf(path)
	}
	return l.origin, false
}

// packagedChecks is how many of a folder's tests the reference is checked on, the shortest first.
const packagedChecks = 8

func (l loader) load(ctx context.Context, tests []Test) (loaded Loaded, err error) {
	var all []readTest
	for _, test := range tests {
		t, err := l.read(ctx, test)
		if _, isInText := errors.AsType[*problem.Error](err); isInText || engine.IsDiscarded(err) {
			t.fault = err
		} else if err != nil {
			return Loaded{}, cmp.Or(ctx.Err(), err)
		}
		if isNoTestOfTheFolder := l.origin == engine.Packaged && t.isSaved(); !isNoTestOfTheFolder {
			all = append(all, t)
		}
	}
	if l.origin == engine.Packaged {
		slices.SortStableFunc(all, func(a, b readTest) int { return a.length() - b.length() })
	}
	for _, t := range all {
		switch {
		case t.fault != nil:
			loaded.Faulty = append(loaded.Faulty, &FileError{Path: t.Name, Err: t.fault})
		case l.Problem.Oracle.Kind() == engine.Exact:
			err = l.addAndCheckAnswers(ctx, t, &loaded)
		default:
			checksOracle := l.origin != engine.Packaged || len(loaded.Cases) < packagedChecks
			err = l.addAndTakeAnswer(ctx, t, checksOracle, &loaded)
		}
		if err != nil {
			return Loaded{}, cmp.Or(ctx.Err(), err)
		}
	}
	return loaded, nil
}

// read also validates the cases, as far as their origin calls for it. A validator is a program
// that may take long to build, so only the cases that the user has named are put to it now.
func (l loader) read(ctx context.Context, test Test) (readTest, error) {
	t, err := read(ctx, l.Problem.Inputs, test)
	t.origin, _ = l.originOf(test.Name)
	for i := 0; i < len(t.cases) && err == nil; i++ {
		switch c := t.cases[i].Case; l.origin {
		case engine.Saved:
			err = c.Validate() // the description may have changed since
		case engine.Given:
			err = l.Problem.Inputs.Validate(ctx, engine.TestCase{Case: c})
		}
		if _, isIllegal := errors.AsType[*engine.ValidationError](err); isIllegal {
			err = i18n.Errorf("%s: %w", test.Name, err)
		}
	}
	return t, err
}

func (l loader) testCase(t readTest, c readCase) engine.TestCase {
	tc := engine.TestCase{Name: t.Name, Case: c.Case, Origin: t.origin, Group: t.Group, Validity: engine.Presumed}
	if l.origin == engine.Given {
		tc.Validity = engine.Valid
	}
	return tc
}

// addAndCheckAnswers is for an exact oracle. It answers the cases, and a stored answer that
// differs is a fault of its file.
func (l loader) addAndCheckAnswers(ctx context.Context, t readTest, loaded *Loaded) error {
	noteWrong := func(path, place, stored, right string) {
		oneLine := strings.Join(strings.Fields(stored), " ")
		err := i18n.Errorf("%s: the stored answer is %.40q, but the right one is %s", place, oneLine, right)
		loaded.Faulty = append(loaded.Faulty, &FileError{Path: path, WrongAnswer: true, Err: err})
	}
	var answers []string
	for _, c := range t.cases {
		tc, _, err := l.Prepare(ctx, l.testCase(t, c), engine.Request{})
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return err
		}
		if c.claim != "" && !engine.SameTokens(c.claim, tc.Answer) {
			noteWrong(t.Name, fmt.Sprintf("%s:%d", t.Name, c.line), c.claim, tc.Answer)
		}
		loaded.Cases = append(loaded.Cases, tc)
		answers = append(answers, tc.Answer)
	}
	right := strings.Join(answers, " ")
	for _, file := range t.Answers {
		stored, err := readAnswer(ctx, file)
		if err != nil {
			return err
		}
		if !engine.SameTokens(stored, right) {
			noteWrong(file.Path, file.Path, stored, right)
		}
	}
	return nil
}

// addAndTakeAnswer is for an oracle that may be wrong or slow. A stored answer tests the oracle,
// and then serves in its place. A saved answer does not, since it came from that same oracle.
func (l loader) addAndTakeAnswer(ctx context.Context, t readTest, checksOracle bool, loaded *Loaded) (err error) {
	hasAnswer := len(t.Answers) > 0 && len(t.cases) == 1 && l.origin != engine.Saved && !t.isSaved()
	for i, file := range t.Answers {
		if isUsed := hasAnswer && i == 0; !isUsed && l.origin == engine.Given && !t.isSaved() {
			loaded.PassedOver = append(loaded.PassedOver, file.Path)
		}
	}
	for _, c := range t.cases {
		tc := l.testCase(t, c)
		if hasAnswer {
			var text string
			text, err = readAnswer(ctx, t.Answers[0])
			tc = tc.WithAnswer(text, engine.Stated)
		}
		if hasAnswer && checksOracle && err == nil {
			err = l.checkOracle(ctx, tc, t.Answers[0].Path)
		}
		if err != nil {
			return err
		}
		loaded.Cases = append(loaded.Cases, tc)
	}
	return nil
}

// checkOracle returns an error if the oracle contradicts the stated answer of a case.
func (l loader) checkOracle(ctx context.Context, stated engine.TestCase, answerPath string) error {
	if !l.Problem.Oracle.Kind().HasAnswers() {
		return nil
	}
	answer, err := l.Answer(ctx, stated, engine.ShortEffort)
	if _, hasNoAnswer := errors.AsType[*engine.NoAnswerError](err); hasNoAnswer {
		return nil
	} else if err != nil {
		return err
	}
	mismatch, err := l.Problem.Checker(ctx, stated, answer.Text)
	if mismatch != nil {
		return i18n.Errorf("the reference %s contradicts %s: %v", answer.By, answerPath, mismatch.Reason)
	}
	return err
}
