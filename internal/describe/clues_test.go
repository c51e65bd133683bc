package describe_test

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/refute/refute/internal/describe"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/problem"
)

// A fakeRunner is a solver of a problem whose answer is the last number of the input.
type fakeRunner struct {
	engine.Runner
	fails func(numbers []int) bool
}

func (f fakeRunner) WithTimeout(ctx context.Context, _ time.Duration) (context.Context, context.CancelFunc) {
	return context.WithCancel(ctx)
}

func (f fakeRunner) Run(_ context.Context, tc engine.TestCase, _ engine.Request) (engine.Run, error) {
	return f.run(tc.Case), nil
}

func (f fakeRunner) run(c problem.Case) engine.Run {
	var numbers []int
	for token := range strings.FieldsSeq(c.String()) {
		numbers = append(numbers, testenv.Must(strconv.Atoi(token)))
	}
	r := engine.Run{TestCase: engine.TestCase{Case: c}.WithAnswer(fmt.Sprint(numbers[len(numbers)-1]), engine.Computed)}
	r.Verdict, r.IsChecked = engine.AC, true
	if f.fails(numbers) {
		r.Verdict = engine.WA
	}
	return r
}

func TestAClueIsGivenOnlyIfNoRunContradictsIt(t *testing.T) {
	const array, number = "n in 1..1000; a[n] in 0..9", "x in 0..1e9"
	zeros := func(n int) string { return fmt.Sprintln(n) + strings.Repeat("0 ", n) }
	for _, row := range []struct {
		why, description, failure string
		fails                     func(numbers []int) bool
		want                      string
	}{
		{
			"an array of 13", array, zeros(14), func(a []int) bool { return a[0] >= 14 },
			`^\[It fails with n = 14, and passes with 13 when this input is cut short, and on \d\d other smaller inputs. Is an array`,
		},
		{"it fails at 10 too", array, zeros(14), func(a []int) bool { return a[0] == 10 || a[0] == 14 }, `^\[\]$`},
		{"it fails far below too", array, zeros(500), func(a []int) bool { return a[0] == 3 || a[0] >= 500 }, `^\[\]$`},
		{
			"it fails other values at 10", array, zeros(14),
			func(a []int) bool { return a[0] >= 14 || a[0] >= 10 && slices.Max(a[1:]) > 5 }, `^\[\]$`,
		},
		{
			"a signed short", number, "32768", func(x []int) bool { return x[0] >= 1<<15 },
			`^\[It fails with x = 32768 \(2\^15\), and passes with 32767 when the rest .* answer passes 2\^15`,
		},
		{"it fails a lower value too", number, "32768", func(x []int) bool { return x[0] >= 1<<15 || x[0] == 7 }, `^\[\]$`},
		{"it passes a higher value", number, "32768", func(x []int) bool { return x[0] == 1<<15 }, `^\[\]$`},
	} {
		runner := fakeRunner{fails: row.fails}
		finding := &engine.Finding{Run: runner.run(read(t, parse(t, row.description), row.failure))}
		describe.Clues.Analyze(t.Context(), finding, runner)
		if got := fmt.Sprint(finding.Clues); !regexp.MustCompile(row.want).MatchString(got) {
			t.Errorf("%s: got %s", row.why, got)
		}
	}
}
