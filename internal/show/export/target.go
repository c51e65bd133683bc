package export

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/refute/refute/internal/atomicfile"
	"github.com/refute/refute/internal/folder"
	"github.com/refute/refute/internal/i18n"
)

// CheckTarget refuses a zip that exists, and a folder that has anything in it.
func CheckTarget(target string) error {
	if _, err := os.Lstat(target); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if folder.IsZip(target) {
		return i18n.Errorf("%s exists (export replaces no file)", target)
	}
	entries, err := os.ReadDir(target)
	if len(entries) > 0 {
		return i18n.Errorf("%s is not empty (export writes only into a new or an empty folder)", target)
	}
	return err
}

// Whole has fill write a set into a hidden folder, and only then makes that the target, a
// folder or a zip. If anything fails, nothing is left.
func Whole(target string, fill func(dir string) error) error {
	// The hidden folder must be on the target's disk, and the target may be a mount point.
	parent := filepath.Dir(filepath.Clean(target))
	_, err := os.Stat(target)
	exists := err == nil
	if exists {
		parent = target
	}
	if err := os.MkdirAll(parent, 0o755); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(parent, ".refute-export-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	if err := fill(staging); err != nil {
		return err
	}
	switch {
	case folder.IsZip(target):
		return writeZip(target, staging)
	case !exists:
		return errors.Join(os.Chmod(staging, 0o755), os.Rename(staging, target))
	}
	return moveEntries(staging, target)
}

func moveEntries(from, to string) error {
	entries, err := os.ReadDir(from)
	for i := 0; i < len(entries) && err == nil; i++ {
		err = os.Rename(filepath.Join(from, entries[i].Name()), filepath.Join(to, entries[i].Name()))
	}
	if err != nil {
		for _, entry := range entries {
			_ = os.RemoveAll(filepath.Join(to, entry.Name())) // the folder was empty before
		}
	}
	return err
}

func writeZip(path, dir string) error {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	if err := errors.Join(archive.AddFS(os.DirFS(dir)), archive.Close()); err != nil {
		return err
	}
	return atomicfile.Write(path, packed.Bytes())
}
