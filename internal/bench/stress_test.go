package bench

import (
	"strconv"
	"testing"
	"time"

	"github.com/refute/refute/internal/testenv"
)

// shellLoop is the usual stress test. Its arguments are how many cases, a folder, and the
// commands of the generator, the reference and the solution.
const shellLoop = `for seed in $(seq "$1"); do
	$3 "$seed" >"$2/in"
	$4 <"$2/in" >"$2/want"
	$5 <"$2/in" >"$2/got"
	diff "$2/want" "$2/got" || exit
done`

// BenchmarkStress compares the cases a second of `refute stress` on one job with those of a shell loop.
func BenchmarkStress(b *testing.B) {
	const rounds, budget, loopCases = 5, 2 * time.Second, 30
	refute, interpreter := buildRefute(b, ""), python(b)
	for _, l := range []struct {
		name, extension string
		command         func(source string) string
	}{
		{"C++", ".cpp", func(source string) string { return testenv.Compile(b, source) }},
		{"Python", ".py", func(source string) string { return interpreter + " " + source }},
	} {
		solution, reference := "testdata/linear"+l.extension, "testdata/brute"+l.extension
		commands := []string{interpreter + " testdata/small.py", l.command(reference), l.command(solution)}
		b.Run(l.name, func(b *testing.B) {
			loop := append([]string{"bash", "-c", shellLoop, "loop", strconv.Itoa(loopCases), b.TempDir()}, commands...)
			stress := []string{refute, "stress", solution, "--reference", reference, "--input", "n in 1..10; a[n] in -100..100"}
			judge(b, passes, append(stress, "--count", "1")...) // which builds them

			var byLoop, byRefute float64 // sums over the rounds
			for range rounds {
				byLoop += loopCases / seconds(func() { output(b, "", loop...) })
				_, cases := judge(b, passes, append(stress, "--jobs", "1", "--budget", budget.String())...)
				byRefute += float64(cases) / budget.Seconds()
			}
			report(b, byRefute/rounds, "cases/s")
			report(b, byRefute/byLoop, "x-shell-loop")
		})
	}
}
