package report

import (
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/term"
)

// window returns so many lines of a text, round a token or else from the start. Lines are numbered
// if the first is left out. In a text that is too long, runs of one line, value or character are folded.
func window(text string, at engine.Token, height int) (shown string, isClipped bool) {
	text = strings.TrimRight(text, "\n")
	isTooHigh := strings.Count(text, "\n") >= height
	first := 1
	if at.Line > height {
		first = at.Line - linesBefore
	}
	var lines []string
	for line := range runsOfLines(text, first, at.Line, isTooHigh) {
		if len(lines) == height {
			lines = append(lines, "...")
			break
		}
		column := 0
		if line.number == at.Line {
			column = at.Offset - line.offset
		}
		part := partOf(strings.TrimSuffix(line.text, "\r"), column) + timesOf(line.count)
		isClipped = isClipped || len(line.text) > lineBytes
		if first > 1 {
			part = fmt.Sprintf("%d| %s", line.number, part)
		}
		lines = append(lines, part)
	}
	return term.Block(strings.Join(lines, "\n")), isClipped || isTooHigh
}

// A lineRun is a line that comes so many times in a row.
type lineRun struct {
	text                  string
	number, offset, count int // the first two are of its first line
}

// runsOfLines yields a text from the line with the number first. The marked line is never in a run with others.
func runsOfLines(text string, first, marked int, folds bool) iter.Seq[lineRun] {
	const minLines = 4
	return func(yield func(lineRun) bool) {
		lines, offset := strings.Split(text, "\n"), 0
		for i := 0; i < len(lines); {
			number, count := i+1, 1
			mayStartARun := folds && number >= first && number != marked
			for mayStartARun && i+count < len(lines) && number+count != marked && lines[i+count] == lines[i] {
				count++
			}
			if count < minLines {
				count = 1
			}
			if number >= first && !yield(lineRun{text: lines[i], number: number, offset: offset, count: count}) {
				return
			}
			i, offset = i+count, offset+count*(len(lines[i])+1)
		}
	}
}

// timesOf follows a line that stands for several.
func timesOf(count int) string {
	if count == 1 {
		return ""
	}
	return fmt.Sprintf("  [↓×%d]", count)
}

// partOf cuts a long line down to what is round a column.
func partOf(line string, column int) string {
	if len(line) <= lineBytes {
		return line
	}
	column = min(column, len(line))
	before, after := folded(line[:column]), folded(line[column:])
	if len(before) > lineBytes/2 {
		start := len(before) - bytesBefore
		for !utf8.RuneStart(before[start]) && start < len(before)-1 {
			start++
		}
		before = "..." + before[start:]
	}
	return term.Clip(before+after, 1, lineBytes)
}

// folded writes a long run of one value as 1 [×2500], and one of a character as a[×2500].
func folded(line string) string {
	const minValues, minChars = 8, 30
	words := strings.Split(line, " ")
	for i, word := range words {
		if len(word) >= minChars {
			words[i] = strings.Join(foldRuns(strings.Split(word, ""), minChars, "%s[×%d]"), "")
		}
	}
	return strings.Join(foldRuns(words, minValues, "%s [×%d]"), " ")
}

func foldRuns(items []string, minCount int, format string) (folded []string) {
	for len(items) > 0 {
		count := 1
		for count < len(items) && items[count] == items[0] {
			count++
		}
		if count >= minCount {
			folded = append(folded, fmt.Sprintf(format, items[0], count))
		} else {
			folded = append(folded, items[:count]...)
		}
		items = items[count:]
	}
	return folded
}
