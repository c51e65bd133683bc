package fuzz

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/problem"
)

const (
	saveDir = "testdata/counterexamples"
	// patience is how long a call may take before it is said to hang.
	patience      = 15 * time.Second
	naivePatience = 5 * time.Second
)

// A subject is a Go function under test, and where its cases come from. rapid and
// Go's fuzzer only supply cases; the engine does the rest.
type subject struct {
	problem *engine.Problem
	saveDir string
	solve   function

	// guide, if not nil, chooses cases that run before the drawn ones.
	guide  *describe.Guide
	draw   func(*rapid.T) problem.Case
	decode func(data []byte) problem.Case
	seeds  [][]byte
}

// An examination is a subject's trial, reported through package testing.
type examination struct {
	session *engine.Session
	trial   *engine.Campaign
}

func (s *subject) examine(patience time.Duration) examination {
	// One worker, since a solver need not be safe for concurrent use.
	options := engine.Options{SaveDir: s.saveDir, SharedState: true}
	session := engine.NewSession(s.problem, engine.NewWorkers(1), options)
	trial := session.NewCampaign(newCaller(s.solve, patience))
	if s.guide != nil {
		trial.Guide, session.Count = s.guide, guidedCases
	}
	return examination{session: session, trial: trial}
}

func checkName(t testing.TB, name string) {
	t.Helper()
	if !filepath.IsLocal(name) || strings.ContainsAny(name, `/\`) || name == "." {
		t.Fatalf("the problem is called %q, which cannot name its folder in %s", name, saveDir)
	}
}

// check runs the saved counterexamples, the suite, and cases that rapid draws.
func (s *subject) check(t *testing.T) {
	t.Helper()
	x := s.examine(patience)
	x.addSaved(t)
	x.session.AddSuite()
	x.runStored(t)
	x.runDrawn(t, s.draw)
	x.reportLosses(t)
}

// reportLosses fails a test that has compared nothing, or whose naive solver is in doubt.
func (x examination) reportLosses(t testing.TB) {
	t.Helper()
	if err := x.trial.Inconclusive(); err != nil {
		t.Fatal(err)
	}
	if x.trial.Lost > 0 {
		t.Logf("the naive solver panicked or was too slow on %d cases, which were left out", x.trial.Lost)
	}
}

func (x examination) addSaved(t testing.TB) {
	t.Helper()
	saved, faulty, err := x.session.LoadSaved(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range faulty {
		t.Error(f)
	}
	x.session.Stored = append(x.session.Stored, saved...)
}

func (x examination) runStored(t testing.TB) {
	t.Helper()
	failure, err := x.trial.Explore(t.Context())
	x.settle(t, failure, err)
}

// runDrawn never lets rapid see a failure. It would shrink a second time, print
// its draws, and write a file that goes stale when a generator changes.
func (x examination) runDrawn(t *testing.T, draw func(*rapid.T) problem.Case) {
	t.Helper()
	var (
		failure *engine.Run
		err     error
	)
	rapid.Check(withoutLog{t}, func(r *rapid.T) {
		if failure == nil && err == nil {
			failure, err = x.trial.Try(t.Context(), engine.TestCase{Case: draw(r)})
		}
	})
	x.settle(t, failure, err)
}

// withoutLog keeps rapid from saying that all is well just above a failure.
type withoutLog struct{ *testing.T }

func (withoutLog) Logf(string, ...any) {}

// settle ends the test if there is a failure, once that has been followed up.
func (x examination) settle(t testing.TB, failure *engine.Run, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	if failure == nil {
		return
	}
	finding, err := x.trial.Triage(t.Context(), *failure)
	if err != nil {
		t.Fatal(err)
	}
	t.Fatal(messageOf(finding))
}
