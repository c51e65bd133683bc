package oracle

import (
	"context"
	"strconv"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/store"
	"github.com/refute/refute/problem"
)

// An Example is a case and its right answer.
type Example struct {
	Name   string // where it is from
	Case   problem.Case
	Answer int
}

func withNumber(e engine.TestCase) Example {
	return Example{Name: e.Name, Case: e.Case, Answer: game.Number(e)}
}

func withText(e Example) engine.TestCase {
	return engine.TestCase{Name: e.Name, Case: e.Case, Answer: strconv.Itoa(e.Answer), Trust: engine.Computed}
}

// Suite returns the built-in cases, the most telling first. The reference solver
// has confirmed their answers. The caller must not change them.
func (p *Problem) Suite() []Example { return p.suite() }

// Save writes a case and its answer into dir/ID as NAME.in and NAME.ans, where
// NAME is a hash of the input, and returns the path of the first. A reader never
// sees half a file, nor an input without its answer.
func (p *Problem) Save(dir string, c problem.Case, answer int) (string, error) {
	return store.Saved{Dir: dir, ID: p.ID}.Add(withText(Example{Case: c, Answer: answer}))
}

// A FileError is a stored case that is invalid, or whose stored answer is wrong.
type FileError struct {
	Path        string
	WrongAnswer bool
	Err         error
}

func (e *FileError) Error() string { return e.Err.Error() }

// Unwrap returns Err, which for an invalid case is a [*problem.Error].
func (e *FileError) Unwrap() error { return e.Err }

// Load reads a file of cases, or every NAME.in in a tree or a zip, in the order of
// their paths; where there is none it reads the .txt files that are not answers. The
// answers returned are the optimized solver's. A stored answer, in NAME.ans,
// NAME.out or the text itself, is only checked. The error is for a path that
// cannot be read at all.
func (p *Problem) Load(path string) (examples []Example, faulty []*FileError, err error) {
	session := engine.NewSession(p.game.Engine(), engine.NewWorkers(1), engine.Options{})
	loaded, err := store.Load(context.Background(), session, path)
	faulty = convert(loaded.Faulty, func(e *store.FileError) *FileError { return (*FileError)(e) })
	return convert(loaded.Cases, withNumber), faulty, err
}
