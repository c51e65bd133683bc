// Package mutant builds and runs edited copies of a program. The search for an edit tries them
// on a wrong program, and the choice of tests tries them on a right one.
package mutant

import (
	"context"
	"slices"
	"time"

	"github.com/refute/refute/internal/edit"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/internal/run/lang"
)

// A Subject is a program, and how it was built and is run.
type Subject struct {
	Cache   *lang.Cache
	Program *lang.Program
	Build   lang.Options
	Limits  run.Limits
}

// CanBeEdited reports whether a program has a source in a language whose edits are known.
func CanBeEdited(p *lang.Program) bool { return p.Source != "" && edit.DialectOf(p.Language.ID) != nil }

// An Editor makes the mutants of a subject.
type Editor struct {
	Subject
	Source *edit.Source
	file   *userFile
	// outputBytes is the limit on what a batch prints.
	outputBytes int64
}

// NewEditor reads the subject's file. No right output that a batch is to print is longer than answerBytes.
func NewEditor(s Subject, answerBytes int) (*Editor, error) {
	const roomForAnswer, minOutputBytes = 2, 1 << 20
	file, err := readFile(s.Program)
	if err != nil {
		return nil, err
	}
	s.Build.Temporary, s.Build.Original = true, s.Program
	source := edit.Parse(s.Program.Source, edit.DialectOf(s.Program.Language.ID))
	return &Editor{Subject: s, Source: source, file: file, outputBytes: max(roomForAnswer*int64(answerBytes), minOutputBytes)}, nil
}

// Edits leaves out the edits of lines that are not as the user's file has them.
func (e *Editor) Edits(hints edit.Hints) []edit.Edit {
	return slices.DeleteFunc(e.Source.Edits(hints), func(one edit.Edit) bool { return !e.file.has(e.Source.Lines(one)) })
}

// Describe returns the lines and the diff of an edit.
func (e *Editor) Describe(one edit.Edit) engine.Fix {
	edited := edit.Apply(e.Source.Text, one.Changes)
	return engine.Fix{Lines: e.Source.Lines(one), Diff: e.file.diff(edited), Patch: e.file.patch(edited)}
}

// BuildAlone builds one edit as a judge would. The program must be discarded.
func (e *Editor) BuildAlone(ctx context.Context, one edit.Edit, sanitize bool) (*lang.Program, error) {
	o := e.Build
	o.Sanitize = sanitize
	program, err := e.Cache.Build(ctx, lang.Source{Name: e.Program.Name, Text: edit.Apply(e.Source.Text, one.Changes)}, o)
	if err == nil {
		program.Files = e.Program.Files
	}
	return program, err
}

// A Batch is a build that can run one edit or many. It must be closed.
type Batch struct {
	Program *lang.Program
	// Bundle is nil for a plain build, which is as a judge would make it.
	Bundle *lang.Bundle
	Runner *run.Runner
}

// BuildBatch builds edits as a bundle, in which they are numbered from 1, or else the first one alone.
func (e *Editor) BuildBatch(ctx context.Context, edits []edit.Edit, asBundle bool) (*Batch, error) {
	if !asBundle {
		program, err := e.BuildAlone(ctx, edits[0], false)
		if err != nil {
			return nil, err
		}
		return e.BatchOf(program), nil
	}
	bundle, err := e.Cache.BuildBundle(ctx, e.Program, e.Source, edits, e.Build)
	if err != nil {
		return nil, err
	}
	b := e.BatchOf(bundle.Program)
	b.Bundle = bundle
	return b, nil
}

// BatchOf returns a plain build as a batch.
func (e *Editor) BatchOf(program *lang.Program) *Batch {
	limits := e.Limits
	limits.IsUnjudged, limits.OutputBytes = true, e.outputBytes
	return &Batch{Program: program, Runner: run.New(program, limits)}
}

// Has reports whether the edit with a number has compiled.
func (b *Batch) Has(number int) bool { return b.Bundle == nil || b.Bundle.Has(number) }

// Run runs the edit with a number for at most so long.
func (b *Batch) Run(ctx context.Context, number int, tc engine.TestCase, limit time.Duration) (engine.Outcome, error) {
	call := run.Call{Stdin: tc.Case.String(), CPU: limit}
	if b.Bundle != nil {
		// A copy stops itself. The runner's own limit is for one that sleeps or recurses without end.
		const margin = 400 * time.Millisecond
		call.Files, call.CPU = b.Bundle.FilesToRun(number, limit), 3*limit+margin
	}
	return b.Runner.Run(ctx, call, engine.Quick)
}

// Close ends the batch's processes, and removes its build if that is temporary.
func (b *Batch) Close() {
	b.Runner.Close()
	b.Program.Discard()
}
