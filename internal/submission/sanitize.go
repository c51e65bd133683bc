package submission

import (
	"context"
	"errors"
	"path/filepath"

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

// withSanitizers runs each case under the sanitizers too, if the user asks for that or if there
// are no answers to show a fault.
func (a *attempt) withSanitizers(ctx context.Context, plain engine.Solver) (engine.Solver, error) {
	if a.Build.Sanitize && !a.canSanitize() {
		a.note(i18n.M("--sanitize works on C and C++ source only, and was ignored."))
	}
	if !a.canSanitize() || !a.Build.Sanitize && !a.lacksAnswers() {
		return plain, nil
	}
	err := a.startSanitizer(ctx)
	switch {
	case err == nil:
		return a.sanitizer.Behind(plain), nil
	case a.Build.Sanitize || ctx.Err() != nil:
		return nil, err
	}
	a.note(i18n.M("The sanitizers were not used: %v", i18n.MessageOf(err).FirstLines(2)))
	return plain, nil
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
	mayHaveOverrun := f.Verdict == engine.TLE && f.Conversation == nil
	if f.Diagnosis != nil || !a.canSanitize() || !f.Verdict.IsMistake() && !mayHaveOverrun {
		return
	}
	a.progress(i18n.M("building with sanitizers"))
	if a.sanitizer == nil && a.startSanitizer(ctx) != nil {
		return
	}
	find := a.sanitizer.Find
	if mayHaveOverrun {
		find = a.sanitizer.FindSoon
	}
	var found i18n.Message
	_ = a.engine.Workers.Do(ctx, func() (err error) {
		found, err = find(ctx, f.Case)
		if isShrunk := f.Original.Case.String() != f.Case.String(); found.IsZero() && isShrunk {
			found, err = find(ctx, f.Original.Case)
		}
		return err
	})
	if !found.IsZero() && found.String() != f.Message.String() {
		f.Clues = append(f.Clues, i18n.M("A build with AddressSanitizer and UBSan points at %v", found))
	}
}
