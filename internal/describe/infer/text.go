package infer

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/refute/refute/internal/i18n"
)

// text spells the guess. A draft says in comments what the samples had.
func (g *guess) text() string {
	var lines, comments []string
	add := func(line, comment string) {
		lines = append(lines, line)
		comments = append(comments, comment)
	}
	for i, it := range g.items {
		indent := ""
		if it.isInBlock {
			indent = "  "
		}
		if i == len(g.layout.head) {
			add(g.blockHeading(), "")
		}
		for j, b := range it.bodies {
			add(indent+it.startOf(j)+b.text(), b.comment())
		}
	}
	if g.purpose != Draft {
		return strings.Join(lines, "\n") + "\n"
	}
	return asDraft(lines, comments)
}

// startOf returns what comes before a body, so that the bodies line up:
//
//	q lines: "pop"
//	      or "push", x in 1..9
func (it *guessedItem) startOf(body int) string {
	const or = "or "
	heading := it.lines + " lines: "
	switch {
	case body > 0:
		return fmt.Sprintf("%*s", len(heading), or)
	case it.lines != "":
		return heading
	}
	return ""
}

// DraftPromise ends a draft, so that nothing it finds is confirmed until a person has checked it.
var DraftPromise = i18n.M("the statement allows this input, whose ranges and layout were guessed from samples")

// asDraft sets the comments in a column beside the lines.
func asDraft(lines, comments []string) string {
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
	draft += "// Delete the next line once you have checked the draft. Until then, no counterexample is confirmed.\n"
	return draft + "promise " + quoted(DraftPromise.String()) + "\n"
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
		signedOne, zeros := parts[1], parts[2]
		return fmt.Sprint(signedOne, "e", len(zeros))
	}
	return number
}

func (f *field) text() string {
	names := strings.Join(f.names, " ")
	if f.relation != "" {
		names = strings.Join(f.names, f.relation)
	} else if f.isList() {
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
	case f.isText() && f.high == "1":
		domain = f.class
	case f.isText() && f.low == f.high:
		domain = f.class + "{" + f.high + "}"
	case f.isText():
		domain = f.class + "{" + domain + "}"
	}
	return strings.Join(append([]string{names, "in", domain}, f.traits...), " ")
}

func (b *body) comment() string {
	var parts []string
	for _, f := range b.fields {
		low, high, what := f.seen.minValue.String(), f.seen.maxValue.String(), strings.Join(f.names, " ")
		if f.isText() {
			low, high, what = fmt.Sprint(f.seen.shortest), fmt.Sprint(f.seen.longest), "len("+what+")"
		}
		if low == high {
			parts = append(parts, fmt.Sprintf("%s %.20s", what, low))
		} else {
			parts = append(parts, fmt.Sprintf("%s %.20s to %.20s", what, low, high))
		}
	}
	return strings.Join(parts, ", ")
}
