package store

import (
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
