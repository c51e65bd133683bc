package bench

import (
	"bytes"
	"fmt"
	"strconv"
	"testing"

	"github.com/refute/refute/internal/testenv"
)

// raceAlike is [race] for commands that must give the same answers.
func raceAlike(b *testing.B, input string, commands ...[]string) []float64 {
	least, outputs := race(input, commands...)
	for i, out := range outputs {
		if !bytes.Equal(out, outputs[0]) {
			b.Fatalf("%v and %v give different answers", commands[0], commands[i])
		}
	}
	return least
}

// BenchmarkSolve is the baseline's CPU time over that of `refute solve`. The
// solvers were tuned on seed 1.
func BenchmarkSolve(b *testing.B) {
	refute, portable := buildRefute(b, ""), buildRefute(b, "purego")
	for _, w := range []struct {
		id, source, define string
		cases              int
	}{
		{"12100", "tiles.cpp", "-DMOVES=5", 1500},
		{"12094", "tiles.cpp", "-DMOVES=10", 30},
		{"17780", "stacks.cpp", "-DBOTTOM_ONLY=1", 20000},
		{"17837", "stacks.cpp", "-DBOTTOM_ONLY=0", 20000},
	} {
		usual := testenv.Compile(b, baseline+w.source, w.define, "-static")
		for _, seed := range []string{"1", "77001"} {
			b.Run(fmt.Sprintf("%s/seed=%s", w.id, seed), func(b *testing.B) {
				workload := output(b, "", python(b), baseline+"workload.py", w.id, strconv.Itoa(w.cases), seed)
				cases := writeTemp(b, "cases", workload)
				cpu := raceAlike(b, cases, []string{usual}, []string{refute, "solve", w.id}, []string{portable, "solve", w.id})
				report(b, cpu[0]/cpu[1], "x-baseline")
				report(b, cpu[0]/cpu[2], "x-baseline-portable")
			})
		}
	}
	b.Run("12094/worst", func(b *testing.B) {
		cpu := raceAlike(b, baseline+"worst-12094.in", []string{refute, "solve", "12094"}, []string{portable, "solve", "12094"})
		report(b, 1000*cpu[0], "ms")
		report(b, 1000*cpu[1], "ms-portable")
	})
}
