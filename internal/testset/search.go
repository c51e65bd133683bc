package testset

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refute/refute/internal/i18n"
)

// A Search says what else a tree may hold besides tests. Its zero value is for a tree that
// the user has given as a set of tests.
type Search struct {
	// AmongOtherFiles is for a tree that also holds programs and notes. There a file whose
	// name could be theirs is a case only if something else shows that it is one.
	AmongOtherFiles bool
	// OnlyDotIn is for a format that allows no other cases than NAME.in.
	OnlyDotIn bool
	// Skip, if not nil, is true of the files and folders to leave out. It gets their path in the tree, with slashes.
	Skip func(name string) bool
}

// Folder lists the cases in a folder and all below it, in the order of their paths.
func (s Search) Folder(root string) (*Set, error) {
	return s.tree(diskTree(root), func(name string) File { return OnDisk(filepath.Join(root, name)) })
}

// A diskTree is a folder. Unlike [os.DirFS], it allows names that are not UTF-8.
type diskTree string

func (t diskTree) Open(name string) (fs.File, error) { return os.Open(filepath.Join(string(t), name)) }

func (t diskTree) Stat(name string) (fs.FileInfo, error) {
	return os.Stat(filepath.Join(string(t), name))
}

// tree sorts the files of a tree into cases, their answers and the rest.
func (s Search) tree(tree fs.FS, fileOf func(name string) File) (*Set, error) {
	all, regular, err := s.list(tree, fileOf)
	if err != nil {
		return nil, err
	}
	set := &Set{}
	isUsed := map[string]bool{}
	for _, c := range s.casesAmong(regular) {
		found := Case{File: fileOf(c.name)}
		isUsed[c.name] = true
		for _, answer := range c.answers {
			found.Answers = append(found.Answers, fileOf(answer))
			isUsed[answer] = true
		}
		set.Cases = append(set.Cases, found)
	}
	for _, name := range all {
		if !isUsed[name] {
			set.PassedOver = append(set.PassedOver, fileOf(name).Path)
		}
	}
	return set, nil
}

// list returns all that is not hidden, skipped or a folder, and the part of it that is regular files.
func (s Search) list(tree fs.FS, fileOf func(name string) File) (all, regular []string, err error) {
	err = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return i18n.Errorf("%s: %w", fileOf(name).Path, err)
		case s.leavesOut(name) && entry.IsDir():
			return fs.SkipDir
		case s.leavesOut(name) || entry.IsDir():
			return nil
		}
		all = append(all, name)
		if isRegular(tree, name) {
			regular = append(regular, name)
		}
		return nil
	})
	return all, regular, err
}

func (s Search) leavesOut(name string) bool {
	if isRoot := name == "."; isRoot {
		return false
	}
	return IsHidden(path.Base(name)) || s.Skip != nil && s.Skip(name)
}

// isRegular follows a link.
func isRegular(tree fs.FS, name string) bool {
	info, err := fs.Stat(tree, name)
	return err == nil && info.Mode().IsRegular()
}

// casesAmong returns the files that are cases, with their answers.
func (s Search) casesAmong(files []string) (cases []*candidate) {
	minConfidence := needsAnswer
	if s.OnlyDotIn {
		minConfidence = standard
	}
	var candidates []*candidate
	for _, name := range files {
		if c := newCandidate(name); c.confidence >= minConfidence {
			candidates = append(candidates, c)
		}
	}

	// Beside cases of these two namings, a .txt file is most likely a note.
	isTextANote := s.AmongOtherFiles || slices.ContainsFunc(candidates, func(c *candidate) bool {
		return c.confidence == standard || c.confidence == bareNumber
	})
	isCase := func(c *candidate) bool {
		switch {
		case c.confidence >= conventional || c.answers != nil:
			return true
		case c.confidence == needsAnswer || answerFolder.MatchString(path.Dir(c.name)):
			return false
		case c.confidence == bareNumber:
			return !s.AmongOtherFiles || isInTestFolder(c.name)
		}
		return !isTextANote
	}

	isAnswer := pairAnswers(candidates, files)
	for _, c := range candidates {
		if isCase(c) && !isAnswer[c.name] {
			cases = append(cases, c)
		}
	}
	return cases
}

// isInTestFolder is true below a folder such as tests or pretests.
func isInTestFolder(name string) bool {
	return strings.Contains(strings.ToLower(path.Dir(name)), "test")
}

// CaseAt returns a file as a case, whatever its name, with the answers that are beside it.
func CaseAt(file string) Case {
	dir, base := filepath.Split(file)
	tree := diskTree(filepath.Clean(dir))
	given := newCandidate(base)
	isWanted := map[string]bool{}
	for _, expected := range given.expected {
		isWanted[normalize(expected)] = true
	}

	// Other spellings of the file's own name are candidates too, since an answer may be theirs.
	candidates := []*candidate{given}
	var files []string
	entries, _ := fs.ReadDir(tree, ".") // a folder that cannot be listed shows no answers
	for _, entry := range entries {
		name := entry.Name()
		if name != base && normalize(name) == normalize(base) {
			candidates = append(candidates, newCandidate(name))
		} else if isWanted[normalize(name)] && isRegular(tree, name) {
			files = append(files, name)
		}
	}
	pairAnswers(candidates, files)

	c := Case{File: OnDisk(file)}
	for _, answer := range given.answers {
		c.Answers = append(c.Answers, OnDisk(dir+answer))
	}
	return c
}

// IsHidden is true of the names that systems and tools leave behind.
func IsHidden(name string) bool {
	return strings.HasPrefix(name, ".") || name == "__MACOSX" || name == "__pycache__"
}
