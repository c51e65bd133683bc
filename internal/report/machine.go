package report

import (
	"fmt"
	"runtime"

	"github.com/refute/refute/internal/lang"
	"github.com/refute/refute/internal/sandbox"
	"github.com/refute/refute/internal/term"
	"github.com/refute/refute/oracle"
)

// Problems lists the problems, their limits and their stress families.
func Problems(style term.Style) (text string) {
	for i, p := range oracle.Problems() {
		if i > 0 {
			text += "\n"
		}
		text += fmt.Sprintf("%s  %s  (%v, %d MB)\n", style.Paint(term.Bold, p.ID), p.Name, p.TimeLimit, p.MemoryMB)
		var rows [][]string
		for _, f := range p.Families() {
			purpose := style.Text(f.Purpose)
			if !f.Default {
				purpose = style.T("%s (only with --family)", purpose)
			}
			rows = append(rows, []string{f.Name, purpose})
		}
		text += term.Indent(term.Table(rows))
	}
	return text
}

// Doctor says which compilers are found, and what can be enforced here.
func Doctor(style term.Style) (string, error) {
	var tools [][]string
	for _, l := range lang.Languages {
		if path, err := l.Tool(""); err != nil {
			tools = append(tools, []string{l.Name, style.Paint(term.Yellow, style.T("missing")), err.Error()})
		} else {
			tools = append(tools, []string{l.Name, style.Paint(term.Green, style.T("found")), term.Line(path)})
		}
	}
	box, err := sandbox.New(sandbox.Config{})
	if err != nil {
		return "", err
	}
	defer box.Close()
	cache, err := lang.OpenCache()
	if err != nil {
		return "", err
	}
	defer cache.Close()
	row := func(what string, enforced bool) []string {
		if enforced {
			return []string{style.Paint(term.Green, style.T("yes")), what}
		}
		return []string{style.Paint(term.Yellow, style.T("no")), what}
	}
	c := box.Capabilities
	return style.Paint(term.Bold, style.T("Languages")) + "\n" + term.Indent(term.Table(tools)) + "\n" +
		style.Paint(term.Bold, style.T("Enforced on this machine (%s/%s)", runtime.GOOS, runtime.GOARCH)) + "\n" + term.Indent(term.Table([][]string{
		row(style.T("limits on CPU time, waiting and output"), true),
		row(style.T("the memory limit"), c.Memory),
		row(style.T("no child process outlives a run"), c.Processes),
		row(style.T("writes only in the scratch folder"), c.Writes),
		row(style.T("no network"), c.Network),
	})) + "\n" + style.T("Build cache: %s", term.Line(cache.Dir)) + "\n", nil
}
