package main

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"

	"github.com/refute/refute/internal/atomicfile"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/show/page"
	"github.com/refute/refute/internal/show/report"
	"github.com/refute/refute/internal/submission"
)

// run verifies the submissions among the arguments.
func (v *verifyFlags) run(p *openedProblem, args []string) (err error) {
	v.problem = p
	if err := v.checkFlags(p); err != nil {
		return err
	}
	if v.found, v.isClass, err = v.submissions(args); err != nil {
		return err
	}
	if v.class != nil {
		defer v.class.Close()
	}
	o := &v.options
	if o.Cache, err = p.cache(); err != nil {
		return err
	}
	p.progress.total = len(v.found)
	o.Problem, o.LoadTests, o.ProblemNotes, o.Interactor = p.Engine(), p.LoadTests, p.Notes, p.Interactor()
	o.Saved, o.Limitations, o.KnowsLayout = p.savedUnder(v.saveDir), p.Limitations(), p.KnowsLayout()
	o.MaxSlowShrink, o.AnswerIsOneNumber = p.maxSlowShrink, p.answerIsOneNumber
	o.HidesEdits = v.fix == fixLine
	if v.fix == fixOff || v.fix == "" && len(v.found) > 1 {
		o.FixBudget = 0
	}
	if isScoredClass := v.isClass && o.ScoresAll; isScoredClass && p.own != nil && o.Tests == nil && o.Budget > 0 && o.Count != 0 {
		o.MoreToScore = v.testsToScore
	}
	o.Progress, o.Suggest = p.progress.show, v.suggest

	ctx, cancel := context.WithCancel(v.Context())
	var ahead sync.WaitGroup
	defer ahead.Wait()
	defer cancel()
	buildAhead := func(sanitize bool) {
		if o.Jobs > 1 && p.HasPrograms() {
			ahead.Go(func() { submission.BuildAhead(ctx, o.Cache, v.found[0], o.Build, sanitize) })
		}
	}
	buildAhead(false)
	if err := p.Build(); err != nil {
		warn(p.Notes()...)
		return err
	}
	buildAhead(true) // it may not be needed, so the problem's programs have gone first
	return v.judge()
}

// judge verifies the submissions and reports on them.
func (v *verifyFlags) judge() error {
	p := v.problem
	stories, _ := p.anyProblem.(game.Storyteller) // without it, a report has no story
	w := &report.Writer{
		Style: styleOf(v.Command), Problem: p.Engine(), HasPublicID: p.hasPublicID, Stories: stories,
		Seed: v.options.Seed, Repeat: v.repeat, PassedOver: v.passedOver,
	}
	var head string // of the report, if that has been printed early
	var headErr error
	if !v.json && !v.isClass {
		v.options.BeforeFixing = func(r *submission.Report) {
			head, v.last = w.Head(r), r.Counterexample.Case
			p.progress.line.Clear(func() { headErr = emit(head) })
		}
	}
	reports, err := v.verifyAll(w)
	if v.isOutOfDate() {
		return nil
	}
	if len(reports) == 1 && reports[0].Counterexample != nil {
		v.last = reports[0].Counterexample.Case
	}
	if reports == nil {
		warn(p.Notes()...)
		return err
	}
	if !v.json {
		err = cmp.Or(headErr, emit(strings.TrimPrefix(textOf(w, reports, v.isClass), head)))
	}
	if !v.isClass && reports[0].Err != nil {
		if hasNothingToShow(reports[0]) && !v.json {
			warn(reports[0].Notes...)
		}
		complain(reports[0].Err)
	}
	if v.csv != "" {
		err = errors.Join(err, atomicfile.Write(v.csv, []byte(w.CSV(reports))))
	}
	if v.html != "" {
		pg := page.New(p.Engine(), stories, w.Locale)
		pg.Title = p.title()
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
		v.problem.progress.finishOne(func() {
			if v.json && !v.isOutOfDate() {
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
	if hasNothingToShow(reports[0]) {
		return ""
	}
	return w.Text(reports[0])
}

func hasNothingToShow(r *submission.Report) bool {
	return r.Err != nil && r.Cases == 0 && r.Message.IsZero()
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
