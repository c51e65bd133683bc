package jury

import (
	"context"
	"fmt"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/problem"
)

// kattisRight is the exit status that Kattis's programs have for "valid" and "right".
const kattisRight = 42

// admit says why a case is not legal. A validator may say no in any way, even by a
// failed assertion, but not by running out of time or memory.
func (j *Jury) admit(ctx context.Context, c problem.Case) (reason string, err error) {
	for _, v := range j.validators {
		o, err := v.run(ctx, run.Call{Stdin: c.String()}, patient, engine.Quick)
		switch {
		case err != nil:
			return "", err
		case o.Answered() || hasExited(o) && o.Exit == kattisRight:
		case o.Ending == engine.Crashed:
			return fmt.Sprintf("%v rejects it: %s", v, said(o)), nil
		default:
			return "", fmt.Errorf("%v failed: %s\nThe case:\n%s", v, howItEnded(o), engine.Excerpt(c.String()))
		}
	}
	return "", nil
}
