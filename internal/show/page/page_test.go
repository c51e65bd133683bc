package page

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/diagnose"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/submission"
	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
)

const hostile = `</script><img src=x onerror="document.title=1">`

func diagnosisOf(t *testing.T, p game.Game, solve func(problem.Case) int) *engine.Diagnosis {
	i := slices.IndexFunc(p.Suite(), func(e engine.TestCase) bool { return solve(e.Case) != game.Number(e) })
	return diagnose.Name(t.Context(), p, p.Suite()[i], func(cases []engine.TestCase) (answers []string, _ bool) {
		for _, e := range cases {
			answers = append(answers, strconv.Itoa(solve(e.Case)))
		}
		return answers, true
	})
}

// failing is the report on a faulty solver. Its counterexample is the first case of the
// suite that it fails and that is wanted, or the smallest if wanted is nil.
func failing(t *testing.T, p game.Game, name string, solve func(problem.Case) int, wanted filter) *submission.Report {
	d := diagnosisOf(t, p, solve)
	example := d.Smallest
	if wanted != nil {
		example = p.Suite()[slices.IndexFunc(p.Suite(), func(e engine.TestCase) bool {
			return solve(e.Case) != game.Number(e) && wanted(p.Story(e.Case, d))
		})]
	}
	c := &submission.Counterexample{TestCase: example, Actual: strconv.Itoa(solve(example.Case)), IsLegal: true}
	return &submission.Report{Name: name, Verdict: engine.WA, Diagnosis: d, Counterexample: c}
}

type filter func(*game.Story) bool

// wrongOn is the report on a submission with no known fault.
func wrongOn(name string, c problem.Case) *submission.Report {
	counterexample := &submission.Counterexample{TestCase: engine.TestCase{Case: c, Answer: "4"}, Actual: "0", IsLegal: true}
	return &submission.Report{Name: name, Verdict: engine.WA, Counterexample: counterexample}
}

func notCompiling() *submission.Report {
	return &submission.Report{Name: "b.cpp", Verdict: engine.CE, Message: i18n.Verbatim(strings.Repeat(hostile, 9))}
}

// tilesClass has the rows that testdata/claims.js names.
func tilesClass(t *testing.T) *Page {
	p := testenv.Must(games.Lookup("12100"))
	making := func(moves int) func(problem.Case) int {
		return func(c problem.Case) int { return optimized.BestTile(c.(problem.Tiles), moves) }
	}
	cutTo16Bits := func(c problem.Case) int { return int(int16(p.Solve(c))) }
	isLargest := func(s *game.Story) bool { return s.Case.Size() == 20 && s.Answer < 10000 }
	bestIsShorter := func(s *game.Story) bool { return len(s.Steps()) > 1 && len(s.Steps()) < len(s.Right) }

	first := failing(t, p, hostile, making(4), nil)
	first.Counterexample.Actual = hostile
	first.Message = i18n.Verbatim(strings.Repeat(hostile+"\n", 40))
	large := failing(t, p, "large_board.cpp", making(4), isLargest)
	large.Counterexample.Path = strings.Repeat("folder/", 20) + "case.in"

	page := New(p.Engine(), p, i18n.English)
	page.AddReports([]*submission.Report{
		first,
		notCompiling(),
		{Name: "passing.cpp", Verdict: engine.AC, Cases: 120},
		{Name: "unjudged.kt", Err: errors.New("no compiler")},
		large,
		failing(t, p, "extra_move.cpp", making(6), bestIsShorter),
		wrongOn("no_gain.cpp", problem.Tiles{{2, 0}, {4, 0}}),
		failing(t, p, "cut_answer.cpp", cutTo16Bits, nil),
	})
	return page
}

// stacksClass has a game of over 1000 turns, and then one in which only the ending differs.
func stacksClass(t *testing.T) *Page {
	p := testenv.Must(games.Lookup("17837"))
	playsTurn1001 := func(c problem.Case) int { return optimized.EndTurn(c.(problem.Stacks), false, 1001) }
	long := failing(t, p, hostile, playsTurn1001, nil)

	hypotheses := p.Hypotheses()
	exactlyFour := hypotheses[slices.IndexFunc(hypotheses, func(h diagnose.Hypothesis) bool { return h.Faults[0].ID == "exactly-four" })]
	missesEnd := failing(t, p, "misses_end.cpp", func(c problem.Case) int {
		answer, _ := exactlyFour.Predict(engine.TestCase{Case: c, Answer: strconv.Itoa(p.Solve(c))})
		return testenv.Must(strconv.Atoi(answer))
	}, nil)

	page := New(p.Engine(), p, i18n.Korean)
	page.AddReports([]*submission.Report{long, notCompiling(), missesEnd})
	return page
}

// A plain is a case of a problem that has no replay.
type plain string

func (c plain) String() string { return string(c) }
func (c plain) Size() int      { return len(c) }
func (plain) Validate() error  { return nil }

// mended is the report on a submission that an edit of its second line mends.
func mended(name string, hidesEdits bool) *submission.Report {
	r := wrongOn(name, plain("1\n"))
	diff := []engine.DiffLine{
		{Number: 1, Text: "int main() {"}, {Number: 2, Text: "\tputs(i < n);", IsRemoved: true},
		{Text: "\tputs(i <= n); // " + hostile}, {Number: 3, Text: "}"},
	}
	r.Path, r.HidesEdits = name, hidesEdits
	r.Repair = &engine.Repair{Fixes: []engine.Fix{{Lines: []int{2}, Cases: 1000, Diff: diff}}}
	return r
}

