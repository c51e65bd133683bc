// Package testset finds the cases and their answers among the files that people keep: a
// file, a folder tree or a zip, in any of the usual ways to name them.
package testset

import (
	"archive/zip"
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/refute/refute/internal/i18n"
)

// A Set is the cases that were found. One from [Find] must be closed, since it may hold a zip open.
type Set struct {
	Cases []Case
	// PassedOver are the files that are neither a case nor an answer, but for hidden ones.
	PassedOver []string

	archive *zip.ReadCloser
}

// A Case is a file of cases, and the files whose names say that they answer it, the closest name first.
type Case struct {
	File
	Answers []File
}

// A File is on the disk, in a zip, or within another file.
type File struct {
	// Path is what messages call it.
	Path    string
	archive fs.FS  // nil if it is on the disk
	name    string // in the archive
	// text, if not nil, is its content, which is a part of another file.
	text *string
}

// OnDisk returns the file at a path.
func OnDisk(path string) File { return File{Path: path} }

// Open never waits for a pipe that nobody writes to, and reading ends when ctx is done.
func (f File) Open(ctx context.Context) (io.ReadCloser, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if f.text != nil {
		return io.NopCloser(strings.NewReader(*f.text)), nil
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

// A watchedFile is closed when its context is done, which ends a read that is waiting.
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

// Find lists the cases in a file, a folder tree or a zip, in the order of their paths.
func Find(root string) (*Set, error) {
	info, err := os.Stat(root)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return findInFolder(root)
	case strings.EqualFold(filepath.Ext(root), ".zip"):
		return findInZip(root)
	}
	companion, err := parseCompanion(root)
	if err != nil {
		return nil, err
	}
	if companion != nil {
		return &Set{Cases: companion.Cases()}, nil
	}
	return &Set{Cases: []Case{CaseAt(root)}}, nil
}

func findInFolder(root string) (*Set, error) {
	set, err := Search{}.Folder(root)
	if err != nil {
		return nil, err
	}
	// cph's files are hidden. Each is for another problem, so only a lone one can be meant.
	if kept := KeptByCph(root); len(kept) == 1 {
		set.PassedOver = append(set.PassedOver, kept...)
	} else if set.Cases == nil && kept != nil {
		return nil, i18n.Errorf("%s has the samples of several problems (%s); give one of those files", root, NameAFew(kept))
	}
	set.addCompanions()
	return set, nil
}

// KeptByCph lists the files in which cph keeps samples, for the sources in a folder. That may also be .cph itself.
func KeptByCph(dir string) (paths []string) {
	if filepath.Base(dir) != ".cph" {
		dir = filepath.Join(dir, ".cph")
	}
	entries, _ := os.ReadDir(dir) // most folders have none
	for _, entry := range entries {
		if extensionOf(entry.Name()) == ".prob" {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// OpenZip refuses a zip that would unpack to too much.
func OpenZip(path string) (*zip.ReadCloser, error) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, i18n.Errorf("%s: %w", path, err)
	}
	var bytes uint64
	for _, f := range archive.File {
		bytes += min(f.UncompressedSize64, maxZipBytes+1) // package zip reads no more than this stated size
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
	inArchive := func(name string) File { return File{Path: filepath.Join(root, name), archive: archive, name: name} }
	set, err := Search{}.tree(archive, inArchive)
	if err != nil {
		archive.Close()
		return nil, i18n.Errorf("%s: %w", root, err)
	}
	set.archive = archive
	return set, nil
}

// Close releases a zip.
func (s *Set) Close() {
	if s.archive != nil {
		s.archive.Close()
	}
}

// PassedOverNote names some of the files that were passed over.
func PassedOverNote(paths []string) i18n.Message {
	return i18n.M("Files that are neither cases nor answers were passed over (%d): %s", len(paths), NameAFew(paths))
}

// NameAFew joins the first paths of a list, for a note.
func NameAFew(paths []string) string {
	const maxNamed = 3
	if len(paths) > maxNamed {
		return strings.Join(paths[:maxNamed], ", ") + ", ..."
	}
	return strings.Join(paths, ", ")
}
