package export

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games"
	"github.com/refute/refute/internal/testenv"
)

func TestKattisPackageChecksOut(t *testing.T) {
	for _, p := range games.All {
		t.Run(p.Facts().ID, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			session := engine.NewSession(p.Engine(), engine.NewWorkers(1), engine.Options{Seed: 1, Count: 3})
			session.AddSuite()
			format := testenv.Must(Kattis(p, dir, len(p.Suite())+3))
			if n, err := Write(t.Context(), session, format); n != len(p.Suite())+3 || err != nil {
				t.Fatalf("wrote %d cases, error %v", n, err)
			}
			if text := string(testenv.Must(os.ReadFile(dir + "/problem.txt"))); strings.ContainsAny(text, `\${}`) || !strings.Contains(text, "\nInput\n") {
				t.Errorf("the plain statement is\n%s", text)
			}
			validator := testenv.Compile(t, filepath.Join(dir, "input_validators/validate.cpp"), "-O0")
			solution := testenv.Compile(t, filepath.Join(dir, "submissions/accepted/solution.cpp"))
			run := func(program, input string) (string, int) {
				cmd := exec.Command(program)
				cmd.Stdin = strings.NewReader(input)
				out, _ := cmd.Output()
				return string(out), cmd.ProcessState.ExitCode()
			}
			inputs, samples := testenv.Must(filepath.Glob(dir+"/data/*/*.in")), testenv.Must(filepath.Glob(dir+"/data/sample/*.in"))
			if len(inputs) != len(p.Suite())+3 || len(samples) != 2 {
				t.Fatalf("%d inputs, %d samples", len(inputs), len(samples))
			}
			for _, path := range inputs {
				input, want := string(testenv.Must(os.ReadFile(path))), testenv.Must(os.ReadFile(strings.TrimSuffix(path, "in")+"ans"))
				got, _ := run(solution, input)
				if _, status := run(validator, input); status != 42 || got != string(want) {
					t.Errorf("%s: the validator exits with %d; the solution prints %q, want %q", path, status, got, want)
				}
			}
			good := string(testenv.Must(os.ReadFile(samples[0])))
			for _, bad := range []string{
				"", good + "\n", good[:len(good)-1], "0" + good, strings.Replace(good, " ", "  ", 1), strings.ReplaceAll(good, "\n", "\r\n"),
				"1\n0\n", "1\n6\n", "1\n2048\n", "4 4\n" + strings.Repeat("0 0 0 0\n", 4) + strings.Repeat("1 1 1\n", 4),
			} {
				if _, status := run(validator, bad); status != 43 {
					t.Errorf("%q: the validator exits with %d", bad, status)
				}
			}
		})
	}
}
