package submission

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/internal/run/lang"
)

func (a *attempt) canSanitize() bool {
	return a.report.Command == nil && a.program.Language.IsCOrCpp()
}

// fileName is the source's path, or only its name if it was unpacked for a student.
func (a *attempt) fileName() string {
	if a.report.Submission.Name != "" {
		return filepath.Base(a.report.Path)
	}
	return a.report.Path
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

// findUndefinedBehaviour is the analyzer that runs a C or C++ program under the sanitizers, on a
// failure that no known fault explains.
func (a *attempt) findUndefinedBehaviour(ctx context.Context, f *engine.Finding, _ engine.Runner) {
	// A write past an array can also spoil a counter or a lock, so that the program never ends.
	mayHaveOverrun := f.Verdict == engine.TLE
	if f.Diagnosis != nil || !a.canSanitize() || !f.Verdict.IsMistake() && !mayHaveOverrun {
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
	if !found.IsZero() && found.String() != f.Message.String() {
		f.Clues = append(f.Clues, i18n.M("A build with AddressSanitizer and UBSan points at %v", found))
	}
}
