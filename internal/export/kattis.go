package export

import (
	"bytes"
	"embed"
	"fmt"
	"path/filepath"
	"strconv"
	"text/template"

	"github.com/refute/refute"
	"github.com/refute/refute/internal/atomicfile"
	"github.com/refute/refute/oracle"
)

//go:embed assets
var assets embed.FS

// startKattis writes all of a legacy problem package but its cases, and returns
// the function that writes those.
func startKattis(p *oracle.Problem, dir string, total int) (func(int, oracle.Example) error, error) {
	// The statement is set in plain LaTeX, so its title has to be ASCII.
	game, title, setting := "tiles", p.Name, fmt.Sprint("MOVES ", p.Moves)
	if p.Moves == 0 {
		game, title, setting = "stacks", "New Game 2", "BOTTOM_ONLY 0"
		if p.BottomOnly {
			title, setting = "New Game", "BOTTOM_ONLY 1"
		}
	}
	solution, err := refute.Files.ReadFile("testdata/baseline/" + game + ".cpp")
	if err != nil {
		return nil, err
	}
	_, solution, _ = bytes.Cut(solution, []byte("#include"))
	files := map[string][]byte{
		"submissions/accepted/solution.cpp": fmt.Appendf(nil, "#define %s\n#include%s", setting, solution),
		".timelimit":                        fmt.Appendln(nil, p.TimeLimit.Seconds()),
	}
	templates := template.Must(template.New("").Delims("<%", "%>").ParseFS(assets, "assets/*"))
	for path, name := range map[string]string{
		"problem.yaml": "problem.yaml", "problem_statement/problem.en.tex": game + ".tex", "input_validators/validate.cpp": "validate.cpp.txt",
	} {
		var text bytes.Buffer
		if err := templates.ExecuteTemplate(&text, name, map[string]any{"Problem": p, "Title": title}); err != nil {
			return nil, err
		}
		files[path] = text.Bytes()
	}
	for path, text := range files {
		if err := atomicfile.Write(filepath.Join(dir, path), text); err != nil {
			return nil, err
		}
	}

	samples, digits := 0, len(strconv.Itoa(total))
	return func(i int, e oracle.Example) error {
		// The samples are small, and not among the first cases, which catch the known faults.
		group := "secret"
		if samples < 2 && i >= 25 && e.Case.Size() == 4 && e.Answer > 0 {
			group = "sample"
			samples++
		}
		return atomicfile.WriteCase(filepath.Join(dir, "data", group, fmt.Sprintf("%0*d", digits, i+1)), e.Case.String(), e.Answer)
	}, nil
}
