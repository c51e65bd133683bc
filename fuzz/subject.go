package fuzz

import (
	"context"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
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
	solver   *pacedCaller
	saved    store.Saved
}

// start begins a campaign in which each call of the solver gets so much time.
func (s *subject) start(t testing.TB, timeout time.Duration) testRun {
	// One worker, since a solver need not be safe for concurrent use.
	session := engine.NewSession(s.problem, engine.NewWorkers(1), engine.Options{SharedState: true, Count: guidedCases})
	var guide engine.Guide
	if s.guide != nil {
		guide = s.guide
	}
	solver := newPacedCaller(newCaller(s.solve, timeout), deadlineOf(t))
	campaign := session.NewCampaign(solver, guide)
	return testRun{session: session, campaign: campaign, solver: solver, saved: store.Saved{Dir: s.saveDir, ID: s.problem.ID}}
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
	x := s.start(t, callTimeout)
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
	x.solver.reportStop(t, x.campaign.Cases)
	if x.campaign.Unanswered() > 0 {
		t.Logf("the naive solver panicked or was too slow on %d cases, which were left out", x.campaign.Unanswered())
	}
}

func (x testRun) addSaved(t testing.TB) {
	t.Helper()
	saved, err := x.saved.Load(t.Context(), x.session)
	for _, stale := range saved.Faulty {
		t.Errorf("a saved case no longer fits the problem, so correct it or delete it:\n%v", stale)
	}
	x.add(t, store.Loaded{Cases: saved.Cases}, err)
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
	ctx, cancel := x.solver.searchContext(t)
	defer cancel()
	failure, err := x.campaign.Explore(ctx)
	x.failIf(t, failure, x.solver.withoutTimeUp(err))
}

// try runs one case, unless time is up, and returns its confirmed failure or nil.
func (x testRun) try(t testing.TB, c problem.Case) (*engine.Run, error) {
	if x.solver.hasStopped {
		return nil, nil
	}
	ctx, cancel := x.solver.searchContext(t)
	defer cancel()
	failure, err := x.campaign.Try(ctx, engine.TestCase{Case: c})
	return failure, x.solver.withoutTimeUp(err)
}

// runDrawn never lets rapid see a failure. It would shrink a second time, print
// its draws, and write a file that goes stale when a generator changes.
func (x testRun) runDrawn(t *testing.T, draw func(*rapid.T) problem.Case) {
	t.Helper()
	var (
		failure *engine.Run
		err     error
	)
	// Ending its goroutine is the one way to stop rapid before it has made all its checks.
	var checking sync.WaitGroup
	checking.Go(func() {
		rapid.Check(rapidTest{t}, func(r *rapid.T) {
			failure, err = x.try(t, draw(r))
			if failure != nil || err != nil || x.solver.hasStopped {
				runtime.Goexit()
			}
		})
	})
	checking.Wait()
	x.failIf(t, failure, err)
}

// A rapidTest is the test as rapid sees it.
type rapidTest struct{ *testing.T }

// Logf keeps rapid from saying that all is well just above a failure.
func (rapidTest) Logf(string, ...any) {}

// Failed keeps rapid from panicking in a test that has failed before, as on a stale saved case.
func (rapidTest) Failed() bool { return false }

// failIf ends the test if there is an error, or a failure, once that has been followed up.
func (x testRun) failIf(t testing.TB, failure *engine.Run, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	if failure == nil {
		return
	}
	ctx, cancel := x.solver.startFollowUp(t)
	defer cancel()
	finding, err := x.campaign.Triage(ctx, *failure)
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
	x.campaign.Analyze(ctx, finding)
	t.Fatal(messageOf(finding, path, saveErr))
}
