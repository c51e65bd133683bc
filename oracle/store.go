package oracle

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/refute/refute/internal/atomicfile"
	"github.com/refute/refute/problem"
)

// An Example is a case and its right answer.
type Example struct {
	Name   string // where it is from
	Case   problem.Case
	Answer int
}

// Save writes a case and its answer into dir/ID as NAME.in and NAME.ans, where
// NAME is a hash of the input, and returns the path of the first. A reader never
// sees half a file, nor an input without its answer.
func (p *Problem) Save(dir string, c problem.Case, answer int) (string, error) {
	text := c.String()
	sum := sha256.Sum256([]byte(text))
	name := filepath.Join(dir, p.ID, fmt.Sprintf("%x", sum[:6]))
	return name + ".in", atomicfile.WriteCase(name, text, answer)
}

// A FileError is a stored case that is invalid, or whose stored answer is wrong.
type FileError struct {
	Path        string
	WrongAnswer bool
	Err         error
}

func (e *FileError) Error() string { return e.Err.Error() }

// Load reads a file of cases, or every NAME.in in a tree, in the order of their
// paths; in a tree without any it reads the .txt files that are not answers. The
// answers returned are the optimized solver's. A stored answer, in NAME.ans,
// NAME.out or the text itself, is only checked. The error is for a path that
// cannot be read at all.
func (p *Problem) Load(path string) (examples []Example, faulty []*FileError, err error) {
	files, err := caseFiles(path)
	if err != nil {
		return nil, nil, err
	}
	for _, file := range files {
		found, bad, err := p.loadFile(file)
		if _, inText := errors.AsType[*problem.Error](err); inText {
			bad = append(bad, &FileError{Path: file, Err: err})
		} else if err != nil {
			return nil, nil, err
		}
		examples, faulty = append(examples, found...), append(faulty, bad...)
	}
	return examples, faulty, nil
}

func caseFiles(root string) ([]string, error) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return []string{root}, err
	}
	var inputs, texts []string
	// The separator makes the walk follow a root that is a link.
	err := filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
			return err
		}
		switch name := strings.ToLower(entry.Name()); {
		case filepath.Ext(name) == ".in":
			inputs = append(inputs, path)
		case filepath.Ext(name) == ".txt" && !strings.Contains(name, "out") && !strings.Contains(name, "ans"):
			texts = append(texts, path)
		}
		return nil
	})
	if len(inputs) == 0 {
		return texts, err
	}
	return inputs, err
}

func (p *Problem) loadFile(path string) (examples []Example, faulty []*FileError, err error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer f.Close()
	wrong := func(path, place, stored string, right any) {
		faulty = append(faulty, &FileError{path, true, fmt.Errorf("%s: the stored answer is %.40q, but the right one is %v", place, stored, right)})
	}
	var answers []string
	for r := p.NewReader(path, f); ; {
		c, err := r.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, nil, err
		}
		e := Example{path, c, p.solve(c)}
		if claim, ok := r.Claim(); ok && claim != e.Answer {
			wrong(path, fmt.Sprintf("%s:%d", path, r.Line()), strconv.Itoa(claim), e.Answer)
		}
		examples, answers = append(examples, e), append(answers, strconv.Itoa(e.Answer))
	}
	stem := strings.TrimSuffix(path, filepath.Ext(path))
	dir, base := filepath.Split(path)
	for _, name := range []string{stem + ".ans", stem + ".out", dir + outputName(base)} {
		if name == path {
			continue
		}
		stored, err := readAnswers(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, nil, err
		}
		if !slices.Equal(stored, answers) {
			wrong(name, name, strings.Join(stored, " "), strings.Join(answers, " "))
		}
	}
	return examples, faulty, nil
}

// outputName turns input3.txt or 3_in.txt into the name of its answer.
func outputName(input string) string {
	if !strings.HasSuffix(input, ".txt") {
		return input
	}
	return regexp.MustCompile(`(^|[^a-z])in(put)?([^a-z].*)$`).ReplaceAllString(input, "${1}out$2$3")
}

func readAnswers(path string) ([]string, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	text, err := io.ReadAll(transform.NewReader(io.LimitReader(f, 64<<20), unicode.BOMOverride(transform.Nop)))
	return strings.Fields(string(text)), err
}
