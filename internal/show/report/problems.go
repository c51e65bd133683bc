package report

import (
	"fmt"
	"strings"

	"github.com/refute/refute/internal/games"
	"github.com/refute/refute/internal/term"
)

// Problems lists the built-in problems, their limits and their stress families.
func Problems(style term.Style) string {
	var blocks []string
	for _, p := range games.All {
		var rows [][]string
		for _, f := range p.Families() {
			purpose := style.Text(f.Purpose)
			if !f.Default {
				purpose = style.T("%s (only with --family)", purpose)
			}
			rows = append(rows, []string{f.Name, purpose})
		}
		facts := p.Facts()
		id := style.Paint(term.Bold, facts.ID)
		title := fmt.Sprintf("%s  %s  (%v, %d MB)\n", id, facts.Name, facts.TimeLimit, facts.MemoryMB)
		blocks = append(blocks, title+term.Indent(term.Table(rows)))
	}
	return strings.Join(blocks, "\n")
}
