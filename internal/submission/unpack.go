package submission

import (
	"archive/zip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/korean"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/testset"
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

// unpack returns a new folder with a zip's files. The depth is 1 for a zip that is in no other.
func (u *unpacker) unpack(path string, depth int) (dir string, err error) {
	name := filepath.Base(path)
	if depth > deepestZip {
		return "", i18n.Errorf("%s lies too deep in other zips (allowed: %d in one another)", name, deepestZip)
	}
	withoutFolder := func(text string) string { return strings.Replace(text, path, name, 1) } // which may be a scratch one
	archive, err := testset.OpenZip(path)
	if err != nil {
		return "", i18n.Errorf("%v", i18n.MessageOf(err).Rewritten(withoutFolder))
	}
	defer archive.Close()
	var bytes uint64
	for _, f := range archive.File {
		if isWorthUnpacking(f.Name) {
			bytes += f.UncompressedSize64
		}
	}
	if len(archive.File) > maxUnpackedFiles || bytes > maxUnpackedBytes || u.bytes+bytes > maxBytesInAll {
		return "", i18n.Errorf("%s holds too much (allowed: %d files, and %d MiB of sources and zips)",
			name, maxUnpackedFiles, maxUnpackedBytes>>20)
	}
	u.bytes += bytes
	if dir, err = u.newFolder(); err != nil {
		return "", err
	}
	return dir, unpackInto(dir, archive.File)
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

func unpackInto(dir string, files []*zip.File) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, f := range files {
		name := localName(f.Name)
		if name == "" {
			continue
		}
		// What cannot be unpacked is missing, which shows in its student's row.
		if f.FileInfo().IsDir() || strings.HasSuffix(f.Name, `\`) {
			_ = root.MkdirAll(name, 0o755)
		} else if root.MkdirAll(filepath.Dir(name), 0o755) == nil {
			unpackFile(root, name, f)
		}
	}
	return nil
}

// unpackFile leaves an empty file for one that is not needed, since it may be all that a
// student has. A damaged one is renamed, so that half a program is never judged.
func unpackFile(root *os.Root, name string, f *zip.File) {
	var content []byte
	if isWorthUnpacking(name) {
		r, err := f.Open()
		if err == nil {
			content, err = io.ReadAll(r)
			r.Close()
		}
		if err != nil || !f.Mode().IsRegular() {
			name, content = name+".unreadable", nil
		}
	}
	_ = root.WriteFile(name, content, 0o644)
}

// localName undoes what Korean Windows does to names, and drops each part that leads elsewhere.
func localName(name string) string {
	if !utf8.ValidString(name) {
		name, _ = korean.EUCKR.NewDecoder().String(name) // it replaces what it cannot decode
	}
	var parts []string
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '/' || r == '\\' }) {
		if part != "." && filepath.IsLocal(part) {
			parts = append(parts, part)
		}
	}
	return filepath.Join(parts...)
}
