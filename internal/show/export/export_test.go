package export

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/testenv"
)

// The exit statuses of a Kattis validator.
const valid, invalid = 42, 43

func readText(path string) string { return string(testenv.Must(os.ReadFile(path))) }

func run(program, input string) (output string, status int) {
	cmd := exec.Command(program)
	cmd.Stdin = strings.NewReader(input)
	out, _ := cmd.Output() // the status tells
	return string(out), cmd.ProcessState.ExitCode()
}

// writeKattis exports the suite and a few generated cases.
func writeKattis(t *testing.T, p game.Game) (dir string, tests int) {
	const generated = 3
	dir, tests = t.TempDir(), len(p.Suite())+generated
	session := engine.NewSession(p.Engine(), engine.NewWorkers(1), engine.Options{Seed: 1, Count: generated})
	session.Stored = p.Suite()
	format := testenv.Must(Kattis(p, dir, tests))
	if written, err := Write(t.Context(), session, format); written != tests || err != nil {
		t.Fatalf("wrote %d cases, error %v", written, err)
	}
	return dir, tests
}

// badInputs are valid in no game. Some are a good input, spoiled.
func badInputs(good string) map[string]string {
	return map[string]string{
		"nothing":            "",
		"a blank line":       good + "\n",
		"no final newline":   strings.TrimSuffix(good, "\n"),
		"a leading zero":     "0" + good,
		"two spaces":         strings.Replace(good, " ", "  ", 1),
		"CRLF":               strings.ReplaceAll(good, "\n", "\r\n"),
		"no tile":            "1\n0\n",
		"no power of two":    "1\n6\n",
		"too large a tile":   "1\n2048\n",
		"pieces on one cell": "4 4\n" + strings.Repeat("0 0 0 0\n", 4) + strings.Repeat("1 1 1\n", 4),
	}
}

func TestKattisPackageChecksOut(t *testing.T) {
	for _, p := range games.All {
		t.Run(p.Facts().ID, func(t *testing.T) {
			t.Parallel()
			dir, tests := writeKattis(t, p)
			statement := readText(dir + "/problem.txt")
			if strings.ContainsAny(statement, `\${}`) || !strings.Contains(statement, "\nInput\n") {
				t.Errorf("the plain statement is\n%s", statement)
			}

			inputs := testenv.Must(filepath.Glob(dir + "/data/*/*.in"))
			samples := testenv.Must(filepath.Glob(dir + "/data/sample/*.in"))
			if len(inputs) != tests || len(samples) != samplesWanted {
				t.Fatalf("%d inputs, %d samples", len(inputs), len(samples))
			}

			validator := testenv.Compile(t, filepath.Join(dir, "input_validators/validate.cpp"), "-O0")
			solution := testenv.Compile(t, filepath.Join(dir, "submissions/accepted/solution.cpp"))
			for _, path := range inputs {
				input, want := readText(path), readText(strings.TrimSuffix(path, ".in")+".ans")
				if _, status := run(validator, input); status != valid {
					t.Errorf("%s: the validator exits with %d", path, status)
				}
				if got, _ := run(solution, input); got != want {
					t.Errorf("%s: the solution prints %q, want %q", path, got, want)
				}
			}
			for why, input := range badInputs(readText(samples[0])) {
				if _, status := run(validator, input); status != invalid {
					t.Errorf("%s: the validator exits with %d", why, status)
				}
			}
		})
	}
}
