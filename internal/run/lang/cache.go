package lang

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"golang.org/x/sync/singleflight"

	"github.com/refute/refute/internal/atomicfile"
)

// A Cache holds builds by all that they read. An entry appears whole, by a rename, so any
// number of processes may share one. It is checked before use, and programs run from a
// copy, so nothing that happens to the cache can change a verdict.
type Cache struct {
	// Dir is $REFUTE_CACHE, or refute in the user's cache folder, or a temporary
	// folder if those cannot be written.
	Dir string
	// own holds this process's copies.
	own      string
	building singleflight.Group
	copies   sync.Map  // of their paths, by the entry's key
	trimming sync.Once // before the first new entry
}

// OpenCache opens the user's cache. It must be closed.
func OpenCache() (*Cache, error) {
	own, err := os.MkdirTemp("", "refute-builds-")
	if err == nil {
		own, err = filepath.Abs(own)
	}
	if err != nil {
		return nil, err
	}
	c := &Cache{Dir: filepath.Join(own, "cache"), own: own}
	if dir, err := usersCache(); err == nil {
		c.Dir = dir
	}
	return c, nil
}

func usersCache() (dir string, err error) {
	if dir = os.Getenv("REFUTE_CACHE"); dir == "" {
		dir, err = os.UserCacheDir()
		dir = filepath.Join(dir, "refute")
	}
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err == nil {
		const tag = "Signature: 8a477f597d28d172789f06886806bc55\n" // backup programs know it
		err = atomicfile.Write(filepath.Join(dir, "CACHEDIR.TAG"), []byte(tag))
	}
	return dir, err
}

// Close removes this process's copies.
func (c *Cache) Close() {
	_ = os.RemoveAll(c.own) // it is in the temporary folder
}

// get returns a folder with the outputs of a build. If the cache has no sound entry, it
// calls build, which returns the files from elsewhere that it has read.
func (c *Cache) get(key string, build func(into string) (read []string, err error)) (string, error) {
	dir, err, _ := c.building.Do(key, func() (any, error) {
		if known, isKnown := c.copies.Load(key); isKnown && isSound(known.(string)) {
			return known, nil
		}
		own, err := os.MkdirTemp(c.own, "")
		if err != nil {
			return "", err
		}
		entry := filepath.Join(c.Dir, key)
		// It is the copy that is checked, since the entry may change at any moment.
		if os.CopyFS(own, os.DirFS(entry)) == nil && isSound(own) {
			markUsed(entry)
		} else if err := c.add(entry, own, build); err != nil {
			return "", err
		}
		if isOnANoExecDisk(own) {
			own = entry
		}
		c.copies.Store(key, own)
		return own, nil
	})
	return dir.(string), err
}

// add builds into the folder own, and keeps a copy of that as the entry.
func (c *Cache) add(entry, own string, build func(into string) ([]string, error)) error {
	if err := errors.Join(os.RemoveAll(own), os.Mkdir(own, 0o755)); err != nil {
		return err
	}
	read, err := build(own)
	if err == nil {
		err = writeManifest(own, read)
	}
	if err == nil {
		c.keep(entry, own)
	}
	return err
}

// keep does what it can. A build that is not kept is made again next time.
func (c *Cache) keep(entry, own string) {
	c.trimming.Do(func() { trim(c.Dir, maxCacheBytes) })
	_ = os.MkdirAll(c.Dir, 0o755)
	staging, err := os.MkdirTemp(c.Dir, stagingPrefix)
	if err != nil {
		return
	}
	defer os.RemoveAll(staging)
	if os.CopyFS(staging, os.DirFS(own)) == nil && os.RemoveAll(entry) == nil {
		_ = os.Rename(staging, entry) // another process may have been first
	}
}

// entryOf returns the entry that a folder from get is a copy of, if that is still sound.
func (c *Cache) entryOf(own string) (dir string) {
	dir = own
	c.copies.Range(func(key, path any) bool {
		if entry := filepath.Join(c.Dir, key.(string)); path == own && isSound(entry) {
			dir = entry
		}
		return dir == own
	})
	return dir
}

func isOnANoExecDisk(dir string) bool {
	_, err := exec.LookPath(filepath.Join(dir, executableName()))
	return errors.Is(err, os.ErrPermission)
}
