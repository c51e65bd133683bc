package verify

import (
	"context"
	"slices"
	"strconv"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/judge"
	"github.com/refute/refute/internal/lang"
)

// settleFiles decides whether the program gets the files that its source names.
// One that does well without them must not: a file that exists may switch on its
// author's debugging, which no judge would see.
func (t *trial) settleFiles(ctx context.Context) error {
	if len(t.program.Files) == 0 {
		return nil
	}
	bare, err := t.sample(ctx, nil, 6)
	if err != nil {
		return err
	}
	if readsInput(bare) {
		t.program.Files = nil
		return nil
	}
	with, err := t.sample(ctx, t.program.Files, len(bare))
	if err != nil {
		return err
	}
	if !slices.EqualFunc(bare, with, func(a, b run) bool { return a.Agrees(b.Outcome) }) {
		for _, use := range t.program.Files {
			t.noteFile(use)
		}
	}
	return nil
}

// supplyFile adds the file for want of which a run has crashed, and reports
// whether it could. No run may be under way.
func (t *trial) supplyFile(crashed run) bool {
	use, _ := lang.MissingFile(crashed.Stderr)
	if crashed.Verdict != judge.RE || len(t.program.Files) > 25 || use.Name == "" || t.Build.Strict || slices.ContainsFunc(t.program.Files, func(f lang.FileUse) bool { return f.Name == use.Name }) {
		return false
	}
	t.program.Files = append(t.program.Files, use)
	t.note(i18n.M("The program reads the file \"%s\". The case was put there, but a judge would not do that: read stdin.", use.Written))
	return true
}

// sample runs the first cases of the suite with the given files, until one gets no answer.
func (t *trial) sample(ctx context.Context, files []lang.FileUse, count int) (runs []run, err error) {
	program := *t.program
	program.Files = files
	j := judge.New(&program, t.limits(), t.machine)
	defer j.Close()
	for _, e := range t.Problem.Suite()[:count] {
		o, err := j.Run(ctx, e.Case.String(), strconv.Itoa(e.Answer), judge.Fresh)
		if runs = append(runs, run{e, o}); err != nil || !o.Answered() {
			return runs, err
		}
	}
	return runs, nil
}

// readsInput reports whether the runs have two different right answers, which no
// constant can be.
func readsInput(runs []run) bool {
	right := map[int]bool{}
	for _, r := range runs {
		if r.Verdict == judge.AC {
			right[r.Answer] = true
		}
	}
	return len(right) > 1
}

func (t *trial) noteFile(f lang.FileUse) {
	switch {
	case f.Outside:
		t.note(i18n.M("Line %d opens \"%s\", which is outside the scratch folder, so a file inside was used. Remove that line: a judge uses stdin and stdout.", f.Line, f.Written))
	case f.Output:
		t.note(i18n.M("Line %d writes to the file \"%s\". A judge reads the answer from stdout only.", f.Line, f.Written))
	default:
		t.note(i18n.M("Line %d reads the file \"%s\". The case was put there, but a judge would not do that: read stdin.", f.Line, f.Written))
	}
}
