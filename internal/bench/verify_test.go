package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/oracle"
)

const right = testdata + "submissions/right/"

func seconds(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds()
}

// verify returns how long a verify takes and how many cases it ran, and checks
// that its JSON holds want.
func verify(b *testing.B, refute, want string, args ...string) (took float64, cases int) {
	var report struct{ Cases int }
	took = seconds(func() {
		out, err := exec.Command(refute, append([]string{"verify", "--json", "--save="}, args...)...).Output()
		if !bytes.Contains(out, []byte(want)) || json.Unmarshal(out, &report) != nil {
			b.Fatalf("%v: %v: %s", args, err, out)
		}
	})
	return took, report.Cases
}

// BenchmarkRuns compares the rate of generated cases within a budget with that of
// a bare loop, which starts the program on ready-made files and enforces nothing.
func BenchmarkRuns(b *testing.B) {
	testenv.Need(b, "python3", "javac")
	refute, dir := buildRefute(b, ""), b.TempDir()
	testenv.Must(exec.Command(refute, "gen", "17837", "--count", "3000", "--out", dir).Output())
	testenv.Must(exec.Command("javac", "-d", dir, right+"17837/Main.java").Output())
	inputs := testenv.Must(filepath.Glob(dir + "/*.in"))
	python := strings.TrimSpace(string(testenv.Must(exec.Command("python3", "-c", "import sys; print(sys.executable)").Output())))
	for _, l := range []struct {
		name, source string
		argv         []string
		bare, rounds int
		budget       time.Duration
	}{
		{"C++", testdata + "baseline/stacks.cpp", []string{testenv.Compile(b, testdata+"baseline/stacks.cpp", "-static")}, 1500, 7, time.Second},
		{"Python", right + "17837/main.py", []string{python, right + "17837/main.py"}, 60, 1, 5 * time.Second},
		{"Java", right + "17837/Main.java", []string{"java", "-XX:+UseSerialGC", "-cp", dir, "Main"}, 20, 1, 8 * time.Second},
	} {
		b.Run(l.name, func(b *testing.B) {
			rate := func(jobs string) float64 {
				_, cases := verify(b, refute, `"AC"`, "17837", l.source, "--jobs", jobs, "--budget", l.budget.String())
				return float64(cases-len(testenv.Must(oracle.Lookup("17837")).Suite())) / l.budget.Seconds()
			}
			var bare, one, two float64 // sums over the rounds
			for range l.rounds {
				one += rate("1")
				bare += float64(l.bare) / seconds(func() {
					for _, input := range inputs[:l.bare] {
						run(input, l.argv...)
					}
				})
				two += rate("2")
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(one/float64(l.rounds), "cases/s")
			b.ReportMetric(one/bare, "x-bare-loop")
			b.ReportMetric(two/one, "x-with-2-jobs")
		})
		b.Run(l.name+"/shell-loop", func(b *testing.B) {
			const count, loop = 15, `for i in $(seq $1); do "$2" "$3" 17837 1 $i >"$5/in"; "$4" <"$5/in" >"$5/want"; "${@:6}" <"$5/in" | diff "$5/want" - || exit; done`
			args := []string{"-c", loop, "loop", fmt.Sprint(count), python, testdata + "baseline/workload.py", testenv.Compile(b, testdata+"baseline/stacks.cpp"), b.TempDir()}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(count/seconds(func() { testenv.Must(exec.Command("bash", append(args, l.argv...)...).Output()) }), "cases/s")
		})
	}
}

// BenchmarkWaiting is how long a user waits with default flags, once the build is cached.
func BenchmarkWaiting(b *testing.B) {
	testenv.Need(b, "python3", "javac", "g++")
	refute := buildRefute(b, "")
	for _, s := range []struct{ name, id, source, old, new string }{
		{"C++", "12100", testdata + "baseline/tiles.cpp", "= 2 * tile, open = 0", "= open = 2 * tile"},
		{"C++", "17837", testdata + "baseline/stacks.cpp", "<= 1000", "< 1000"},
		{"Python", "12100", right + "12100/main.py", " and not merged", ""},
		{"Python", "17837", right + "17837/main.py", "1001", "1000"},
		{"Java", "12100", right + "12100/Main.java", " && !merged", ""},
		{"Java", "17837", right + "17837/Main.java", "<= 1000", "< 1000"},
	} {
		b.Run(s.name+"/"+s.id, func(b *testing.B) {
			wrong := writeTemp(b, filepath.Base(s.source), bytes.Replace(testenv.Must(os.ReadFile(s.source)), []byte(s.old), []byte(s.new), 1))
			verify(b, refute, `"fault"`, s.id, wrong)
			verify(b, refute, `"AC"`, s.id, s.source, "--budget", "0")
			refuted, _ := verify(b, refute, `"fault"`, s.id, wrong)
			passed, _ := verify(b, refute, `"AC"`, s.id, s.source)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(refuted, "s-wrong")
			b.ReportMetric(passed, "s-right")
		})
	}
}
