package engine

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/refute/refute/internal/testset"
	"github.com/refute/refute/problem"
)

// maxAnswerBytes is the most that is read of a file of answers.
const maxAnswerBytes = 64 << 20

// A caseFile is a file of cases, and the files beside it that claim to answer them.
type caseFile struct {
	path    string
	entries []Entry
	invalid error // a fault in its text
	answers []answerFile
	// For a user's problem: see [TestCase.IsPresumed]; and its answer does not test the reference.
	isPresumed, sparesReference bool
}

type answerFile struct{ path, text string }

// readCaseFiles reads a file, a folder tree or a zip.
func readCaseFiles(ctx context.Context, inputs Inputs, root string) (files []caseFile, passedOver []string, err error) {
	set, err := testset.Find(root)
	if err != nil {
		return nil, nil, err
	}
	defer set.Close()
	for _, c := range set.Cases {
		file, err := readCaseFile(ctx, inputs, c)
		if err != nil {
			return nil, nil, cmp.Or(ctx.Err(), err)
		}
		files = append(files, file)
	}
	return files, set.PassedOver, nil
}

func readCaseFile(ctx context.Context, inputs Inputs, c testset.Case) (file caseFile, err error) {
	file.path = c.Path
	file.entries, err = readEntries(ctx, inputs, c.File)
	if _, inText := errors.AsType[*problem.Error](err); inText {
		file.invalid = err
		return file, nil
	}
	for i := 0; i < len(c.Answers) && err == nil; i++ {
		answer := answerFile{path: c.Answers[i].Path}
		answer.text, err = readAnswers(ctx, c.Answers[i])
		file.answers = append(file.answers, answer)
	}
	return file, err
}

func readEntries(ctx context.Context, inputs Inputs, file testset.File) (entries []Entry, err error) {
	f, err := file.Open(ctx)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return entriesOf(inputs, file.Path, f)
}

func entriesOf(inputs Inputs, name string, r io.Reader) (entries []Entry, err error) {
	for entry, err := range inputs.Read(name, r) {
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// readAnswers returns the text of a file in any usual encoding.
func readAnswers(ctx context.Context, file testset.File) (string, error) {
	f, err := file.Open(ctx)
	if err != nil {
		return "", err
	}
	defer f.Close()
	decoded := transform.NewReader(io.LimitReader(f, maxAnswerBytes), unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(decoded)
	return strings.TrimRightFunc(strings.ReplaceAll(string(text), "\r\n", "\n"), isSpace), err
}
