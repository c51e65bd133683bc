package fuzz

import (
	"context"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/store"
	"github.com/refute/refute/problem"
)

const (
	saveDir = "testdata/counterexamples"
	// callTimeout is how long a call may take before it is said to hang.
	callTimeout  = 15 * time.Second
	naiveTimeout = 5 * time.Second
)

// A subject is a Go function under test, and where its cases come from. rapid and
// Go's fuzzer only supply cases; the engine does the rest.
type subject struct {
	problem *engine.Problem
	saveDir string
	solve   function

	// suite, if not nil, loads cases that Check runs after the saved ones.
	suite func(context.Context, *engine.Session) (store.Loaded, error)
	// guide, if not nil, chooses cases that run before the drawn ones.
	guide  *describe.Guide
	draw   func(*rapid.T) problem.Case
	decode func(data []byte) problem.Case
	seeds  [][]byte
}

// A testRun is a subject's campaign, reported through package testing.
type testRun struct {
	session  *engine.Session
	campaign *engine.Campaign
	saved    store.Saved
}

// start begins a campaign in which each call of the solver gets so much time.
func (s *subject) start(timeout time.Duration) testRun {
	// One worker, since a solver need not be safe for concurrent use.
	session := engine.NewSession(s.problem, engine.NewWorkers(1), engine.Options{SharedState: true, Count: guidedCases})
	var guide engine.Guide
	if s.guide != nil {
		guide = s.guide
	}
	campaign := session.NewCampaign(newCaller(s.solve, timeout), guide)
	return testRun{session: session, campaign: campaign, saved: store.Saved{Dir: s.saveDir, ID: s.problem.ID}}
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
	x := s.start(callTimeout)
	x.addSaved(t)
	if s.suite != nil {
		suite, err := s.suite(t.Context(), x.session)
		x.add(t, suite, err)
	}
	x.runStored(t)
	x.runDrawn(t, s.draw)
	x.reportDiscarded(t)
}

// reportDiscarded fails a test that has compared nothing, or whose naive solver is in doubt.
func (x testRun) reportDiscarded(t testing.TB) {
	t.Helper()
	if err := x.campaign.WhyNoPass(); err != nil {
		t.Fatal(err)
	}
	if x.campaign.Unanswered() > 0 {
		t.Logf("the naive solver panicked or was too slow on %d cases, which were left out", x.campaign.Unanswered())
	}
}

func (x testRun) addSaved(t testing.TB) {
	t.Helper()
	saved, err := x.saved.Load(t.Context(), x.session)
	x.add(t, saved, err)
}

func (x testRun) add(t testing.TB, loaded store.Loaded, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range loaded.Faulty {
		t.Error(f)
	}
	x.session.Stored = append(x.session.Stored, loaded.Cases...)
}

func (x testRun) runStored(t testing.TB) {
	t.Helper()
	failure, err := x.campaign.Explore(t.Context())
	x.failIf(t, failure, err)
}

// runDrawn never lets rapid see a failure. It would shrink a second time, print
// its draws, and write a file that goes stale when a generator changes.
func (x testRun) runDrawn(t *testing.T, draw func(*rapid.T) problem.Case) {
	t.Helper()
	var (
		failure *engine.Run
		err     error
	)
	rapid.Check(withoutLog{t}, func(r *rapid.T) {
		if failure == nil && err == nil {
			failure, err = x.campaign.Try(t.Context(), engine.TestCase{Case: draw(r)})
		}
	})
	x.failIf(t, failure, err)
}

// withoutLog keeps rapid from saying that all is well just above a failure.
type withoutLog struct{ *testing.T }

func (withoutLog) Logf(string, ...any) {}

// failIf ends the test if there is an error, or a failure, once that has been followed up.
func (x testRun) failIf(t testing.TB, failure *engine.Run, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	if failure == nil {
		return
	}
	finding, err := x.campaign.Triage(t.Context(), *failure)
	if err != nil {
		t.Fatal(err)
	}
	if finding.Inconclusive != nil {
		t.Fatal(finding.Inconclusive)
	}
	if c := finding.Contradiction; c != nil {
		t.Fatal(describeFlaky(c.First.Case, whatFailed(c.First), whatFailed(c.Second)))
	}
	if finding.Answer == "" {
		finding.Trust = engine.Unanswered // a result that is a Go value has no text to save
	}
	path, saveErr := x.saved.AddFinding(finding)
	x.campaign.Analyze(t.Context(), finding)
	t.Fatal(messageOf(finding, path, saveErr))
}
