package bench

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/refute/refute/internal/testenv"
	"github.com/refute/refute/oracle"
)

// BenchmarkRuns compares the rate of generated cases within a budget with that of
// a bare loop, which starts the program on ready-made files and enforces nothing.
func BenchmarkRuns(b *testing.B) {
	testenv.Need(b, "gcc", "javac")
	refute, dir := buildRefute(b, ""), b.TempDir()
	inC, inCpp := right+"17837/main.c", baseline+"stacks.cpp"
	inPython, inJava := right+"17837/main.py", right+"17837/Main.java"
	output(b, "", refute, "gen", "17837", "--count", "1500", "--out", dir)
	output(b, "", "javac", "-d", dir, inJava)
	output(b, "", "gcc", "-O2", "-static", "-o", dir+"/c", inC)
	inputs := testenv.Must(filepath.Glob(dir + "/*.in"))
	suiteCases := len(testenv.Must(oracle.Lookup("17837")).Suite())

	for _, l := range []struct {
		name, source      string
		argv              []string
		bareCases, rounds int
		budget            time.Duration
	}{
		{"C", inC, []string{dir + "/c"}, 1500, 7, time.Second},
		{"C++", inCpp, []string{testenv.Compile(b, inCpp, "-static")}, 1500, 7, time.Second},
		{"Python", inPython, []string{python(b), inPython}, 60, 1, 5 * time.Second},
		{"Java", inJava, []string{"java", "-XX:+UseSerialGC", "-cp", dir, "Main"}, 20, 1, 8 * time.Second},
	} {
		b.Run(l.name, func(b *testing.B) {
			rate := func(jobs string) float64 {
				_, cases := judge(b, passes, refute, "verify", "17837", l.source, "--jobs", jobs, "--budget", l.budget.String())
				return float64(cases-suiteCases) / l.budget.Seconds()
			}
			bareLoop := func() {
				for _, input := range inputs[:l.bareCases] {
					run(input, l.argv...)
				}
			}
			var bare, one, two float64 // sums over the rounds
			for range l.rounds {
				one += rate("1")
				bare += float64(l.bareCases) / seconds(bareLoop)
				two += rate("2")
			}
			report(b, one/float64(l.rounds), "cases/s")
			report(b, one/bare, "x-bare-loop")
			report(b, two/one, "x-with-2-jobs")
		})
	}
}

// BenchmarkWaiting is how long a user waits with default flags, once the build is cached.
func BenchmarkWaiting(b *testing.B) {
	testenv.Need(b, "python3", "javac", "g++")
	refute := buildRefute(b, "")
	for _, s := range []struct{ name, id, source, old, new string }{
		{"C++", "12100", baseline + "tiles.cpp", "= 2 * tile, open = 0", "= open = 2 * tile"},
		{"C++", "17837", baseline + "stacks.cpp", "<= 1000", "< 1000"},
		{"Python", "12100", right + "12100/main.py", " and not merged", ""},
		{"Python", "17837", right + "17837/main.py", "1001", "1000"},
		{"Java", "12100", right + "12100/Main.java", " && !merged", ""},
		{"Java", "17837", right + "17837/Main.java", "<= 1000", "< 1000"},
	} {
		b.Run(s.name+"/"+s.id, func(b *testing.B) {
			planted := bytes.Replace(testenv.Must(os.ReadFile(s.source)), []byte(s.old), []byte(s.new), 1)
			verifyWrong := []string{refute, "verify", s.id, writeTemp(b, filepath.Base(s.source), planted), "--fix", "off"}
			verifyRight := []string{refute, "verify", s.id, s.source}
			judge(b, isNamed, verifyWrong...) // these two build them
			judge(b, passes, append(verifyRight, "--budget", "0")...)

			refuted, _ := judge(b, isNamed, verifyWrong...)
			passed, _ := judge(b, passes, verifyRight...)
			report(b, refuted, "s-wrong")
			report(b, passed, "s-right")
		})
	}
}
