package submission

import (
	"context"

	"github.com/refute/refute/internal/engine"
)

// NewSolver builds a submission for a caller that only wants to run it, under the limits that it
// would be judged by. The function that it returns ends its processes.
func NewSolver(ctx context.Context, o Options, session *engine.Session, submission Submission) (engine.Solver, func(), error) {
	if submission.Err != nil {
		return nil, nil, submission.Err
	}
	s := &Session{Options: o, engine: session, outputBytes: o.Problem.Limits.OutputBytes}
	a := s.newAttempt(submission)
	solver, err := a.prepare(ctx)
	if err != nil {
		a.close()
	}
	return solver, a.close, err
}
