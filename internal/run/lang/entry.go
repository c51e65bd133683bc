package lang

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// manifestName is the file in a cache entry that maps paths to hashes. It lists the entry's own files by
// relative paths, and the outside files that the build read, such as headers, by absolute ones.
const manifestName = "refute-manifest.json"

func writeManifest(dir string, read []string) error {
	hashes := map[string]string{}
	for _, path := range read {
		hashes[path] = hashOfFile(path)
	}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, file fs.DirEntry, err error) error {
		if err == nil && !file.IsDir() {
			hashes[name] = hashOfFile(filepath.Join(dir, name))
		}
		return err
	})
	text, _ := json.Marshal(hashes) // a map of strings cannot fail
	return cmp.Or(err, os.WriteFile(filepath.Join(dir, manifestName), text, 0o644))
}

// isValid reports whether an entry is whole, and what it was built from is unchanged.
func isValid(dir string) bool {
	var hashes map[string]string
	text, err := os.ReadFile(filepath.Join(dir, manifestName))
	if err != nil || json.Unmarshal(text, &hashes) != nil {
		return false
	}
	for path, hash := range hashes {
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		if hashOfFile(path) != hash {
			return false
		}
	}
	return true
}

// hashOfFile returns "" unless the path is a regular file that can be read.
func hashOfFile(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer f.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, f); err != nil {
		return ""
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// markUsed tells trim that an entry is in use. If it fails, the entry is only removed a little sooner.
func markUsed(entry string) { _ = os.Chtimes(entry, time.Now(), time.Now()) }

const (
	maxCacheBytes = 1 << 30
	stagingPrefix = "new-"
)

// entryName matches a key, as keyOf makes it, or the name of a staging folder.
var entryName = regexp.MustCompile(`^(?:[0-9a-f]{32}|` + stagingPrefix + `\d+)$`)

// trim removes the entries that were used longest ago, until the rest fit. It touches
// nothing else, since the folder may be one that the user keeps other things in.
func trim(dir string, maxBytes int64) {
	const abandonedAfter = 24 * time.Hour
	var entries []fs.FileInfo
	files, _ := os.ReadDir(dir) // what cannot be read cannot be trimmed
	for _, file := range files {
		if info, err := file.Info(); err == nil && file.IsDir() && entryName.MatchString(file.Name()) {
			entries = append(entries, info)
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		total += bytesIn(path)
		isAbandoned := strings.HasPrefix(entry.Name(), stagingPrefix) && time.Since(entry.ModTime()) > abandonedAfter
		if total > maxBytes || isAbandoned {
			_ = os.RemoveAll(path)
		}
	}
}

func bytesIn(dir string) (total int64) {
	const bytesPerFile = 4096
	_ = filepath.WalkDir(dir, func(_ string, file fs.DirEntry, err error) error {
		if err != nil {
			return fs.SkipAll // another process is removing it
		}
		if info, err := file.Info(); err == nil {
			total += max(info.Size(), bytesPerFile)
		}
		return nil
	})
	return total
}
