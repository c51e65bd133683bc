package submission

import (
	"context"
	"slices"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/internal/run/lang"
)

const (
	casesToDecide = 6
	maxFiles      = 25
)

// decideOnFiles decides whether the program gets the files that its source names.
// One that does well without them must not: a file that exists may switch on its
// author's debugging, which no judge would see.
func (a *attempt) decideOnFiles(ctx context.Context) error {
	if len(a.program.Files) == 0 || a.Interactor != nil { // a conversation cannot be put in a file
		a.program.Files = nil
		return nil
	}
	without, err := a.sample(ctx, nil, casesToDecide)
	if err != nil {
		return err
	}
	if readsInput(without) {
		a.program.Files = nil
		return nil
	}
	with, err := a.sample(ctx, a.program.Files, casesToDecide)
	if err != nil {
		return err
	}
	with = with[:min(len(with), len(without))]
	if !slices.EqualFunc(without, with, engine.Run.Agrees) {
		for _, use := range a.program.Files {
			a.noteFile(use)
		}
	}
	return nil
}

// supplyFile adds the file whose absence made a run crash, and reports
// whether it could. No run may be under way.
func (a *attempt) supplyFile(crash engine.Run) bool {
	if crash.Verdict != engine.RE || a.Build.Strict || a.Interactor != nil || len(a.program.Files) > maxFiles {
		return false
	}
	use, _ := lang.MissingFile(crash.Stderr)
	isSupplied := slices.ContainsFunc(a.program.Files, func(f lang.FileUse) bool { return f.Name == use.Name })
	if use.Name == "" || isSupplied {
		return false
	}
	a.program.Files = append(a.program.Files, use)
	a.note(i18n.M("The program reads the file \"%s\". The case was put there, but a judge would not do that: read stdin.",
		use.Written))
	return true
}

// sample runs some easy cases with the given files, until one gets no answer.
func (a *attempt) sample(ctx context.Context, files []lang.FileUse, count int) (runs []engine.Run, err error) {
	program := *a.program
	program.Files = files
	runner := run.New(&program, a.limits())
	defer runner.Close()
	campaign := a.engine.NewCampaign(runner, nil)
	for _, tc := range a.easyCases(count) {
		r, err := campaign.Run(ctx, tc, engine.Request{Mode: engine.Fresh, Need: engine.Wanted, Effort: engine.ShortEffort})
		if engine.IsDiscarded(err) {
			continue
		} else if err != nil {
			return nil, err
		}
		runs = append(runs, r)
		if !r.Answered() {
			break
		}
	}
	return runs, nil
}

// readsInput reports whether the runs have passed with two different outputs, which no
// constant can be.
func readsInput(runs []engine.Run) bool {
	right := map[string]bool{}
	for _, r := range runs {
		if r.Verdict == engine.AC {
			right[engine.Trim(r.Output)] = true
		}
	}
	return len(right) > 1
}

func (a *attempt) noteFile(f lang.FileUse) {
	switch {
	case f.Outside:
		a.note(i18n.M("Line %d opens \"%s\", which is outside the scratch folder, so a file inside was used. "+
			"Remove that line: a judge uses stdin and stdout.",
			f.Line, f.Written))
	case f.Output:
		a.note(i18n.M("Line %d writes to the file \"%s\". A judge reads the answer from stdout only.", f.Line, f.Written))
	default:
		a.note(i18n.M("Line %d reads the file \"%s\". The case was put there, but a judge would not do that: read stdin.",
			f.Line, f.Written))
	}
}
