package bench

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/refute/refute/internal/testenv"
)

// A fuzzer is the test program of package fuzz, built as `go test -fuzz` builds it.
type fuzzer struct{ dir, program string }

func buildFuzzer(b *testing.B) fuzzer {
	f := fuzzer{dir: filepath.Join(root, "fuzz"), program: filepath.Join(b.TempDir(), "fuzzer")}
	output(b, f.dir, "go", "test", "-c", "-fuzz", "Fuzz", "-o", f.program)
	return f
}

// cases returns how many a target gets through in ten seconds, from an empty cache.
func (f fuzzer) cases(b *testing.B, target string) float64 {
	flags := []string{"-test.run=^$", "-test.fuzz=^" + target + "$", "-test.fuzztime=10s", "-test.fuzzcachedir", b.TempDir()}
	cmd := exec.Command(f.program, flags...)
	cmd.Dir = f.dir
	progress, err := cmd.CombinedOutput()
	if err != nil {
		b.Fatalf("%v\n%s", err, progress)
	}
	counts := regexp.MustCompile(`execs: (\d+)`).FindAllSubmatch(progress, -1)
	return testenv.Must(strconv.ParseFloat(string(counts[len(counts)-1][1]), 64))
}

// BenchmarkFuzz counts the cases that each target gets through.
func BenchmarkFuzz(b *testing.B) {
	fuzzer := buildFuzzer(b)
	for _, target := range []string{"Fuzz12100", "Fuzz17780", "Fuzz17837"} {
		b.Run(target, func(b *testing.B) { report(b, fuzzer.cases(b, target), "cases") })
	}
}
