package folder

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/testset"
)

// IsZip reports whether a path has the extension of a zip.
func IsZip(path string) bool { return strings.EqualFold(filepath.Ext(path), ".zip") }

// ReadZip unpacks a problem into an empty folder, which must stay for as long as the problem is used.
func ReadZip(path, scratch string) (Folder, error) {
	archive, err := testset.OpenZip(path)
	if err != nil {
		return Folder{}, err
	}
	defer archive.Close()
	dir := filepath.Join(scratch, filepath.Base(path))
	if err := os.CopyFS(dir, archive); err != nil {
		return Folder{}, i18n.Errorf("%s: %w", path, err)
	}
	entries, err := os.ReadDir(dir)
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return testset.IsHidden(e.Name()) })
	if hasAWrapper := err == nil && len(entries) == 1 && entries[0].IsDir() && entries[0].Name() != "data"; hasAWrapper {
		dir = filepath.Join(dir, entries[0].Name())
	}
	found, err := Read(dir)
	found.ID = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	return found, err
}
