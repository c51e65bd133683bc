// Package testset finds the cases and their answers among the files that people keep: a
// file, a folder tree or a zip, in any of the usual ways to name them.
package testset

import (
	"archive/zip"
	"context"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/refute/refute/internal/i18n"
)

// A Set must be closed.
type Set struct {
	Cases []Case
	// PassedOver are the files that are neither a case nor an answer, but for hidden ones.
	PassedOver []string

	archive *zip.ReadCloser
}

// A Case is a file of cases, and the files that claim to answer them.
type Case struct {
	File
	Answers []File
}

// A File is on the disk or in a zip.
type File struct {
	// Path is what messages call it.
	Path    string
	archive fs.FS  // nil if it is on the disk
	name    string // in the archive
}

// OnDisk returns the file at a path.
func OnDisk(path string) File { return File{Path: path} }

// Open never waits for a pipe that nobody writes to, and reading ends when ctx is done.
func (f File) Open(ctx context.Context) (io.ReadCloser, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if f.archive != nil {
		return f.archive.Open(f.name)
	}
	file, err := os.OpenFile(f.Path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	return &watchedFile{file, context.AfterFunc(ctx, func() { file.Close() })}, nil
}

type watchedFile struct {
	*os.File
	stopWatching func() bool
}

func (f *watchedFile) Close() error {
	f.stopWatching()
	return f.File.Close()
}

// The limits of a zip.
const (
	maxZipFiles = 100_000
	maxZipBytes = 2 << 30
)

// Find lists the cases in the order of their paths.
func Find(root string) (*Set, error) {
	info, err := os.Stat(root)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		s := &Set{}
		return s, s.search(os.DirFS(root), func(name string) File { return OnDisk(filepath.Join(root, name)) })
	case strings.EqualFold(filepath.Ext(root), ".zip"):
		return findInZip(root)
	}
	c := Case{File: OnDisk(root)}
	dir, base := filepath.Split(root)
	for _, name := range answerNames(base) {
		if info, err := os.Stat(dir + name); err == nil && info.Mode().IsRegular() {
			c.Answers = append(c.Answers, OnDisk(dir+name))
		}
	}
	return &Set{Cases: []Case{c}}, nil
}

// OpenZip refuses a zip that would unpack to too much.
func OpenZip(path string) (*zip.ReadCloser, error) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, i18n.Errorf("%s: %w", path, err)
	}
	var bytes uint64
	for _, f := range archive.File {
		bytes += min(f.UncompressedSize64, maxZipBytes+1) // package zip holds each file to its word
	}
	if len(archive.File) > maxZipFiles || bytes > maxZipBytes {
		archive.Close()
		return nil, i18n.Errorf("%s holds too much (allowed: %d files and %d GiB)", path, maxZipFiles, maxZipBytes>>30)
	}
	return archive, nil
}

func findInZip(root string) (*Set, error) {
	archive, err := OpenZip(root)
	if err != nil {
		return nil, err
	}
	s := &Set{archive: archive}
	inArchive := func(name string) File { return File{Path: filepath.Join(root, name), archive: archive, name: name} }
	if err := s.search(archive, inArchive); err != nil {
		s.Close()
		return nil, i18n.Errorf("%s: %w", root, err)
	}
	return s, nil
}

// Close releases a zip.
func (s *Set) Close() {
	if s.archive != nil {
		s.archive.Close()
	}
}

// filesIn lists all that is neither hidden nor a folder, and says which of it can be read as a file.
func filesIn(tree fs.FS, fileOf func(name string) File) (names []string, isRegular map[string]bool, err error) {
	isRegular = map[string]bool{}
	err = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		isHidden := name != "." && IsHidden(path.Base(name))
		switch {
		case err != nil:
			return i18n.Errorf("%s: %w", fileOf(name).Path, err)
		case isHidden && entry.IsDir():
			return fs.SkipDir
		case !isHidden && !entry.IsDir():
			names = append(names, name)
			info, err := fs.Stat(tree, name) // which follows a link
			isRegular[name] = err == nil && info.Mode().IsRegular()
		}
		return nil
	})
	return names, isRegular, err
}

// search sorts the files of a tree into cases, their answers and the rest.
func (s *Set) search(tree fs.FS, fileOf func(name string) File) error {
	names, isRegular, err := filesIn(tree, fileOf)
	if err != nil {
		return err
	}
	regular := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !isRegular[name] })
	isUsed := map[string]bool{}
	for _, name := range casesAmong(regular) {
		c := Case{File: fileOf(name)}
		dir, base := path.Split(name)
		for _, answer := range answerNames(base) {
			if isRegular[dir+answer] {
				c.Answers = append(c.Answers, fileOf(dir+answer))
				isUsed[dir+answer] = true
			}
		}
		s.Cases = append(s.Cases, c)
		isUsed[name] = true
	}
	for _, name := range names {
		if !isUsed[name] {
			s.PassedOver = append(s.PassedOver, fileOf(name).Path)
		}
	}
	return nil
}

// IsHidden is true of the names that systems and tools leave behind.
func IsHidden(name string) bool {
	return strings.HasPrefix(name, ".") || name == "__MACOSX" || name == "__pycache__"
}
