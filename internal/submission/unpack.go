package submission

import (
	"archive/zip"
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
)

// The limits of the zips of a class. Each zip has the first two to itself.
const (
	maxUnpackedFiles = 10_000
	maxUnpackedBytes = 256 << 20
	maxBytesInAll    = 1 << 30
	deepestZip       = 3
)

// An unpacker unpacks zips into a scratch folder, and can write nowhere else.
type unpacker struct {
	scratch string
	bytes   uint64 // of all the zips so far
	// folders has the folder of each zip that is unpacked, and entries what is known of the paths in them.
	folders map[string]string
	entries map[string]*zipEntry
}

// A zipEntry is a file or a folder that was made for an entry of a zip.
type zipEntry struct {
	// name is what a report calls it. The file system may have needed another.
	name string
	// isDuplicate is set if an earlier entry has the same name, as far as the file system can tell.
	isDuplicate bool
	// err is why a file was left empty.
	err error
}

func newUnpacker() unpacker {
	return unpacker{folders: map[string]string{}, entries: map[string]*zipEntry{}}
}

// entryAt also takes a path that is from no zip.
func (u *unpacker) entryAt(path string) zipEntry {
	if entry := u.entries[path]; entry != nil {
		return *entry
	}
	return zipEntry{name: filepath.Base(path)}
}

func isZip(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && strings.EqualFold(filepath.Ext(path), ".zip")
}

// HasUnpacked reports whether a path is gone after Close.
func (u *unpacker) HasUnpacked(path string) bool {
	return u.scratch != "" && strings.HasPrefix(path, u.scratch)
}

// Close removes what was unpacked.
func (u *unpacker) Close() {
	if u.scratch != "" {
		_ = os.RemoveAll(u.scratch) // it is in the temporary folder
	}
}

// unpack returns a folder with a zip's files. The depth is 1 for a zip that is in no other.
func (u *unpacker) unpack(path string, depth int) (dir string, err error) {
	if dir, isUnpacked := u.folders[path]; isUnpacked {
		return dir, nil
	}
	entry := u.entryAt(path)
	if entry.err != nil {
		return "", entry.err
	}
	if depth > deepestZip {
		return "", i18n.Errorf("%s lies too deep in other zips (allowed: %d in one another)", entry.name, deepestZip)
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return "", i18n.Errorf("%s: %w", entry.name, err)
	}
	defer archive.Close()
	if len(archive.File) > maxUnpackedFiles {
		return "", i18n.Errorf("%s holds too much (allowed: %d files, and %d MiB of sources and zips)",
			entry.name, maxUnpackedFiles, maxUnpackedBytes>>20)
	}
	if dir, err = u.newFolder(); err != nil {
		return "", err
	}
	if err := u.unpackInto(dir, archive.File); err != nil {
		return "", err
	}
	u.folders[path] = dir
	return dir, nil
}

func (u *unpacker) newFolder() (dir string, err error) {
	if u.scratch == "" {
		if u.scratch, err = os.MkdirTemp("", "refute-class-"); err != nil {
			return "", err
		}
	}
	return os.MkdirTemp(u.scratch, "")
}

func isWorthUnpacking(name string) bool {
	ext := strings.ToLower(filepath.Ext(name))
	return lang.OfFile(name) != nil || ext == ".h" || ext == ".hpp" || ext == ".zip"
}

// unpackInto leaves a file empty if it is not needed, since it may be all that a student has.
func (u *unpacker) unpackInto(dir string, files []*zip.File) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	tree := zipTree{root: root, folders: map[string]string{}, taken: map[string]int{}, entries: u.entries}
	paths := map[*zip.File]string{}
	for _, f := range files {
		if paths[f], err = tree.add(f); err != nil {
			return err
		}
	}

	// The small files go first, so that a large one costs only its own student's row.
	bySize := func(a, b *zip.File) int { return cmp.Compare(a.UncompressedSize64, b.UncompressedSize64) }
	room := min(maxUnpackedBytes, maxBytesInAll-u.bytes)
	for _, f := range slices.SortedStableFunc(slices.Values(files), bySize) {
		if !isWorthUnpacking(paths[f]) {
			continue
		}
		entry := u.entries[filepath.Join(dir, paths[f])]
		if entry.err = checkEntry(entry.name, f, room); entry.err != nil {
			continue
		}
		room -= f.UncompressedSize64
		u.bytes += f.UncompressedSize64
		if err := copyEntry(root, paths[f], f); err != nil {
			entry.err = i18n.Errorf("%s: %w", entry.name, err)
		}
	}
	return nil
}

// checkEntry goes by the size that the zip states, since package zip reads no more than that.
func checkEntry(name string, f *zip.File, room uint64) error {
	if !f.Mode().IsRegular() {
		return i18n.Errorf("%s is not a regular file", name)
	}
	if lang.OfFile(name) != nil {
		if err := lang.CheckSourceSize(name, f.UncompressedSize64); err != nil {
			return err
		}
	}
	if f.UncompressedSize64 > room {
		return i18n.Errorf("%s is too large to unpack (allowed: %d MiB of sources and zips in a zip, and %d GiB in a class)",
			name, maxUnpackedBytes>>20, maxBytesInAll>>30)
	}
	return nil
}

func copyEntry(root *os.Root, path string, f *zip.File) error {
	from, err := f.Open()
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := root.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}
