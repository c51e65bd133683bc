package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/refute/refute/internal/atomicfile"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/problem"
)

// Saved is where the counterexamples of one problem are kept.
//
// They are in the folder Dir/ID, as NAME.in and NAME.ans, where NAME is a hash of the input. Two
// problems of users' own may have the same ID. So beside each case, a hidden record says whose it is.
type Saved struct {
	// Dir is "" if nothing is kept.
	Dir, ID string
	// Owner is nil for a problem whose ID is unique, and whose cases can be checked in full.
	Owner *Owner
}

// An Owner is a user's problem.
type Owner struct {
	// Path is that of its folder or its description. It is "" if the ID is a hash of the problem itself.
	Path string
	// Promises are those of its description.
	Promises string
}

// A record is the JSON of a hidden file beside a case.
type record struct {
	Version int `json:"version"`
	// Problem is the owner's path from the case's folder, so that the two can be moved together.
	Problem string `json:"problem"`
	// WasGiven is set if the user had vouched for the case, while the description had these Promises.
	WasGiven bool   `json:"given"`
	Promises string `json:"promises"`
}

// nameBytes is how much of a hash goes into a file's name.
const nameBytes = 6

func shortHash(text string) string {
	hash := sha256.Sum256([]byte(text))
	return hex.EncodeToString(hash[:nameBytes])
}

func savedName(c problem.Case) string { return shortHash(c.String()) }

func (s Saved) folder() string { return filepath.Join(s.Dir, s.ID) }

// AddFinding saves a counterexample, if it is known to be legal, or else the case that it was
// shrunk from, if that is. It returns the path of the input, or "" if nothing was saved.
func (s Saved) AddFinding(f *engine.Finding) (path string, err error) {
	switch fits := f.Case.Validate() == nil; {
	case s.Dir == "" || !fits:
		return "", nil
	case f.Caveat.IsZero():
		return s.Add(f.TestCase)
	case f.Original.Origin.IsFromOutside():
		return s.Add(f.Original.TestCase)
	}
	return "", nil
}

// Add saves a case, and returns the path of its input.
func (s Saved) Add(tc engine.TestCase) (path string, err error) {
	name := savedName(tc.Case)
	if s.Owner != nil {
		r := record{Version: 1, Problem: s.ownerFrom(s.folder()), WasGiven: tc.Origin.IsFromOutside(), Promises: s.Owner.Promises}
		text, _ := json.Marshal(r) // it has only texts and numbers
		err = atomicfile.Write(filepath.Join(s.folder(), "."+name+"."+shortHash(r.Problem)+".json"), append(text, '\n'))
	}
	if err == nil {
		err = Write(filepath.Join(s.folder(), name), tc)
	}
	if err != nil {
		return "", err
	}
	return filepath.Join(s.folder(), name+".in"), nil
}

// ownerFrom returns the owner's path as a record in a folder has it.
func (s Saved) ownerFrom(folder string) string {
	if s.Owner.Path == "" {
		return ""
	}
	// Abs fails only without a working folder, and then the problem could not have been read.
	from, _ := filepath.Abs(folder)
	path, _ := filepath.Abs(s.Owner.Path)
	if relative, err := filepath.Rel(from, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// originOf says how far a saved case can be trusted, or that it is another problem's. A case
// without a record, or whose problem is gone from its place, may be anybody's.
func (s Saved) originOf(path string) (origin engine.Origin, isAnothers bool) {
	folder, name := filepath.Split(strings.TrimSuffix(path, ".in"))
	folder = filepath.Clean(folder)
	files, _ := fs.Glob(os.DirFS(folder), "."+name+".*.json") // a name that is no pattern has no record
	for _, file := range files {
		var r record
		text, err := os.ReadFile(filepath.Join(folder, file))
		if err != nil || json.Unmarshal(text, &r) != nil {
			continue
		}
		isOwn := s.Owner != nil && r.Problem == s.ownerFrom(folder)
		switch {
		case isOwn && r.WasGiven && r.Promises == s.Owner.Promises:
			return engine.SavedGiven, false
		case isOwn:
			return engine.Saved, false
		}
		_, err = os.Stat(filepath.Join(folder, r.Problem))
		isAnothers = isAnothers || err == nil
	}
	return engine.Saved, isAnothers
}

// Load reads the saved counterexamples, but for those of other problems.
func (s Saved) Load(ctx context.Context, session *engine.Session) (Loaded, error) {
	if s.Dir == "" {
		return Loaded{}, nil
	}
	loaded, err := loader{Session: session, origin: engine.Saved, saved: s}.loadPath(ctx, s.folder())
	if errors.Is(err, fs.ErrNotExist) {
		return Loaded{}, nil
	}
	return loaded, err
}
