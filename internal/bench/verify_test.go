package bench

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/refute/refute/internal/testenv"
)

const right = testdata + "submissions/right/"

func seconds(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds()
}

// verify returns how long a verify takes, and checks that its JSON holds want.
func verify(b *testing.B, refute, want string, args ...string) float64 {
	return seconds(func() {
		out, err := exec.Command(refute, append([]string{"verify", "--json", "--save="}, args...)...).Output()
		if !bytes.Contains(out, []byte(want)) {
			b.Fatalf("%v: %v: %s", args, err, out)
		}
	})
}

// BenchmarkRuns compares the rate of generated cases with that of a bare loop,
// which starts the program on ready-made files and enforces nothing. The time of
// the suite is taken off.
func BenchmarkRuns(b *testing.B) {
	testenv.Need(b, "python3", "javac")
	refute, dir := buildRefute(b, ""), b.TempDir()
	testenv.Must(exec.Command(refute, "gen", "17837", "--count", "3000", "--out", dir).Output())
	testenv.Must(exec.Command("javac", "-d", dir, right+"17837/Main.java").Output())
	inputs := testenv.Must(filepath.Glob(dir + "/*.in"))
	python := strings.TrimSpace(string(testenv.Must(exec.Command("python3", "-c", "import sys; print(sys.executable)").Output())))
	for _, l := range []struct {
		name, source    string
		argv            []string
		bare, generated int
	}{
		{"C++", testdata + "baseline/stacks.cpp", []string{testenv.Compile(b, testdata+"baseline/stacks.cpp", "-static")}, 3000, 6000},
		{"Python", right + "17837/main.py", []string{python, right + "17837/main.py"}, 150, 1500},
		{"Java", right + "17837/Main.java", []string{"java", "-XX:+UseSerialGC", "-cp", dir, "Main"}, 40, 3000},
	} {
		b.Run(l.name, func(b *testing.B) {
			timed := func(jobs string, count int) float64 {
				return verify(b, refute, `"AC"`, "17837", l.source, "--jobs", jobs, "--count", fmt.Sprint(count))
			}
			timed("2", 0) // builds
			var bare, one, two float64
			for range 5 {
				bare = max(bare, float64(l.bare)/seconds(func() {
					for _, input := range inputs[:l.bare] {
						run(input, l.argv...)
					}
				}))
				one = max(one, float64(l.generated)/(timed("1", l.generated)-timed("1", 0)))
				two = max(two, float64(l.generated)/(timed("2", l.generated)-timed("2", 0)))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(one, "cases/s")
			b.ReportMetric(one/bare, "x-bare-loop")
			b.ReportMetric(two/one, "x-with-2-jobs")
		})
		b.Run(l.name+"/shell-loop", func(b *testing.B) {
			const count, loop = 40, `for i in $(seq $1); do "$2" "$3" 17837 1 $i >"$5/in"; "$4" <"$5/in" >"$5/want"; "${@:6}" <"$5/in" | diff "$5/want" - || exit; done`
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
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(verify(b, refute, `"fault"`, s.id, wrong), "s-wrong")
			b.ReportMetric(verify(b, refute, `"AC"`, s.id, s.source), "s-right")
		})
	}
}
