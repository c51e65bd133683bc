package bench

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/refute/refute/internal/testenv"
)

const (
	root     = "../../"
	baseline = root + "testdata/baseline/"
	right    = root + "testdata/submissions/right/"
)

// report gives a benchmark's figure. The time of the whole benchmark means nothing.
func report(b *testing.B, figure float64, unit string) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(figure, unit)
}

// output runs a command in a folder, and ends the benchmark if it fails.
func output(b *testing.B, dir string, argv ...string) []byte {
	b.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		b.Fatalf("%v: %v\n%.2000s%.2000s", argv, err, out, &stderr)
	}
	return out
}

// buildRefute builds the command.
func buildRefute(b *testing.B, tags string) string {
	path := filepath.Join(b.TempDir(), "refute")
	output(b, root, "go", "build", "-tags", tags, "-o", path, "./cmd/refute")
	return path
}

// python returns the interpreter itself. A version manager's wrapper would slow each start.
func python(b *testing.B) string {
	testenv.Need(b, "python3")
	return strings.TrimSpace(string(output(b, "", "python3", "-c", "import sys; print(sys.executable)")))
}

func writeTemp(b *testing.B, name string, text []byte) string {
	path := filepath.Join(b.TempDir(), name)
	if err := os.WriteFile(path, text, 0o644); err != nil {
		b.Fatal(err)
	}
	return path
}

func seconds(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds()
}

// run gives a command a file on stdin, and returns its output and its CPU time in seconds.
func run(input string, argv ...string) (out []byte, cpu float64) {
	cmd := exec.Command(argv[0], argv[1:]...)
	f := testenv.Must(os.Open(input))
	defer f.Close()
	cmd.Stdin = f
	out = testenv.Must(cmd.Output())
	return out, (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
}

// race runs the commands in turn a few times, and returns the least CPU time of each and
// what it printed.
func race(input string, commands ...[]string) (least []float64, outputs [][]byte) {
	const rounds = 7
	least, outputs = make([]float64, len(commands)), make([][]byte, len(commands))
	for round := range rounds {
		for i, argv := range commands {
			out, cpu := run(input, argv...)
			outputs[i] = out
			if round == 0 || cpu < least[i] {
				least[i] = cpu
			}
		}
	}
	return least, outputs
}

// judge runs `refute verify` or `refute stress`, and checks that its JSON holds want. It
// returns how many seconds that took, and how many cases were run.
func judge(b *testing.B, want string, argv ...string) (took float64, cases int) {
	var verdict struct{ Cases int }
	took = seconds(func() {
		out, err := exec.Command(argv[0], append(argv[1:], "--json", "--save=")...).Output()
		if !bytes.Contains(out, []byte(want)) || json.Unmarshal(out, &verdict) != nil {
			b.Fatalf("%v: %v: %s", argv, err, out)
		}
	})
	return took, verdict.Cases
}

// What judge may want.
const (
	passes  = `"AC"`
	isNamed = `"fault"`
)
