package submission

import (
	"archive/zip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/refute/refute/internal/testset"
	"golang.org/x/text/encoding/korean"
)

// A zipTree gives each entry of a zip a path of its own, whatever its name. It lets the file
// system say which names are the same, since some ignore letter case or Unicode normalization.
type zipTree struct {
	root *os.Root
	// folders has the path within root of each folder, by its path in the zip.
	folders map[string]string
	// taken has the last number that each name was given, by its path within root.
	taken map[string]int
	// entries gets a record of all that is made, by its full path.
	entries map[string]*zipEntry
}

// add makes an empty file and its folders, and returns its path within the root. For an entry
// that is a folder, it returns "".
func (t zipTree) add(f *zip.File) (path string, err error) {
	parts := partsOf(f.Name)
	isFolder := f.FileInfo().IsDir() || strings.HasSuffix(f.Name, `\`)
	for i, part := range parts {
		if !utf8.ValidString(f.Name) { // as Korean Windows writes names
			part, _ = korean.EUCKR.NewDecoder().String(part) // it replaces what it cannot decode
		}
		if i == len(parts)-1 && !isFolder {
			return t.create(path, part, t.makeFile)
		}
		inZip := strings.Join(parts[:i+1], "/")
		if t.folders[inZip] == "" {
			if t.folders[inZip], err = t.create(path, part, t.makeFolder); err != nil {
				return "", err
			}
		}
		path = t.folders[inZip]
	}
	return "", nil
}

// partsOf splits a path in a zip, and drops each part that leads elsewhere.
func partsOf(path string) []string {
	parts := strings.FieldsFunc(path, func(r rune) bool { return r == '/' || r == '\\' })
	return slices.DeleteFunc(parts, func(part string) bool { return part == "." || part == ".." })
}

func (t zipTree) makeFolder(path string) error { return t.root.Mkdir(path, 0o755) }

func (t zipTree) makeFile(path string) error {
	f, err := t.root.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	return f.Close()
}

// maxNameBytes leaves room below the usual limit of 255 for what a build adds to a name.
const maxNameBytes = 200

// create makes a file or a folder in a parent folder. A name that is taken gets a number, and
// one that the file system refuses is replaced.
func (t zipTree) create(parent, name string, makeAt func(path string) error) (path string, err error) {
	isRefused := len(name) > maxNameBytes || !filepath.IsLocal(name)
	wanted := filepath.Join(parent, name)
	for number := t.taken[wanted] + 1; ; {
		entry := &zipEntry{name: numbered(name, number), isDuplicate: number > 1}
		path = filepath.Join(parent, entry.name)
		if isRefused {
			path = filepath.Join(parent, plainName(name, number))
		}
		switch err := makeAt(path); {
		case err == nil:
			t.entries[filepath.Join(t.root.Name(), path)] = entry
			t.taken[wanted] = number
			return path, nil
		case errors.Is(err, fs.ErrExist):
			number++
		case isRefused:
			return "", err
		default:
			isRefused = true
		}
	}
}

var extension = regexp.MustCompile(`\.[\w+]{1,8}$`)

// numbered turns the second kim.c into "kim (2).c".
func numbered(name string, number int) string {
	if number == 1 {
		return name
	}
	ext := extension.FindString(name)
	return fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(name, ext), number, ext)
}

// plainName returns a name that every file system takes, and that is different for different names.
func plainName(name string, number int) string {
	const hashBytes = 8
	hash := sha256.Sum256([]byte(name))
	plain := fmt.Sprintf("%x%s", hash[:hashBytes], extension.FindString(name))
	if testset.IsHidden(name) {
		plain = "." + plain
	}
	return numbered(plain, number)
}
