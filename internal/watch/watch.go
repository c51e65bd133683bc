// Package watch tells when a file has been saved.
//
// It looks at the files several times a second. Unlike the system's notifications, that also works
// on network drives and in WSL, and for editors that save by replacing a file.
package watch

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Files are those to watch.
type Files struct {
	// Paths are files and folders. They need not exist.
	Paths []string
	// Ignored are those that the watcher writes itself.
	Ignored []string
}

// A State has the version of each file, by its path.
type State map[string]version

type version struct {
	size     int64
	modified time.Time
}

// Look returns the state of the files now.
func (f Files) Look() State {
	state := State{}
	var ignored []fs.FileInfo
	for _, path := range f.Ignored {
		if info, err := os.Stat(path); err == nil {
			ignored = append(ignored, info)
		}
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} { // either may go to a file in a watched folder
		if info, err := stream.Stat(); err == nil {
			ignored = append(ignored, info)
		}
	}
	for _, root := range f.Paths {
		if info, err := os.Stat(root); err == nil && info.IsDir() {
			root += string(filepath.Separator) // so that the walk follows a link
		}
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error { // what is missing has no version
			info, err := os.Stat(path)
			isIgnored := err != nil || path != root && isScratch(entry.Name()) ||
				slices.ContainsFunc(ignored, func(other fs.FileInfo) bool { return os.SameFile(info, other) })
			switch {
			case isIgnored && entry != nil && entry.IsDir():
				return fs.SkipDir
			case !isIgnored && !info.IsDir():
				state[path] = version{size: info.Size(), modified: info.ModTime()}
			}
			return nil
		})
	}
	return state
}

// isScratch is true of what editors and compilers write, but not of the samples that cph keeps.
func isScratch(name string) bool {
	isCphs := name == ".cph" || strings.HasSuffix(name, ".prob")
	isHidden := strings.HasPrefix(name, ".") && !isCphs
	isBackup := strings.HasSuffix(name, "~") || strings.HasPrefix(name, "#")
	return isHidden || isBackup || name == "__pycache__" || slices.Contains([]string{".o", ".exe", ".class", ".debug"}, filepath.Ext(name))
}

// WaitForChange returns when ctx is done, or once the files differ from a state and have stopped changing.
func (f Files) WaitForChange(ctx context.Context, before State) {
	const minInterval, restPerWork = 30 * time.Millisecond, 10
	interval := minInterval
	for last := before; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(interval):
		}
		started := time.Now()
		now := f.Look()
		if maps.Equal(now, last) && !maps.Equal(now, before) {
			return
		}
		last, interval = now, max(minInterval, restPerWork*time.Since(started)) // a large folder must not take a processor
	}
}
