package problem

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/plaintext"
)

const (
	maxLineBytes    = 1 << 20
	firstLineBuffer = 4 << 10 // grows to hold the longest line
)

var errLongLine = i18n.Errorf("the line is longer than 1 MiB (no case needs more than a few kilobytes)")

// Titles and blank lines are passed over, but not for ever.
const (
	maxLinesWithoutCase = 1_000_000
	maxBytesWithoutCase = 64 << 20
)

var errEndless = i18n.Errorf("a million lines, or 64 MiB, have gone by without a case")

// A scanner cuts text in any usual encoding into lines.
type scanner struct {
	src     io.Reader
	lines   *bufio.Scanner
	afterCR bool // the last line ended in CR, so an LF that follows belongs to it
	count   int  // lines returned so far

	linesSinceCase, bytesSinceCase int
}

func (s *scanner) isFarFromACase() bool {
	return s.linesSinceCase > maxLinesWithoutCase || s.bytesSinceCase > maxBytesWithoutCase
}

// next returns the next line, which is valid until the next call, or io.EOF.
func (s *scanner) next() ([]byte, error) {
	if s.lines == nil {
		s.lines = bufio.NewScanner(plaintext.AsUTF8(s.src))
		s.lines.Buffer(make([]byte, firstLineBuffer), maxLineBytes+len("\r\n"))
		s.lines.Split(s.split)
	}
	found := s.lines.Scan()
	if found {
		s.count++
		s.linesSinceCase++
		s.bytesSinceCase += len(s.lines.Bytes())
		return s.lines.Bytes(), nil
	}
	err := s.lines.Err()
	if errors.Is(err, bufio.ErrTooLong) || errors.Is(err, errLongLine) {
		return nil, errLongLine
	}
	if err != nil {
		return nil, err
	}
	return nil, io.EOF
}

// split ends a line at LF, CRLF or CR without waiting for the byte after a CR.
func (s *scanner) split(data []byte, atEOF bool) (int, []byte, error) {
	start := 0
	if s.afterCR && len(data) > 0 && data[0] == '\n' {
		start = 1
	}
	rest := data[start:]
	end := bytes.IndexByte(rest, '\n')
	if end < 0 {
		end = len(rest)
	}
	if cr := bytes.IndexByte(rest[:end], '\r'); cr >= 0 {
		end = cr
	}
	switch {
	case end > maxLineBytes:
		return 0, nil, errLongLine
	case end < len(rest):
		s.afterCR = rest[end] == '\r'
		return start + end + 1, rest[:end], nil
	case atEOF && end > 0:
		return len(data), rest, nil
	}
	return 0, nil, nil
}
