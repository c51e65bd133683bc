package bench

import (
	"os"
	"testing"

	"github.com/refute/refute/internal/testenv"
)

// BenchmarkArrays is the CPU time of a C++ generator and validator of long arrays over
// that of `refute gen` and `refute validate`.
func BenchmarkArrays(b *testing.B) {
	refute := buildRefute(b, "")
	description := writeTemp(b, "long.refute", []byte("n in 200000; a[n] in -1e9..1e9"))
	generator := testenv.Compile(b, "testdata/generate.cpp", "-static")
	validator := testenv.Compile(b, "testdata/validate.cpp", "-static")

	for _, seed := range []string{"1", "77001"} {
		b.Run("gen/seed="+seed, func(b *testing.B) {
			const count = "50"
			gen := []string{refute, "gen", description, "--count", count, "--seed", seed}
			cpu, outputs := race(os.DevNull, []string{generator, count}, gen)
			report(b, cpu[0]/cpu[1], "x-printf")
			report(b, float64(len(outputs[1]))/float64(len(outputs[0])), "of-its-bytes")
		})
	}
	b.Run("validate", func(b *testing.B) {
		const count = "25" // refute reads 64 MiB at most
		arrays := writeTemp(b, "arrays", output(b, "", generator, count))
		cpu, _ := race(arrays, []string{validator}, []string{refute, "validate", description})
		report(b, cpu[0]/cpu[1], "x-scanf")
	})
}
