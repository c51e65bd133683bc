package edit

import (
	"slices"
	"sort"
	"strings"
)

// tokenAt returns the last token with a text that starts at or before a byte, or else the first token.
func (s *Source) tokenAt(offset int) int {
	i := sort.Search(len(s.tokens), func(i int) bool { return s.tokens[i].start > offset }) - 1
	if s.at(i).kind == lineEnd {
		i--
	}
	return max(i, 0)
}

func (s *Source) replace(p span, text string) Change {
	return Change{Start: s.tokens[p.first].start, End: s.tokens[p.last].end, Text: text}
}

func (s *Source) before(i int, text string) Change {
	return Change{Start: s.tokens[i].start, End: s.tokens[i].start, Text: text}
}

func (s *Source) after(i int, text string) Change {
	return Change{Start: s.tokens[i].end, End: s.tokens[i].end, Text: text}
}

// removeWithGapBefore also removes the white space before a span, and removeWithGapAfter that after it.
func (s *Source) removeWithGapBefore(p span) Change {
	return Change{Start: s.at(p.first - 1).end, End: s.tokens[p.last].end}
}

func (s *Source) removeWithGapAfter(p span) Change {
	return Change{Start: s.tokens[p.first].start, End: max(s.at(p.last+1).start, s.tokens[p.last].end)}
}

func (s *Source) swap(a, b span) []Change {
	return []Change{s.replace(a, s.textOf(b)), s.replace(b, s.textOf(a))}
}

// spaced returns an operator with the spaces that the author would put round it.
func (s *Source) spaced(operator string) string {
	if s.isSpaced {
		return " " + operator + " "
	}
	return operator
}

// fillsLines reports whether no other code is on the lines of a span.
func (s *Source) fillsLines(p span) bool { return s.startsLine(p.first) && s.endsLine(p.last) }

// removeStatement removes a statement with all that it governs, and its lines if it has them to itself.
func (s *Source) removeStatement(st *statement) Change {
	p := st.whole()
	switch {
	case s.isLone(st) && s.dialect.isIndented:
		return s.replace(p, "pass")
	case s.isLone(st):
		return s.replace(p, "{}")
	case s.fillsLines(p):
		return Change{Start: s.lineStart(s.tokens[p.first].start), End: s.nextLineStart(s.tokens[p.last].end)}
	case s.startsLine(p.first):
		return s.removeWithGapAfter(p)
	}
	return s.removeWithGapBefore(p)
}

// lineBreak returns the one that the source has.
func (s *Source) lineBreak() string {
	if firstLine := s.Text[:s.nextLineStart(0)]; strings.HasSuffix(firstLine, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// insertBefore puts a statement before another, in the same block.
func (s *Source) insertBefore(st *statement, text string) []Change {
	gap := " "
	if s.startsLine(st.first) {
		gap = s.lineBreak() + s.indentOf(st.first)
	} else if s.dialect.lineEndsStatement {
		gap = "; "
	}
	return s.inOneBlock(st, text+gap, "")
}

// insertAfter puts a statement after another and all that it governs, in the same block.
func (s *Source) insertAfter(st *statement, text string) []Change {
	needsBraces := s.isLone(st) && !s.dialect.isIndented
	switch {
	case s.fillsLines(st.whole()) && !needsBraces:
		end := s.tokens[st.end].end
		restOfLine := strings.TrimRight(s.Text[end:s.nextLineStart(end)], "\r\n") // it may have a comment
		end += len(restOfLine)
		return []Change{{Start: end, End: end, Text: s.lineBreak() + s.indentOf(st.first) + text}}
	case s.dialect.lineEndsStatement && s.tokens[st.end].text != ";":
		return s.inOneBlock(st, "", "; "+text)
	}
	return s.inOneBlock(st, "", " "+text)
}

// inOneBlock puts texts round a statement, and braces round those if a header governs only that statement.
func (s *Source) inOneBlock(st *statement, prefix, suffix string) []Change {
	if s.isLone(st) && !s.dialect.isIndented {
		prefix, suffix = "{ "+prefix, suffix+" }"
	}
	return []Change{s.before(st.first, prefix), s.after(st.end, suffix)}
}

// Lines returns the numbers of the lines that an edit changes, or puts a new line beside. They are counted from 1.
func (s *Source) Lines(e Edit) (lines []int) {
	for _, c := range e.Changes {
		first := s.tokens[s.tokenAt(c.Start)]
		from := min(first.start, c.Start)
		line := first.line + strings.Count(s.Text[from:c.Start], "\n") - strings.Count(s.Text[from:first.start], "\n")
		for range strings.Count(strings.TrimSuffix(s.Text[c.Start:c.End], "\n"), "\n") + 1 {
			lines, line = append(lines, line), line+1
		}
	}
	return slices.Compact(lines)
}
