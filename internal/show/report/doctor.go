package report

import (
	"runtime"
	"strings"

	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/run/sandbox"
	"github.com/refute/refute/internal/term"
)

// Doctor says which compilers are found, and what can be enforced here.
func Doctor(style term.Style) (string, error) {
	var tools [][]string
	for _, l := range lang.Languages {
		if path, err := l.Tool(""); err != nil {
			tools = append(tools, []string{l.Name, style.Paint(term.Yellow, style.T("missing")), style.SayError(err)})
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
	enforced := [][]string{
		row(style.T("limits on CPU time, waiting and output"), true),
		row(style.T("the memory limit"), c.Memory),
		row(style.T("no child process outlives a run"), c.Processes),
		row(style.T("writes only in the scratch folder"), c.Writes),
		row(style.T("no network"), c.Network),
	}
	text := section(style, style.T("Languages"), term.Indent(term.Table(tools)))
	machine := style.T("Enforced on this machine (%s/%s)", runtime.GOOS, runtime.GOARCH)
	text += section(style, machine, term.Indent(term.Table(enforced)))
	if ceilings := ceilingsWorthKnowing(style); ceilings != "" {
		text += section(style, style.T("Inherited limits, which a judge does not have"), term.Indent(ceilings))
	}
	text += "\n" + style.T("Build cache: %s", term.Line(cache.Dir)) + "\n"
	return strings.TrimPrefix(text, "\n"), nil
}

func ceilingsWorthKnowing(style term.Style) (lines string) {
	for _, c := range sandbox.Ceilings() {
		if !c.IsAmple() {
			lines += style.T("%v", c) + "\n"
		}
	}
	return lines
}
