package bench

import (
	"fmt"
	"os"
	"os/exec"
	"testing"

	"github.com/refute/refute/internal/run/sandbox"
	"github.com/refute/refute/internal/testenv"
)

// BenchmarkSolveMemory is the peak of `refute solve`, measured as a submission's is.
func BenchmarkSolveMemory(b *testing.B) {
	refute := buildRefute(b, "")
	peak := func(id, input string) float64 {
		box := testenv.Must(sandbox.New(sandbox.Config{}))
		defer box.Close()
		// The answers to a million cases pass the limit on output, so they are dropped.
		r := testenv.Must(box.Run(b.Context(), sandbox.Request{
			Argv: []string{"/bin/sh", "-c", `exec "$@" >/dev/null`, "sh", refute, "solve", id, input}, Measure: true, Limits: sandbox.Limits{Processes: 1},
		}))
		if r.Exit != 0 || r.Signal != 0 {
			b.Fatalf("%s: %s", r.Describe(), r.Stderr)
		}
		return float64(r.MemoryKB) / 1024
	}
	b.ReportMetric(0, "ns/op")
	for _, count := range []int{1000, 1_000_000} {
		cases := testenv.Must(exec.Command(refute, "gen", "17837", "--family", "uniform", "--count", fmt.Sprint(count)).Output())
		b.ReportMetric(peak("17837", writeTemp(b, "cases", cases)), fmt.Sprintf("MB-%d-cases", count))
	}
	b.ReportMetric(peak("12094", writeTemp(b, "worst", testenv.Must(os.ReadFile(testdata+"baseline/worst-12094.in")))), "MB-worst-12094")
}
