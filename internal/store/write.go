package store

import (
	"strings"

	"github.com/refute/refute/internal/atomicfile"
	"github.com/refute/refute/internal/engine"
)

// Write writes name.ans, if there is an answer, and then name.in. A reader never sees half a
// file, nor an input whose answer is still to come.
func Write(name string, tc engine.TestCase) error {
	if tc.HasAnswer() {
		if err := atomicfile.Write(name+".ans", []byte(tc.AnswerText())); err != nil {
			return err
		}
	}
	return atomicfile.Write(name+".in", []byte(tc.Case.String()))
}

// WriteOutput saves what a program printed beside the case at a path, and returns the path of that.
// The name holds a hash of the output, since several programs may fail one case.
func WriteOutput(casePath, output string) (path string, err error) {
	path = strings.TrimSuffix(casePath, ".in") + "." + shortHash(output) + ".got"
	if err := atomicfile.Write(path, []byte(output)); err != nil {
		return "", err
	}
	return path, nil
}
