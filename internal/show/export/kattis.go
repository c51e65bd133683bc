package export

import (
	_ "embed"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/atomicfile"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/folder"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/store"
)

// validator lacks the lines that read a case, which go in place of "// CASE".
//
//go:embed validate.cpp.txt
var validator string

const metadata = `name: "%s"
source: "After Baekjoon Online Judge problem %s; statement and tests by refute"
validation: default
limits:
  memory: %d
`

// A package shows samplesWanted of its tests as samples. Their boards have sampleSize rows.
const samplesWanted, sampleSize = 2, 4

// KattisName returns the short name that a package at a path has, and whether that is allowed.
func KattisName(target string) (name string, isValid bool) {
	absolute, _ := filepath.Abs(target) // it has just been written to
	name = filepath.Base(absolute)
	if folder.IsZip(name) {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	return name, regexp.MustCompile(`^[a-z0-9]+$`).MatchString(name)
}

// plainText knows as much of LaTeX as the statements use.
func plainText(statement string) string {
	text := regexp.MustCompile(`\\(?:problemname|section\*)\{(.*)\}`).ReplaceAllString(statement, "$1")
	text = regexp.MustCompile(`\\(?:begin|end)\{itemize\}\n`).ReplaceAllString(text, "")
	return strings.NewReplacer(`\item`, "-", `\times`, "x", `\le`, "<=", "$", "").Replace(text)
}

// Kattis writes a legacy problem package without its tests, and returns the format that
// writes those. It is told how many there will be.
func Kattis(p game.Packager, dir string, tests int) (Format, error) {
	facts, parts := p.Facts(), p.Package()
	for path, text := range map[string]string{
		"problem.yaml":                      fmt.Sprintf(metadata, parts.Title, facts.ID, facts.MemoryMB),
		".timelimit":                        fmt.Sprintln(facts.TimeLimit.Seconds()),
		"domjudge-problem.ini":              fmt.Sprintf("timelimit='%v'\n", facts.TimeLimit.Seconds()),
		"problem.txt":                       plainText(parts.Statement),
		"problem_statement/problem.en.tex":  parts.Statement,
		"input_validators/validate.cpp":     strings.Replace(validator, "  // CASE\n", parts.Validator, 1),
		"submissions/accepted/solution.cpp": parts.Solution,
	} {
		if err := atomicfile.Write(filepath.Join(dir, path), []byte(text)); err != nil {
			return nil, err
		}
	}

	samples, digits := 0, len(strconv.Itoa(tests))
	return func(i int, tc engine.TestCase) error {
		// The first cases catch the known faults, so they stay secret.
		mayBeShown := i >= game.SuiteHead
		hasAnEnd := game.Number(tc) > 0
		makesASample := mayBeShown && hasAnEnd && tc.Case.Size() == sampleSize
		group := "secret"
		if makesASample && samples < samplesWanted {
			group = "sample"
			samples++
		}
		return store.Write(filepath.Join(dir, "data", group, fmt.Sprintf("%0*d", digits, i+1)), tc)
	}, nil
}
