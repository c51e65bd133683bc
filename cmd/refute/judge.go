package main

import (
	"context"
	"errors"
	"sync"

	"github.com/refute/refute/internal/atomicfile"
	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/show/page"
	"github.com/refute/refute/internal/show/report"
	"github.com/refute/refute/internal/submission"
)

// start checks the flags, and finds the submissions. What it returns must be called in the end.
func (v *verifyFlags) start(p *engine.Problem, args []string) (end func(), err error) {
	if err := v.settle(p); err != nil {
		return nil, err
	}
	if v.found, v.isClass, err = v.submissions(args); err != nil {
		return nil, err
	}
	v.progress = newProgress(styleOf(v.Command), len(v.found))
	v.options.Progress = v.progress.show
	v.options.Suggest = v.suggest
	closeClass := func() {
		if v.class != nil {
			v.class.Close()
		}
	}
	if v.options.Cache, err = lang.OpenCache(); err != nil {
		closeClass()
		return nil, err
	}
	return func() {
		v.progress.line.Clear(v.options.Cache.Close)
		closeClass()
	}, nil
}

func (v *verifyFlags) runBuiltIn(p game.Game, args []string) error {
	end, err := v.start(p.Engine(), args)
	if err != nil {
		return err
	}
	defer end()
	return v.judge(p)
}

func (v *verifyFlags) runOwn(spec custom.Spec, args []string) error {
	end, err := v.start(spec.Problem(), args)
	if err != nil {
		return err
	}
	defer end()
	o := &v.options
	if !v.Flags().Changed("budget") {
		o.Budget = ownBudget
	}

	ctx, cancel := context.WithCancel(v.Context())
	var ahead sync.WaitGroup
	defer ahead.Wait()
	defer cancel()
	if o.Jobs > 1 {
		ahead.Go(func() { submission.BuildAhead(ctx, o.Cache, v.found[0], o.Build) })
	}
	j, err := custom.Open(ctx, spec, custom.Options{Cache: o.Cache, Jobs: o.Jobs, Progress: o.Progress})
	if err != nil {
		return err
	}
	defer j.Close()
	if err := j.PrepareToJudge(); err != nil {
		return err
	}
	o.Problem, o.ProblemNotes = j.Problem, j.Notes
	if cannotGenerate := o.Problem.NewGuide == nil; cannotGenerate {
		o.Count = 0
	}
	return v.judge(nil)
}

// judge verifies the submissions and reports on them. The game may be nil.
func (v *verifyFlags) judge(g game.Game) error {
	p := v.options.Problem
	w := &report.Writer{
		Style: styleOf(v.Command), Problem: p, Game: g,
		Seed: v.options.Seed, Repeat: v.repeat, PassedOver: v.passedOver,
	}
	reports, err := v.verifyAll(w)
	if reports == nil {
		return err
	}
	if !v.json {
		err = emit(textOf(w, reports, v.isClass))
	}
	if !v.isClass && reports[0].Err != nil {
		complain(reports[0].Err)
	}
	if v.csv != "" {
		err = errors.Join(err, atomicfile.Write(v.csv, []byte(w.CSV(reports))))
	}
	if v.html != "" {
		pg := page.New(p, g, w.Locale)
		pg.AddReports(reports)
		err = errors.Join(err, pg.Write(v.html))
	}
	if err != nil {
		return err
	}
	return statusOf(reports).orNil()
}

// verifyAll shows its progress, and prints each report at once if JSON is wanted.
func (v *verifyFlags) verifyAll(w *report.Writer) (reports []*submission.Report, err error) {
	session, err := submission.NewSession(v.Context(), v.options)
	if err != nil {
		return nil, err
	}
	session.VerifyAll(v.Context(), v.found, func(r *submission.Report) {
		reports = append(reports, r)
		v.progress.finishOne(func() {
			if v.json {
				err = errors.Join(err, emit(w.JSON(r)))
			}
		})
	})
	return reports, err
}

func textOf(w *report.Writer, reports []*submission.Report, class bool) string {
	if class {
		return w.Table(reports)
	}
	r := reports[0]
	if neverRan := r.Err != nil && r.Cases == 0; neverRan {
		return ""
	}
	return w.Text(r)
}

func statusOf(reports []*submission.Report) (worst status) {
	for _, r := range reports {
		if r.Err != nil {
			return unable
		} else if r.Verdict != engine.AC {
			worst = atFault
		}
	}
	return worst
}
