package custom

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/mutant"
	"github.com/refute/refute/internal/run"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/problem"
)

// The problem of these tests: read a number, and print twice that.

const description = "n in 0..99"

// A script is a fake program.
type script func(call run.Call) engine.Outcome

func prints(text any) engine.Outcome { return engine.Outcome{Output: fmt.Sprintln(text)} }

func exits(status int, stderr string) engine.Outcome {
	if status == 0 {
		return engine.Outcome{Stderr: stderr}
	}
	return engine.Outcome{Ending: engine.Crashed, Exit: status, Stderr: stderr}
}

func numberIn(text string) int { return testenv.Must(strconv.Atoi(strings.TrimSpace(text))) }

// onNumber is a program that reads a number.
func onNumber(f func(n int) engine.Outcome) script {
	return func(call run.Call) engine.Outcome { return f(numberIn(call.Stdin)) }
}

// wrongFrom is right below a number only.
func wrongFrom(first int) script {
	return onNumber(func(n int) engine.Outcome {
		if n >= first {
			return prints(-1)
		}
		return prints(2 * n)
	})
}

var right = wrongFrom(math.MaxInt)

// Solve lets a script be the solver under test.
func (s script) Solve(ctx context.Context, c problem.Case, _ engine.Mode) (engine.Outcome, error) {
	return s(run.Call{Stdin: c.String()}), ctx.Err()
}

// programs are fakes by their paths. One that is not among them does not compile. If its
// path has "overflows" in it, the sanitizers find a fault wherever it is wrong.
type programs map[string]script

func (all programs) load(p Program, _ lang.Options) (*executable, error) {
	s, exists := all[p.Path]
	if !exists {
		return nil, &lang.CompileError{Message: i18n.Verbatim("a syntax error")}
	}
	find := func(ctx context.Context, c problem.Case) (i18n.Message, error) {
		call := run.Call{Stdin: c.String()}
		if strings.Contains(p.Path, "overflows") && s(call).Output != right(call).Output {
			return i18n.Verbatim("signed integer overflow"), ctx.Err()
		}
		return i18n.Message{}, nil
	}
	return &executable{
		subject: mutant.Subject{Program: &lang.Program{}},
		run: func(_ context.Context, call run.Call, _ engine.Effort, _ engine.Mode) (engine.Outcome, error) {
			return s(call), nil
		},
		sanitizer: func() sanitizer { return find },
	}, nil
}

func named(paths ...string) (list []Program) {
	for _, path := range paths {
		list = append(list, Program{Path: path})
	}
	return list
}

func found(paths ...string) []Program {
	list := named(paths...)
	for i := range list {
		list[i].IsFound = true
	}
	return list
}

func described(text string) *describe.Inputs { return testenv.Must(describe.Parse("test", text, 0)) }

// open builds a problem of fakes. Its inputs are those of the usual description unless it has others.
func open(t *testing.T, spec Spec, use Use, fakes programs) (*Problem, error) {
	spec.Inputs = cmp.Or(spec.Inputs, described(description))
	p := newProblem(t.Context(), spec, use, Options{Jobs: 1}, fakes.load)
	t.Cleanup(p.Close)
	return p, p.Build()
}

// A result is what a campaign came to.
type result struct {
	*engine.Finding // nil if there is none
	engine.Tally
	err   error
	notes string
}

func judge(t *testing.T, spec Spec, fakes programs, solver script) (r result) {
	t.Helper()
	p, err := open(t, spec, ToJudge, fakes)
	if err != nil {
		return result{err: err}
	}
	session := engine.NewSession(p.Engine(), engine.NewWorkers(2), engine.Options{Seed: 1, Count: 200})
	campaign := session.NewCampaign(solver, p.Engine().Inputs.NewGuide(engine.GuideOptions{Seed: 1}))
	failure, err := campaign.Explore(t.Context())
	if failure != nil {
		r.Finding, err = campaign.Triage(t.Context(), *failure)
	}
	if r.Finding != nil && r.Finding.Inconclusive != nil {
		err = r.Finding.Inconclusive
	}
	r.Tally, r.err, r.notes = campaign.Tally, err, fmt.Sprint(p.Notes())
	return r
}

func (r result) wantPass(t *testing.T) {
	t.Helper()
	if r.Finding != nil || r.err != nil || r.Compared.Cases == 0 {
		t.Fatalf("got %+v, error %v; want a pass", r.Finding, r.err)
	}
}

func (r result) wantWA(t *testing.T, input string) {
	t.Helper()
	if r.Finding == nil || r.err != nil || r.Verdict != engine.WA || r.Case.String() != input+"\n" {
		t.Fatalf("got %+v, error %v; want WA on %s", r.Finding, r.err, input)
	}
}

func (r result) wantNoVerdict(t *testing.T, words string) {
	t.Helper()
	if r.err == nil || !strings.Contains(r.err.Error(), words) {
		t.Fatalf("got %+v, error %v; want an error that says %q", r.Finding, r.err, words)
	}
}
