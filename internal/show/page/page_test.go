package page

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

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

func diagnose(t *testing.T, p game.Problem, solve func(problem.Case) int) *engine.Diagnosis {
	i := slices.IndexFunc(p.Suite(), func(e engine.Example) bool { return solve(e.Case) != game.Number(e) })
	return engine.Diagnose(t.Context(), p, p.Suite()[i], func(cases []engine.Example) (answers []string, _ bool) {
		for _, e := range cases {
			answers = append(answers, strconv.Itoa(solve(e.Case)))
		}
		return answers, true
	})
}

func TestPageInABrowser(t *testing.T) {
	testenv.Slow(t)
	testenv.Need(t, "chromium")
	for id, tc := range map[string]struct {
		solve              func(problem.Case) int
		scheme, background string
	}{
		"12100": {func(c problem.Case) int { return optimized.BestTile(c.(problem.Tiles), 4) }, "1", "rgb(244, 243, 239)"},
		"17837": {func(c problem.Case) int { return optimized.EndTurn(c.(problem.Stacks), false, 1001) }, "0", "rgb(20, 22, 26)"},
	} {
		t.Run(id, func(t *testing.T) {
			p, dir := testenv.Must(games.Lookup(id)), t.TempDir()
			d := diagnose(t, p, tc.solve)
			page := New(p.Engine(), p, i18n.Korean)
			page.AddReports([]*submission.Report{
				{Name: hostile, Verdict: engine.WA, Diagnosis: d, Counterexample: &submission.Counterexample{Example: d.Smallest, Actual: hostile}},
				{Name: "b.cpp", Verdict: engine.CE, Message: strings.Repeat(hostile, 9)},
			})
			if err := page.Write(filepath.Join(dir, "page.html")); err != nil {
				t.Fatal(err)
			}
			if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
				t.Fatal(err)
			}
			want := []string{
				"rows=2", fmt.Sprint("name=", len(hostile)), "injected=0", fmt.Sprint("opens at=", p.Story(d.Smallest.Case, d).Parting),
				"panes=2", "marks a difference=true", "home=0,0", "stepped=1", "slid=0", "played=true", "jumped=true", "fits=true",
				"second row=true,true,true", "background=" + tc.background,
			}
			if diff := cmp.Diff(want, browse(t, dir, tc.scheme)); diff != "" {
				t.Errorf("(-want +seen):\n%s", diff)
			}
		})
	}
}

func browse(t *testing.T, dir, scheme string) []string {
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=" + t.TempDir(), "--allow-file-access-from-files",
		"--blink-settings=preferredColorScheme=" + scheme, "--virtual-time-budget=10000", "--dump-dom", "file://" + dir + "/drive.html",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root without it
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	_, seen, _ := strings.Cut(string(testenv.Must(exec.CommandContext(ctx, "chromium", args...).Output())), `<pre id="seen">`)
	seen, _, _ = strings.Cut(seen, "\n</pre>")
	return strings.Split(seen, "\n")
}
