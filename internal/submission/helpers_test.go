package submission

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/store"
	"github.com/refute/refute/internal/testenv"
)

const submissions = "../../testdata/submissions/"

var cache *lang.Cache

func TestMain(m *testing.M) {
	dir := testenv.Must(os.MkdirTemp("", "refute-test-"))
	defer os.RemoveAll(dir)
	if err := os.Setenv("REFUTE_CACHE", dir); err != nil {
		panic(err)
	}
	testenv.UseBarePython(filepath.Join(dir, "python"))
	cache = testenv.Must(lang.OpenCache())
	defer cache.Close()
	m.Run()
}

// defaults are the command's, but for generated cases and saving.
func defaults(id string) Options {
	g := testenv.Must(games.Lookup(id))
	p := g.Engine()
	return Options{
		Problem: p, Options: engine.Options{Seed: 1}, Jobs: 2, TimeLimit: p.Limits.Time,
		Build: lang.Options{MemoryMB: p.Limits.MemoryMB}, Cache: cache, LoadTests: g.LoadTests, AnswerIsOneNumber: true,
		Saved: store.Saved{ID: id},
	}
}

// check verifies one submission. Only so many stored cases are run, if that is not 0.
func check(t testing.TB, o Options, stored int, s Submission) *Report {
	return checkUntil(t.Context(), o, stored, s)
}

func checkUntil(ctx context.Context, o Options, stored int, s Submission) (report *Report) {
	session := testenv.Must(NewSession(ctx, o))
	if stored > 0 {
		session.engine.Stored = session.engine.Stored[:stored]
	}
	session.VerifyAll(ctx, []Submission{s}, func(r *Report) { report = r })
	return report
}

// wantWhenStrict checks the verdict alone, and so spares the time for shrinking.
func wantWhenStrict(t testing.TB, o Options, stored int, s Submission, want engine.Verdict) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o.Build.Strict, o.Progress = true, cancelAtShrinking(cancel)
	if r := checkUntil(ctx, o, stored, s); r.Verdict != want {
		t.Errorf("strict: got %q (error %v), want %s: %s", r.Verdict, r.Err, want, said(r))
	}
}

func cancelAtShrinking(cancel func()) func(string, i18n.Message) {
	return func(_ string, doing i18n.Message) {
		if doing.String() == "shrinking" {
			cancel()
		}
	}
}

// right returns a right solution of 17837, with each old text replaced by the new.
func right(t testing.TB, file string, oldNew ...string) string {
	t.Helper()
	text := string(testenv.Must(os.ReadFile(submissions + "right/17837/" + file)))
	for i := 0; i < len(oldNew); i += 2 {
		if !strings.Contains(text, oldNew[i]) {
			t.Fatalf("%s has no %q", file, oldNew[i])
		}
		text = strings.Replace(text, oldNew[i], oldNew[i+1], 1)
	}
	return text
}

var tools = map[string]string{
	".c": "gcc", ".cpp": "g++", ".java": "javac", ".kt": "kotlinc", ".py": "python3",
	".js": "node", ".go": "go", ".rs": "rustc", ".cs": "mcs",
}

// source writes a file, or skips the test if its compiler is missing.
func source(t testing.TB, name, text string) Submission {
	t.Helper()
	testenv.Need(t, tools[filepath.Ext(name)])
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return Submission{Path: path}
}

// said is all the words of a report.
func said(r *Report) string {
	text := r.Message.String()
	for _, note := range r.Notes {
		if !strings.HasPrefix(note.String(), "On this machine") {
			text += "\n" + note.String()
		}
	}
	return text
}

// expect checks a verdict, and that the report says something or, given "", nothing.
func expect(t testing.TB, r *Report, verdict engine.Verdict, words string) {
	t.Helper()
	if text := said(r); r.Verdict != verdict || !strings.Contains(text, words) || words == "" && text != "" {
		t.Errorf("got %q (error %v), want %s saying %q; it says: %s", r.Verdict, r.Err, verdict, words, text)
	}
}

func faultIDs(r *Report) (ids []string) {
	if r.Diagnosis != nil {
		for _, f := range r.Diagnosis.Faults {
			ids = append(ids, f.ID)
		}
	}
	return ids
}
