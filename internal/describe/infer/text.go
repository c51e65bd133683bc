package infer

import (
	"fmt"
	"regexp"
	"strings"
)

// text spells the guess. A draft says in comments what the samples had.
func (g *guess) text() string {
	var lines, comments []string
	add := func(line, comment string) { lines, comments = append(lines, line), append(comments, comment) }
	for i, it := range g.items {
		indent := ""
		if it.isInBlock {
			indent = "  "
		}
		if i == len(g.layout.head) {
			add(g.blockHeading(), "")
		}
		for j, b := range it.bodies {
			start := ""
			if j > 0 {
				start = strings.Repeat(" ", len(it.lines)+len(" lines")-len("or")+1) + "or "
			} else if it.lines != "" {
				start = it.lines + " lines: "
			}
			add(indent+start+b.text(), b.comment())
		}
	}
	if g.purpose != Draft {
		return strings.Join(lines, "\n") + "\n"
	}

	widest := 0
	for _, line := range lines {
		widest = max(widest, len(line))
	}
	draft := "// A draft from samples. Every range and trait is a guess: check each against the statement.\n"
	for i, line := range lines {
		if comments[i] != "" {
			line = fmt.Sprintf("%-*s  // guess; seen: %s", widest, line, comments[i])
		}
		draft += line + "\n"
	}
	return draft
}

func (g *guess) blockHeading() string {
	switch r := g.layout.repeat; {
	case r.times != nil:
		return r.times.spell(g.scalarNames()) + " times:"
	case r.lastLine != "":
		return "until " + quoted(r.lastLine) + ":"
	}
	return "until EOF:"
}

func (b *body) text() string {
	var parts []string
	if b.tag != "" {
		parts = append(parts, b.tag)
	}
	for _, f := range b.fields {
		parts = append(parts, f.text())
	}
	if b.group > 0 {
		first := len(parts) - b.group
		parts = append(parts[:first], fmt.Sprintf("%s of (%s)", b.groupCount, strings.Join(parts[first:], ", ")))
	}
	if parts == nil {
		return "blank"
	}
	return strings.Join(parts, ", ")
}

var longPowerOfTen = regexp.MustCompile(`^(-?1)(0000+)$`)

// short spells 1000000 as 1e6.
func short(number string) string {
	if parts := longPowerOfTen.FindStringSubmatch(number); parts != nil {
		return fmt.Sprint(parts[1], "e", len(parts[2]))
	}
	return number
}

func (f *field) text() string {
	names := strings.Join(f.names, " ")
	if f.relation != "" {
		names = strings.Join(f.names, f.relation)
	} else if f.length != "" {
		names += "[" + f.length + "]"
	}
	domain := short(f.low) + ".." + short(f.high)
	switch {
	case f.words != nil:
		var words []string
		for _, word := range f.words {
			words = append(words, quoted(word))
		}
		domain = strings.Join(words, "|")
	case f.class != "" && f.high == "1":
		domain = f.class
	case f.class != "" && f.low == f.high:
		domain = f.class + "{" + f.high + "}"
	case f.class != "":
		domain = f.class + "{" + domain + "}"
	}
	return strings.Join(append([]string{names, "in", domain}, f.traits...), " ")
}

func (b *body) comment() string {
	var parts []string
	for _, f := range b.fields {
		least, most, what := f.seen.least.String(), f.seen.most.String(), strings.Join(f.names, " ")
		if f.class != "" {
			least, most, what = fmt.Sprint(f.seen.shortest), fmt.Sprint(f.seen.longest), "len("+what+")"
		}
		if least == most {
			parts = append(parts, fmt.Sprintf("%s %.20s", what, least))
		} else {
			parts = append(parts, fmt.Sprintf("%s %.20s to %.20s", what, least, most))
		}
	}
	return strings.Join(parts, ", ")
}
