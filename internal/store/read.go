package store

import (
	"context"
	"io"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/testset"
	"github.com/refute/refute/problem"
)

// maxAnswerBytes is the most that a file of answers may hold.
const maxAnswerBytes = 256 << 20

// A Test is a text of cases that has not been read yet, and the files that claim to answer it.
type Test struct {
	Name    string
	Open    func(context.Context) (io.ReadCloser, error)
	Answers []testset.File
	// Group is as in [engine.TestCase].
	Group any
}

// A readTest is a test whose cases have been read.
type readTest struct {
	Test
	cases  []readCase
	origin engine.Origin
	fault  error // why it cannot be used
}

type readCase struct {
	problem.Case
	line  int
	claim string // the answer that the text itself gives, or ""
}

func read(ctx context.Context, inputs engine.Inputs, test Test) (readTest, error) {
	t := readTest{Test: test}
	r, err := test.Open(ctx)
	if err != nil {
		return t, err
	}
	defer r.Close()
	for entry, err := range inputs.Read(test.Name, r) {
		if err != nil {
			return t, err
		}
		c := readCase{Case: entry.Case, line: entry.Line}
		if entry.Claim != nil {
			c.claim = entry.Claim()
		}
		t.cases = append(t.cases, c)
	}
	return t, nil
}

// isSaved reports whether refute wrote the test, wherever it lies now. Its name shows that.
func (t readTest) isSaved() bool {
	return len(t.cases) == 1 && filepath.Base(t.Name) == savedName(t.cases[0].Case)+".in"
}

func (t readTest) length() (bytes int) {
	for _, c := range t.cases {
		bytes += len(c.String())
	}
	return bytes
}

// readAnswer returns the text of a file in any usual encoding.
func readAnswer(ctx context.Context, file testset.File) (string, error) {
	f, err := file.Open(ctx)
	if err != nil {
		return "", err
	}
	defer f.Close()
	decoded := transform.NewReader(io.LimitReader(f, maxAnswerBytes+1), unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(decoded)
	if len(text) > maxAnswerBytes {
		return "", i18n.Errorf("%s is larger than %d MiB, the most that an answer may be", file.Path, maxAnswerBytes>>20)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n"), err
}
