package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/internal/testset"
	"github.com/refute/refute/problem"
)

// The problem of these tests: read a number below 100, and print twice that. 13 is not legal.

type number int

func (n number) Size() int      { return int(n) }
func (n number) String() string { return fmt.Sprintln(int(n)) }

func (n number) Validate() error {
	if n >= 100 {
		return &problem.Error{File: "case", Line: 1, Err: errors.New("it is too large")}
	}
	return nil
}

type numbers struct{ engine.Inputs }

func (numbers) Read(name string, r io.Reader) iter.Seq2[engine.Entry, error] {
	return func(yield func(engine.Entry, error) bool) {
		var n number
		if _, err := fmt.Fscan(r, &n); err != nil {
			yield(engine.Entry{}, &problem.Error{File: name, Line: 1, Err: errors.New("it is no number")})
			return
		}
		yield(engine.Entry{Case: n, Line: 1}, nil)
	}
}

func (numbers) Validate(_ context.Context, tc engine.TestCase) error {
	if tc.Case == number(13) {
		return &engine.ValidationError{Reason: i18n.Verbatim("it is unlucky")}
	}
	return nil
}

// doubling is too slow on 77.
type doubling struct {
	engine.Oracle
	isExact bool
}

func (o doubling) Kind() engine.OracleKind {
	if o.isExact {
		return engine.Exact
	}
	return engine.Fallible
}

func (doubling) Answer(_ context.Context, c problem.Case, _ engine.Effort) (engine.Answer, error) {
	if c == number(77) {
		return engine.Answer{}, &engine.NoAnswerError{Case: c, Outcome: engine.Outcome{Ending: engine.OutOfTime}}
	}
	return engine.Answer{Text: fmt.Sprintln(2 * c.Size()), By: "brute"}, nil
}

func newSession(isExact bool) *engine.Session {
	p := &engine.Problem{ID: "p", Inputs: numbers{}, Oracle: doubling{isExact: isExact}, Checker: engine.ByTokens(engine.SameText)}
	return engine.NewSession(p, engine.NewWorkers(1), engine.Options{})
}

// summary spells each case as INPUT=ANSWER/TRUST, and then each fault.
func summary(loaded Loaded, err error) string {
	var parts []string
	for _, tc := range loaded.Cases {
		trust := map[engine.Trust]string{engine.Computed: "/computed", engine.Stated: "/stated"}[tc.Trust]
		parts = append(parts, fmt.Sprint(tc.Case.Size(), "=", tc.Answer, trust))
	}
	for _, f := range loaded.Faulty {
		parts = append(parts, f.Error())
	}
	if err != nil {
		parts = append(parts, "error: "+err.Error())
	}
	return filepath.ToSlash(strings.Join(parts, "; "))
}

func TestLoad(t *testing.T) {
	const named, saved, exact, fallible = false, true, true, false
	for _, row := range []struct {
		why              string
		isSaved, isExact bool
		input, answer    string
		want             string
	}{
		{"an exact oracle answers", named, exact, "4", "8", "4=8/computed"},
		{"and overrules a file", named, exact, "4", "9", `4=8/computed; p/1.ans: the stored answer is "9", but the right one is 8`},
		{"a file's answer serves otherwise", named, fallible, "4", "\ufeff8\r\n", "4=8/stated"},
		{"also where the oracle has none", named, fallible, "77", "154", "77=154/stated"},
		{"it tests the oracle", named, fallible, "4", "9", "error: the reference brute contradicts p/1.ans: got 8, want 9"},
		{"a saved answer is not read", saved, fallible, "4", "9", "4="},
		{"a text that is no case", named, fallible, "x", "", "p/1.in:1: it is no number"},
		{"a named case is validated at once", named, fallible, "13", "26", "p/1.in: it is unlucky"},
		{"a saved one only if it fails", saved, fallible, "13", "26", "13="},
		{"a named case need not fit", named, fallible, "100", "200", "100=200/stated"},
		{"a saved one must", saved, fallible, "100", "200", "case:1: it is too large"},
	} {
		t.Run(row.why, func(t *testing.T) {
			t.Chdir(t.TempDir())
			if err := os.CopyFS("p", fstest.MapFS{"1.in": {Data: []byte(row.input)}, "1.ans": {Data: []byte(row.answer)}}); err != nil {
				t.Fatal(err)
			}
			got := summary(Load(t.Context(), newSession(row.isExact), "p"))
			if row.isSaved {
				got = summary(Saved{Dir: ".", ID: "p"}.Load(t.Context(), newSession(row.isExact)))
			}
			if got != row.want {
				t.Errorf("got %s\nwant %s", got, row.want)
			}
		})
	}
}

