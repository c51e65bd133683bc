package engine

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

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
	// For a user's problem: see [Example.IsPresumed]; and its answer does not test the reference.
	isPresumed, sparesReference bool
}

type answerFile struct{ path, text string }

// readCaseFiles reads a file, or every NAME.in in a tree, in the order of their
// paths. In a tree without any it reads the .txt files that are not answers.
func readCaseFiles(inputs Inputs, root string) (files []caseFile, err error) {
	paths, err := casePaths(root)
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		file := caseFile{path: path}
		file.entries, err = readEntries(inputs, path)
		if _, inText := errors.AsType[*problem.Error](err); inText {
			file.invalid, err = err, nil
		} else if err == nil {
			file.answers, err = readAnswerFiles(path)
		}
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

func casePaths(root string) ([]string, error) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return []string{root}, err
	}
	var inputs, texts []string
	// The separator makes the walk follow a root that is a link.
	err := filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
			return err
		}
		name := strings.ToLower(entry.Name())
		isAnswer := strings.Contains(name, "out") || strings.Contains(name, "ans")
		switch ext := filepath.Ext(name); {
		case ext == ".in":
			inputs = append(inputs, path)
		case ext == ".txt" && !isAnswer:
			texts = append(texts, path)
		}
		return nil
	})
	if len(inputs) == 0 {
		return texts, err
	}
	return inputs, err
}

func readEntries(inputs Inputs, path string) (entries []Entry, err error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return entriesOf(inputs, path, f)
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

func readAnswerFiles(input string) (files []answerFile, err error) {
	stem := strings.TrimSuffix(input, filepath.Ext(input))
	dir, base := filepath.Split(input)
	for _, path := range []string{stem + ".ans", stem + ".out", dir + outputName(base)} {
		if path == input {
			continue
		}
		text, err := readAnswers(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		files = append(files, answerFile{path: path, text: text})
	}
	return files, nil
}

// outputName turns input3.txt or 3_in.txt into the name of its answer.
func outputName(input string) string {
	if !strings.HasSuffix(input, ".txt") {
		return input
	}
	return regexp.MustCompile(`(^|[^a-z])in(put)?([^a-z].*)$`).ReplaceAllString(input, "${1}out$2$3")
}

// readAnswers returns the text of a file in any usual encoding.
func readAnswers(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	decoded := transform.NewReader(io.LimitReader(f, maxAnswerBytes), unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(decoded)
	return strings.TrimRightFunc(strings.ReplaceAll(string(text), "\r\n", "\n"), isSpace), err
}
