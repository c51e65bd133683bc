package testset

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/plaintext"
)

// A Companion is a problem as the browser extension Competitive Companion sends it. The editor
// extension cph keeps the same JSON in files called *.prob.
type Companion struct {
	Name          string  `json:"name"`
	IsInteractive bool    `json:"interactive"`
	Milliseconds  float64 `json:"timeLimit"`
	Megabytes     float64 `json:"memoryLimit"`
	Tests         []struct {
		Input  *string `json:"input"`
		Output string  `json:"output"`
	} `json:"tests"`

	path string
}

// ReadCompanion returns nil if a file is not of that kind, or is damaged.
func ReadCompanion(path string) *Companion {
	c, _ := parseCompanion(path)
	return c
}

// parseCompanion returns an error for a damaged file, and neither result for a file of another kind.
func parseCompanion(path string) (*Companion, error) {
	const maxBytes = 256 << 20
	ext := extensionOf(path)
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || ext != ".json" && ext != ".prob" {
		return nil, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(plaintext.AsUTF8(file), maxBytes))
	if err != nil {
		return nil, err
	}
	if len(text) == 0 {
		return nil, i18n.Errorf("%s is empty", path)
	}
	if !bytes.Contains(text, []byte(`"tests"`)) {
		return nil, nil
	}

	c := &Companion{path: path}
	if err := json.Unmarshal(text, c); err != nil {
		return nil, i18n.Errorf("%s is not JSON as Competitive Companion writes it: %w", path, err)
	}
	if c.Tests == nil {
		return nil, nil
	}
	for i, test := range c.Tests {
		if test.Input == nil {
			return nil, i18n.Errorf("%s: test %d has no \"input\"", path, i+1)
		}
	}
	return c, nil
}

// Limits returns 0 for one that is missing or cannot be meant.
func (c *Companion) Limits() (timeLimit time.Duration, memoryMB int) {
	const maxMegabytes = 1 << 16
	if c.Milliseconds >= 1 && c.Milliseconds <= float64(time.Hour.Milliseconds()) {
		timeLimit = time.Duration(c.Milliseconds) * time.Millisecond
	}
	if c.Megabytes >= 1 && c.Megabytes <= maxMegabytes {
		memoryMB = int(c.Megabytes)
	}
	return timeLimit, memoryMB
}

// Cases names the tests PATH#1, PATH#2 and so on. An editor leaves the output empty where its user
// has typed only an input, and both for a test that was only begun.
func (c *Companion) Cases() (cases []Case) {
	if c.IsInteractive {
		return nil // its samples are conversations, and no inputs
	}
	for i, test := range c.Tests {
		path := fmt.Sprint(c.path, "#", i+1)
		found := Case{File: File{Path: path, text: test.Input}}
		if test.Output != "" {
			found.Answers = []File{{Path: path, text: &test.Output}}
		}
		if *test.Input != "" || test.Output != "" {
			cases = append(cases, found)
		}
	}
	return cases
}

// addCompanions takes the cases of those files that were passed over and hold some.
func (s *Set) addCompanions() {
	var others []string
	for _, path := range s.PassedOver {
		if c := ReadCompanion(path); c != nil {
			s.Cases = append(s.Cases, c.Cases()...)
		} else {
			others = append(others, path)
		}
	}
	s.PassedOver = others
}
