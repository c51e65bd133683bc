package folder

import (
	"cmp"
	"encoding/xml"
	"slices"
	"strconv"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/term"
)

// polygonProblem is what problem.xml says of the parts of a Polygon package.
type polygonProblem struct {
	XMLName      xml.Name      `xml:"problem"`
	Milliseconds []int         `xml:"judging>testset>time-limit"`
	Bytes        []int         `xml:"judging>testset>memory-limit"`
	Checker      polygonSource `xml:"assets>checker>source"`
	Interactor   polygonSource `xml:"assets>interactor>source"`
	Validator    polygonSource `xml:"assets>validators>validator>source"`
	Solutions    []struct {
		Tag    string        `xml:"tag,attr"`
		Source polygonSource `xml:"source"`
	} `xml:"assets>solutions>solution"`
}

type polygonSource struct {
	Path string `xml:"path,attr"`
}

// polygonAdvice returns the command that works on the parts of a Polygon package, or the zero message if the folder is none.
func (l *loader) polygonAdvice() i18n.Message {
	const bytesPerMB = 1 << 20
	var p polygonProblem
	if names := l.find("problem.xml"); names == nil || xml.Unmarshal(l.textOrNothing(names[0]), &p) != nil {
		return i18n.Message{}
	}
	var flags []string
	add := func(flag, name string) {
		if name != "" {
			flags = append(flags, flag, l.path(name))
		}
	}
	for _, s := range p.Solutions {
		if s.Tag == "main" {
			add("--reference", s.Source.Path)
		}
	}
	add("--checker", p.Checker.Path)
	add("--interactor", p.Interactor.Path)
	add("--validator", p.Validator.Path)
	if flags == nil {
		return i18n.Message{}
	}
	if l.find("tests/*") != nil {
		add("--tests", "tests")
	} else {
		flags = append(flags, "--input", "DESCRIPTION")
	}
	if p.Milliseconds != nil && p.Bytes != nil {
		flags = append(flags, "--time-limit", strconv.Itoa(p.Milliseconds[0])+"ms", "--memory-limit", strconv.Itoa(p.Bytes[0]/bytesPerMB))
	}
	command := slices.Concat([]string{"refute", "stress", cmp.Or(l.solutionPath, "SOURCE")}, flags)
	return i18n.M("%s is a Polygon package, which refute does not read. This command uses its parts: %s", l.dir, term.Command(command))
}
