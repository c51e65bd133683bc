package bench

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/refute/refute/internal/testenv"
)

const testdata = "../../testdata/"

func buildRefute(b *testing.B, tags string) string {
	path := filepath.Join(b.TempDir(), "refute")
	testenv.Must(exec.Command("go", "build", "-tags", tags, "-o", path, "../../cmd/refute").Output())
	return path
}

func writeTemp(b *testing.B, name string, text []byte) string {
	path := filepath.Join(b.TempDir(), name)
	if err := os.WriteFile(path, text, 0o644); err != nil {
		b.Fatal(err)
	}
	return path
}

// run gives a command a file on stdin, and returns its output and its CPU time.
func run(input string, argv ...string) ([]byte, time.Duration) {
	cmd := exec.Command(argv[0], argv[1:]...)
	f := testenv.Must(os.Open(input))
	defer f.Close()
	cmd.Stdin = f
	out := testenv.Must(cmd.Output())
	return out, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

// race runs the commands in turn, checks that they print the same, and returns
// the least CPU time of each.
func race(b *testing.B, input string, commands ...[]string) []float64 {
	least := make([]float64, len(commands))
	for round := range 5 {
		var want []byte
		for i, argv := range commands {
			out, cpu := run(input, argv...)
			if i == 0 {
				want = out
			} else if !bytes.Equal(out, want) {
				b.Fatalf("%v and %v give different answers", commands[0], argv)
			}
			if round == 0 || cpu.Seconds() < least[i] {
				least[i] = cpu.Seconds()
			}
		}
	}
	return least
}

// BenchmarkSolve is the baseline's CPU time over that of `refute solve`. The
// solvers were tuned on seed 1.
func BenchmarkSolve(b *testing.B) {
	testenv.Need(b, "python3")
	refute, portable := buildRefute(b, ""), buildRefute(b, "purego")
	for _, w := range []struct {
		id, source, define string
		cases              int
	}{
		{"12100", "tiles.cpp", "-DMOVES=5", 1500}, {"12094", "tiles.cpp", "-DMOVES=10", 30},
		{"17780", "stacks.cpp", "-DBOTTOM_ONLY=1", 20000}, {"17837", "stacks.cpp", "-DBOTTOM_ONLY=0", 20000},
	} {
		baseline := testenv.Compile(b, testdata+"baseline/"+w.source, w.define, "-static")
		for _, seed := range []string{"1", "77001"} {
			b.Run(fmt.Sprintf("%s/seed=%s", w.id, seed), func(b *testing.B) {
				cases := testenv.Must(exec.Command("python3", testdata+"baseline/workload.py", w.id, strconv.Itoa(w.cases), seed).Output())
				cpu := race(b, writeTemp(b, "cases", cases), []string{baseline}, []string{refute, "solve", w.id}, []string{portable, "solve", w.id})
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(cpu[0]/cpu[1], "x-baseline")
				b.ReportMetric(cpu[0]/cpu[2], "x-baseline-portable")
			})
		}
	}
	b.Run("12094/worst", func(b *testing.B) {
		cpu := race(b, testdata+"baseline/worst-12094.in", []string{refute, "solve", "12094"}, []string{portable, "solve", "12094"})
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(1000*cpu[0], "ms")
		b.ReportMetric(1000*cpu[1], "ms-portable")
	})
}
