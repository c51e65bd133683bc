package lang

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/refute/refute/internal/atomicfile"
)

// A Cache holds builds, each under a hash of all its inputs. An entry appears whole, by a rename, so
// any number of processes may share one cache. An entry is checked before use, and programs run from
// a copy of it, so nothing that happens to the cache can change a verdict.
type Cache struct {
	// Dir is $REFUTE_CACHE, or refute in the user's cache folder, or a temporary
	// folder if those cannot be written.
	Dir string
	// Background, if not nil, allows work that makes later runs quicker. That ends when it is done.
	Background context.Context

	// ExpectsEdits makes that work start at once, and not only when an earlier run has wanted it too.
	ExpectsEdits bool

	// own is the folder of this process's copies and temporary builds.
	own      string
	building singleflight.Group
	copies   sync.Map  // the path of each copy, by the entry's key
	trimming sync.Once // the cache is trimmed before the first new entry
	opened   time.Time

	server       compileServer
	precompiling sync.Map       // the keys of the precompiled headers that this process has begun
	precompiled  sync.Map       // the keys of the precompiled headers that have been checked
	work         sync.WaitGroup // in the background
	// compilerRuns is for tests. A compiler cannot keep the count, as it may not write outside its sandbox.
	compilerRuns atomic.Int64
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
	c := &Cache{Dir: filepath.Join(own, "cache"), own: own, opened: time.Now()}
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
		const tag = "Signature: 8a477f597d28d172789f06886806bc55\n" // makes backup programs skip the folder
		err = atomicfile.Write(filepath.Join(dir, "CACHEDIR.TAG"), []byte(tag))
	}
	return dir, err
}

// Close waits for the work in the background, and removes this process's copies and temporary builds.
func (c *Cache) Close() {
	c.server.end()
	c.work.Wait()
	_ = os.RemoveAll(c.own) // it is in the temporary folder
}

// A buildFunc writes a build into a folder, and returns the paths of the outside files that it has read.
type buildFunc func(into string) (read []string, err error)

// get returns a folder with the output of a build. It calls build only if the cache has no valid entry.
func (c *Cache) get(key string, build buildFunc) (string, error) {
	dir, err, _ := c.building.Do(key, func() (any, error) {
		if known, isKnown := c.copies.Load(key); isKnown && isValid(known.(string)) {
			return known, nil
		}
		own, err := os.MkdirTemp(c.own, "")
		if err != nil {
			return "", err
		}
		entry := filepath.Join(c.Dir, key)
		// It is the copy that is checked, since the entry may change at any moment.
		if os.CopyFS(own, os.DirFS(entry)) == nil && isValid(own) {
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
func (c *Cache) add(entry, own string, build buildFunc) error {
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

// keep ignores errors, since a build that is not kept is only made again next time.
func (c *Cache) keep(entry, own string) {
	c.trimming.Do(func() { trim(c.Dir, maxCacheBytes) })
	staging, err := c.stage(own)
	defer os.RemoveAll(staging)
	if err == nil && os.RemoveAll(entry) == nil {
		_ = os.Rename(staging, entry) // another process may have been first
	}
}

// stage copies a folder into the cache's, under a name that no process takes for an entry.
func (c *Cache) stage(dir string) (staging string, err error) {
	_ = os.MkdirAll(c.Dir, 0o755) // if this fails, so does the next step
	if staging, err = os.MkdirTemp(c.Dir, stagingPrefix); err != nil {
		return "", err
	}
	return staging, os.CopyFS(staging, os.DirFS(dir))
}

// buildTemporary builds into a new folder, which the caller must remove.
func (c *Cache) buildTemporary(build buildFunc) (string, error) {
	dir, err := os.MkdirTemp(c.own, "")
	if err != nil {
		return "", err
	}
	if _, err := build(dir); err != nil {
		_ = os.RemoveAll(dir) // what is left goes when the cache is closed
		return "", err
	}
	if isOnANoExecDisk(dir) {
		defer os.RemoveAll(dir)
		return c.stage(dir)
	}
	return dir, nil
}

// isOnANoExecDisk reports whether a build has an executable that may not be run from where it is.
func isOnANoExecDisk(dir string) bool {
	_, err := exec.LookPath(filepath.Join(dir, executableName()))
	return errors.Is(err, os.ErrPermission)
}
