// Package custom makes a problem of a user's own parts: a description, tests, and programs such
// as references, generators, validators and a checker. The programs are built, cached and
// contained as submissions are. A fault of theirs never becomes a submission's verdict.
package custom

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/testset"
)

// A Spec says what a problem is made of. Any of its programs may be missing.
type Spec struct {
	// ID is also the folder that its counterexamples are saved in.
	ID, Name string
	Inputs   *describe.Inputs
	// Limits replace the description's where they are not zero.
	Limits engine.Limits
	// CheckerTime, if not zero, is the least time that the problem's own programs get.
	CheckerTime time.Duration

	// References all answer every case. If there is none, the first of the Candidates
	// that builds does, and the next is asked before a wrong answer counts.
	References, Candidates []Program
	Generators, Validators []Program
	// HasUnusedValidator is set if the Validators do not check all that must hold.
	HasUnusedValidator bool

	Checker *Program
	// Interactor, if not nil, talks to each solution. What it writes for the checker is then the output.
	Interactor *Program
	// TrimsForChecker gives the checker the output and the answer without the white space at the
	// ends of their lines. WantsLowScore says that fewer points are better.
	TrimsForChecker, WantsLowScore bool

	Tests []Test
	// Groups are those that a generated case may be in. If there is none, tokens must be equal.
	Groups []*Group
	// StatesLayout is set if the groups' layouts are the judge's own. Otherwise IsStrict makes
	// lines matter, and a pass says so if they differ.
	StatesLayout, IsStrict bool

	// Limitations are the parts of a folder that are not obeyed, and Notes what else to say of it.
	Limitations []engine.Limitation
	Notes       []i18n.Message
}

// A Program is a source file, and how to build and call it.
type Program struct {
	Path string
	// IsFound is set for a program that the user did not name, but a folder has. What it
	// gets wrong is passed over with a note, if the rest can do without it.
	IsFound bool
	// IsKattis is set for a checker, an interactor or a validator that follows Kattis's convention and not testlib's.
	IsKattis bool
	// Args are a generator's own, and come before the seed.
	Args []string
	// These are as in [lang.Options].
	Language  *lang.Language
	Flags     *string
	Extra     lang.ExtraFiles
	Constants *strings.Replacer

	// interactor is set for a reference of an interactive problem.
	interactor run.Interactor
}

// A Test is a file, a part of one, or a program that prints one case, or else the empty input.
type Test struct {
	Path  string
	Maker *Program
	// Embedded, if not nil, is the test and its answer, in place of the paths.
	Embedded   *testset.Case
	AnswerPath string
	// Group may be nil, as for a generated case.
	Group *Group
}

// A Use is what a command does with a problem. It decides which programs are built.
type Use int

// The uses.
const (
	// ToJudge needs every part.
	ToJudge Use = iota
	// ToExport needs every part too, but can do without a way to compare outputs.
	ToExport
	ToSolve
	ToValidate
	// ToPrintCases needs no answers, and ToWriteCases writes them if there is a reference.
	ToPrintCases
	ToWriteCases
)

// narrowedTo returns the spec without the programs that a use does not need.
func (spec Spec) narrowedTo(use Use) Spec {
	if use == ToValidate || use == ToPrintCases {
		spec.References, spec.Candidates = nil, nil
	}
	if use == ToValidate || use == ToSolve {
		spec.Generators = nil
	}
	if use == ToValidate || use == ToPrintCases || use == ToWriteCases {
		spec.Checker = nil
	}
	if spec.References == nil && spec.Candidates == nil && use != ToJudge && use != ToExport {
		spec.Interactor = nil
	}
	if use == ToValidate {
		spec.Validators = slices.Clone(spec.Validators)
		for i := range spec.Validators {
			spec.Validators[i].IsFound = false // nothing can do without them here
		}
	}
	return spec
}

func (spec Spec) limits() engine.Limits {
	limits, described := spec.Limits, spec.Inputs.Limits()
	limits.Time = cmp.Or(limits.Time, described.Time)
	limits.MemoryMB = cmp.Or(limits.MemoryMB, described.MemoryMB)
	limits.OutputBytes = cmp.Or(limits.OutputBytes, described.OutputBytes)
	return limits
}