func TestAFoldersShortestTestsComeFirst(t *testing.T) {
	var tests []Test
	for _, text := range []string{"21", "5", "13"} {
		open := func(context.Context) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }
		tests = append(tests, Test{Name: text, Open: open})
	}
	if got := summary(LoadPackaged(t.Context(), newSession(false), tests)); got != "5=; 21=; 13=" {
		t.Errorf("got %s", got)
	}
}

func TestOnlyACaseThatIsKnownToBeLegalIsSaved(t *testing.T) {
	run := func(n int, origin engine.Origin) engine.Run {
		return engine.Run{TestCase: engine.TestCase{Case: number(n), Origin: origin, Answer: fmt.Sprint(2 * n), Trust: engine.Confirmed}}
	}
	caveat := i18n.Verbatim("it may break a promise")
	for want, f := range map[string]*engine.Finding{
		"3=6/computed":   {Run: run(3, engine.Generated), Original: run(40, engine.Given)},
		"40=80/computed": {Run: run(3, engine.Generated), Original: run(40, engine.Given), Caveat: caveat},
		"":               {Run: run(3, engine.Generated), Original: run(40, engine.Generated), Caveat: caveat},
	} {
		saved := Saved{Dir: t.TempDir(), ID: "p"}
		path := testenv.Must(saved.AddFinding(f))
		if got := summary(saved.Load(t.Context(), newSession(true))); got != want || (path == "") != (want == "") {
			t.Errorf("saved %q at %q, want %q", got, path, want)
		}
	}
}

func TestASavedCaseBelongsToItsProblem(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.MkdirAll("one/p", 0o755), os.MkdirAll("two/p", 0o755)); err != nil {
		t.Fatal(err)
	}
	of := func(path, promises string) Saved {
		return Saved{Dir: "saved", ID: "p", Owner: &Owner{Path: path, Promises: promises}}
	}
	testenv.Must(of("one/p", "").Add(engine.TestCase{Case: number(1), Origin: engine.Given}))
	testenv.Must(of("one/p", "").Add(engine.TestCase{Case: number(2)}))
	testenv.Must(of("two/p", "").Add(engine.TestCase{Case: number(2), Origin: engine.Given}))
	testenv.Must(of("gone/p", "").Add(engine.TestCase{Case: number(3), Origin: engine.Given}))
	testenv.Must(Saved{Dir: "saved", ID: "p"}.Add(engine.TestCase{Case: number(4), Origin: engine.Given})) // as earlier releases did

	const unsure, given = engine.Saved, engine.SavedGiven
	for _, row := range []struct {
		why   string
		saved Saved
		want  map[int]engine.Origin
	}{
		{"one problem", of("one/p", ""), map[int]engine.Origin{1: given, 2: unsure, 3: unsure, 4: unsure}},
		{"by another spelling", of("two/../one/p/", ""), map[int]engine.Origin{1: given, 2: unsure, 3: unsure, 4: unsure}},
		{"its namesake", of("two/p", ""), map[int]engine.Origin{2: given, 3: unsure, 4: unsure}},
		{"with a new promise", of("two/p", "n is odd"), map[int]engine.Origin{2: unsure, 3: unsure, 4: unsure}},
	} {
		got := map[int]engine.Origin{}
		for _, tc := range testenv.Must(row.saved.Load(t.Context(), newSession(false))).Cases {
			got[tc.Case.Size()] = tc.Origin
		}
		if !maps.Equal(got, row.want) {
			t.Errorf("%s: got %v, want %v", row.why, got, row.want)
		}
	}
}

func TestASavedAnswerIsNeverTakenForAJudges(t *testing.T) {
	stale := engine.TestCase{Case: number(4)}.WithAnswer("9\n", engine.Confirmed)
	path := testenv.Must(Saved{Dir: t.TempDir(), ID: "p"}.Add(stale))
	if got := summary(Load(t.Context(), newSession(false), path)); got != "4=" {
		t.Errorf("as a named test: %s", got)
	}
	c := testset.CaseAt(path)
	if got := summary(LoadPackaged(t.Context(), newSession(false), []Test{{Name: path, Open: c.Open, Answers: c.Answers}})); got != "" {
		t.Errorf("in a problem's folder: %s", got)
	}
}
