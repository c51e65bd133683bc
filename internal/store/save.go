package store

import (
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"

	"github.com/refute/refute/internal/atomicfile"
	"github.com/refute/refute/internal/engine"
)

// nameBytes is how much of an input's hash names its files.
const nameBytes = 6

// SaveFinding saves a counterexample, if it is known to be legal, or else the case that it was
// shrunk from, if that is. It returns the path of the input, or "" if nothing was saved, as
// when dir is "".
func SaveFinding(dir, problemID string, f *engine.Finding) (path string, err error) {
	switch {
	case dir == "" || f.Case.Validate() != nil:
		return "", nil
	case f.Caveat.IsZero():
		return Save(dir, problemID, f.TestCase)
	case f.Original.Origin.IsFromOutside():
		return Save(dir, problemID, f.Original.TestCase)
	}
	return "", nil
}

// Save writes a case into dir/problemID as NAME.in and NAME.ans, where NAME is a hash of the
// input, and returns the path of the first.
func Save(dir, problemID string, tc engine.TestCase) (path string, err error) {
	hash := sha256.Sum256([]byte(tc.Case.String()))
	name := filepath.Join(dir, problemID, hex.EncodeToString(hash[:nameBytes]))
	if err := Write(name, tc); err != nil {
		return "", err
	}
	return name + ".in", nil
}

// Write writes name.ans, if there is an answer, and then name.in. A reader never sees half a
// file, nor an input whose answer is still to come.
func Write(name string, tc engine.TestCase) error {
	if tc.HasAnswer() {
		if err := atomicfile.Write(name+".ans", []byte(tc.Answer+"\n")); err != nil {
			return err
		}
	}
	return atomicfile.Write(name+".in", []byte(tc.Case.String()))
}
