package bench

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/refute/refute/internal/testenv"
)

// peaks runs a command, and returns its own peak memory so far, in MB, every few milliseconds.
func peaks(b *testing.B, argv ...string) (megabytes []float64) {
	if runtime.GOOS != "linux" {
		b.Skip("memory is read from /proc")
	}
	cmd := exec.Command(argv[0], argv[1:]...)
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	highWater := regexp.MustCompile(`VmHWM:\s*(\d+) kB`)
	for range time.Tick(5 * time.Millisecond) {
		status := testenv.Must(os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid)))
		kilobytes := highWater.FindSubmatch(status)
		if hasEnded := kilobytes == nil; hasEnded {
			break
		}
		megabytes = append(megabytes, testenv.Must(strconv.ParseFloat(string(kilobytes[1]), 64))/1024)
	}
	if err := cmd.Wait(); err != nil {
		b.Fatalf("%v: %v", argv, err)
	}
	return megabytes
}

func BenchmarkSolveMemory(b *testing.B) {
	refute := buildRefute(b, "")
	for _, count := range []string{"10000", "1000000"} {
		cases := writeTemp(b, "cases", output(b, "", refute, "gen", "17837", "--family", "uniform", "--count", count))
		report(b, slices.Max(peaks(b, refute, "solve", "17837", cases)), "MB-"+count+"-cases")
	}
	report(b, slices.Max(peaks(b, refute, "solve", "12094", baseline+"worst-12094.in")), "MB-worst-12094")
}

// BenchmarkStressMemory is the peak of `refute stress` itself, halfway through its budget and at the end.
func BenchmarkStressMemory(b *testing.B) {
	testenv.Need(b, "g++")
	refute := buildRefute(b, "")
	for _, w := range []struct {
		numbers int
		budget  string
	}{{10, "2m"}, {200_000, "2m"}, {2_000_000, "1m"}} {
		b.Run(strconv.Itoa(w.numbers), func(b *testing.B) {
			const solution, bytesPerNumber = "testdata/linear.cpp", len("-123456789 ")
			description := fmt.Sprintf("n in 1..%d; a[n] in -1e9..1e9", w.numbers)
			all := peaks(b, refute, "stress", solution, "--reference", solution, "--input", description, "--budget", w.budget)
			report(b, all[len(all)/2], "MB-halfway")
			report(b, slices.Max(all), "MB")
			report(b, float64(w.numbers*bytesPerNumber)/(1<<20), "MB-largest-case")
		})
	}
}
