package input

import "strings"

// A cursor goes through a text by tokens and lines.
type cursor struct {
	text string
	place
}

type place struct {
	at, line int
	// isMidLine is set once a token of the line has been taken.
	isMidLine bool
}

func (c *cursor) skipSpaces() {
	for c.at < len(c.text) && c.text[c.at] == ' ' {
		c.at++
	}
}

func (c *cursor) restOfLine() string {
	rest, _, _ := strings.Cut(c.text[c.at:], "\n")
	return rest
}

// atEndOfLine reports whether the line has nothing more but spaces.
func (c *cursor) atEndOfLine() bool {
	rest := strings.TrimLeft(c.text[c.at:], " ")
	return rest == "" || rest[0] == '\n'
}

func (c *cursor) nextLine() {
	c.at += len(c.restOfLine())
	if c.at < len(c.text) {
		c.at++
		c.line++
	}
	c.isMidLine = false
}

// skipBlankLines goes to the next line that is not blank, and reports whether the text has ended.
// In the middle of a line it does not move.
func (c *cursor) skipBlankLines() (ended bool) {
	for !c.isMidLine && c.at < len(c.text) && c.atEndOfLine() {
		c.nextLine()
	}
	return c.at == len(c.text)
}

// token takes the next token of the line, or returns "".
func (c *cursor) token() string {
	c.skipBlankLines()
	c.skipSpaces()
	start := c.at
	for c.at < len(c.text) && c.text[c.at] != ' ' && c.text[c.at] != '\n' {
		c.at++
	}
	c.isMidLine = c.isMidLine || c.at > start
	return c.text[start:c.at]
}

// takeLine takes the rest of the line as it is, but for the space before it.
func (c *cursor) takeLine() string {
	rest := c.restOfLine()
	c.at += len(rest)
	if c.isMidLine {
		rest = strings.TrimPrefix(rest, " ")
	}
	c.isMidLine = true
	return rest
}
