package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"syscall"
	"time"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/term"
	"github.com/refute/refute/internal/watch"
)

// errOutOfDate ends a run whose files have changed since it began.
var errOutOfDate = i18n.Errorf("a file has changed")

func (v *verifyFlags) isOutOfDate() bool { return errors.Is(context.Cause(v.Context()), errOutOfDate) }

// watchIfAsked runs the command once or, under --watch, after each change until it is interrupted.
func (v *verifyFlags) watchIfAsked(args []string, run func() error) error {
	if !v.watches {
		return run()
	}
	whole, asGiven := v.Context(), v.options
	cache, err := lang.OpenCache()
	if err != nil {
		return err
	}
	defer cache.Close()
	cache.Background, cache.ExpectsEdits, v.parts.cache = whole, true, cache

	files := watch.Files{Paths: v.pathsIn(args), Ignored: []string{v.saveDir, v.html, v.csv}}
	for whole.Err() == nil {
		ctx, cancel := context.WithCancelCause(whole)
		before := files.Look()
		go func() {
			files.WaitForChange(ctx, before)
			cancel(errOutOfDate)
		}()
		v.SetContext(ctx)
		v.options, v.options.First = asGiven, v.last
		err := run()
		if errors.Is(err, syscall.EPIPE) {
			cancel(nil)
			return err
		}
		v.endRun(err)
		<-ctx.Done()
		if whole.Err() == nil {
			fmt.Fprintln(os.Stderr, "\n"+styleOf(v.Command).Paint(term.Faint, "--- "+time.Now().Format(time.TimeOnly)+" ---"))
		}
	}
	return nil
}

// endRun reports what went wrong in a run, which does not end the watching.
func (v *verifyFlags) endRun(err error) {
	if v.Context().Err() != nil {
		return
	}
	if _, isReported := errors.AsType[status](err); err != nil && !isReported {
		complain(err)
	}
	fmt.Fprintln(os.Stderr, "\n"+styleOf(v.Command).T("Waiting for a file to be saved. Ctrl-C ends this."))
}

// pathsIn returns what the arguments and the flags may name. Some of it is no path, and never changes.
func (v *verifyFlags) pathsIn(args []string) []string {
	f := v.parts
	parts := []string{f.input, f.generator, f.validator, f.checker, f.interactor}
	return slices.Concat(args, parts, f.references, expanded(v.options.Tests))
}