// ownClass has the rows that testdata/claims.js names, for a user's problem.
func ownClass(l i18n.Locale) *Page {
	inputs := testenv.Must(describe.Parse("test", "n in 2..9; n-1 lines: u v in 1..n tree; 2 lines: s in [.#]{2}", 0))
	student := func(name string, group, passed int) *submission.Report {
		r := wrongOn(name, inputs.CaseOf("case", "3\n1 2\n1 3\n.#\n##\n"))
		r.Group, r.Score = group, &submission.Score{Passed: passed, Total: 30}
		return r
	}
	long, talking := student("student10", 1, 9), student("student2", 2, 21)
	var lines []string
	for i := range 5000 {
		lines = append(lines, strconv.Itoa(i))
	}
	c := long.Counterexample
	c.Answer, c.Trust, c.Mismatch, c.Stderr = strings.Join(lines, "\n"), engine.Computed, &engine.Mismatch{}, "debug\n"
	lines[1], lines[3999] = "x", strings.Repeat("1 ", 1249)+"2"+strings.Repeat(" 1", 1250)
	c.Actual = strings.Join(lines, "\n")
	talking.Counterexample.Conversation = &engine.Conversation{Lines: []engine.Line{{Text: "3"}, {IsProgram: true, Text: hostile}}}

	page := New(&engine.Problem{Name: "trees", Inputs: inputs}, nil, l)
	page.AddReports([]*submission.Report{long, talking, student("student3", 1, 9)})
	return page
}

func TestWhichLinesDiffer(t *testing.T) {
	anyCase := strings.EqualFold
	for _, c := range []struct{ want, got, lines string }{
		{"a\nb\nc", "A\nx\nc\nd", "[2 4]"},
		{"a\nb", "a", "[2]"},
		{"a\nb c", "a\nb  c", "[2]"},
	} {
		if lines := fmt.Sprint(differingLines(c.want, c.got, anyCase)); lines != c.lines {
			t.Errorf("%q and %q: got %s, want %s", c.want, c.got, lines, c.lines)
		}
	}
}

// textsClass has a long input, one of megabytes, an edit, and the line of one.
func textsClass(*testing.T) *Page {
	page := New(&engine.Problem{Name: "texts"}, nil, i18n.English)
	page.AddReports([]*submission.Report{
		wrongOn("clipped.c", plain(strings.Repeat("1\t2\n", 100))),
		wrongOn("huge.c", plain(strings.Repeat("1\n", 1<<20))),
		mended("edit.c", false),
		mended("line.c", true),
	})
	return page
}

func TestTheTallyLeavesOutWhoWasNotJudged(t *testing.T) {
	page := New(&engine.Problem{Name: "texts"}, nil, i18n.English)
	page.AddReports([]*submission.Report{
		{Name: "passing.cpp", Verdict: engine.AC},
		notCompiling(),
		{Name: "unjudged.kt", Err: errors.New("no compiler")},
	})
	if want := "1 of 2 submissions passed; 1 more could not be judged."; page.Tally != want {
		t.Errorf("got %q, want %q", page.Tally, want)
	}
}

// The claims are in testdata/claims.js.
func TestPageInABrowser(t *testing.T) {
	testenv.Slow(t)
	testenv.Need(t, "chromium")
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	pages := map[string]*Page{"class.html": tilesClass(t), "stacks.html": stacksClass(t), "texts.html": textsClass(t)}
	pages["own.html"], pages["own.ko.html"] = ownClass(i18n.English), ownClass(i18n.Korean)
	alone := New(&engine.Problem{Name: "alone"}, nil, i18n.English)
	alone.AddReports([]*submission.Report{{Name: "only.c", Verdict: engine.AC, Score: &submission.Score{Passed: 30, Total: 30}}})
	pages["alone.html"] = alone
	for name, page := range pages {
		if err := page.Write(filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	for _, scheme := range []string{"light", "dark"} {
		t.Run(scheme, func(t *testing.T) {
			lines := browse(t, dir, scheme)
			if lines[len(lines)-1] != "done" {
				t.Errorf("the browser stopped early, after %q", lines[len(lines)-1])
			}
			for _, line := range lines {
				if strings.HasPrefix(line, "FAIL") {
					t.Error(line)
				} else {
					t.Log(line)
				}
			}
		})
	}
}

func browse(t *testing.T, dir, scheme string) []string {
	blinkScheme := map[string]string{"dark": "0", "light": "1"}[scheme]
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND",
		"--user-data-dir=" + t.TempDir(), "--allow-file-access-from-files", "--hide-scrollbars",
		"--blink-settings=preferredColorScheme=" + blinkScheme, "--virtual-time-budget=60000",
		"--dump-dom", "file://" + dir + "/drive.html#" + scheme,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root without it
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	dom := testenv.Must(exec.CommandContext(ctx, "chromium", args...).Output())
	_, seen, _ := strings.Cut(string(dom), `<pre id="seen">`)
	seen, _, _ = strings.Cut(seen, "\n</pre>")
	return strings.Split(seen, "\n")
}
