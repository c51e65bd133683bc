package submission

import (
	"context"
	"errors"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/internal/run/lang"
)

func (a *attempt) canSanitize() bool {
	return a.report.Command == nil && a.program.Language.IsCOrCpp()
}

func (a *attempt) startSanitizer(ctx context.Context) error {
	program, err := a.build(ctx, a.report.Path, a.buildOptions(true))
	if compile, ok := errors.AsType[*lang.CompileError](err); ok {
		return i18n.Errorf("the build with sanitizers failed: %s", compile.Message)
	} else if err != nil {
		return err
	}
	program.Files = a.program.Files
	a.sanitizer = run.NewSanitizer(a.fileName(), program, a.limits())
	return nil
}

// pointAtLine looks for undefined behaviour behind a failure that no known fault
// explains. It is a help and no verdict, so what goes wrong here is passed over.
func (a *attempt) pointAtLine(ctx context.Context, f *engine.Finding) {
	// A write past an array can also spoil a counter or a lock, so that the program never ends.
	mayHaveOverrun := f.Verdict == engine.TLE && a.Problem.IsUsers()
	if !a.canSanitize() || !f.Verdict.IsMistake() && !mayHaveOverrun {
		return
	}
	a.progress(i18n.M("building with sanitizers"))
	if a.sanitizer == nil && a.startSanitizer(ctx) != nil {
		return
	}
	if mayHaveOverrun {
		const timeToOverrun = 2 * time.Second
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, timeToOverrun)
		defer cancel()
	}
	var found i18n.Message
	_ = a.engine.Workers.Do(ctx, func() (err error) {
		found, err = a.sanitizer.Find(ctx, f.Case)
		if found.IsZero() {
			found, err = a.sanitizer.Find(ctx, f.Original.Case)
		}
		return err
	})
	if !found.IsZero() && a.withOwnName(found.String()) != a.report.Message {
		a.note(i18n.M("A build with AddressSanitizer and UBSan points at %s", found))
	}
}
