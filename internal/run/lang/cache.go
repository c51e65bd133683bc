package lang

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/refute/refute/internal/atomicfile"
	"github.com/refute/refute/internal/run/sandbox"
)

// A Cache holds builds by content, compiler and flags. An entry appears whole, by
// a rename, so any number of processes may share one.
type Cache struct {
	// Dir is $REFUTE_CACHE, or refute in the user's cache folder, or a temporary
	// folder if those cannot be written.
	Dir       string
	temporary bool
	building  singleflight.Group
}

// OpenCache opens the user's cache. It must be closed.
func OpenCache() (*Cache, error) {
	dir, err := os.Getenv("REFUTE_CACHE"), error(nil)
	if dir == "" {
		dir, err = os.UserCacheDir()
		dir = filepath.Join(dir, "refute")
	}
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err == nil && atomicfile.Write(filepath.Join(dir, "CACHEDIR.TAG"), []byte("Signature: 8a477f597d28d172789f06886806bc55\n")) == nil {
		return &Cache{Dir: dir}, nil
	}
	dir, err = os.MkdirTemp("", "refute-cache-")
	return &Cache{Dir: dir, temporary: true}, err
}

// Close removes the cache if it is temporary.
func (c *Cache) Close() {
	if c.temporary {
		_ = os.RemoveAll(c.Dir) // it is in the temporary folder
	}
}

// A step is one run of a compiler, in a sandbox, that writes into the folder "out".
type step struct {
	argv     []string
	files    map[string]string
	env      []string
	writable []string
}

// compilerVariables are passed on, as some installations do not work without them.
var compilerVariables = []string{"JAVA_HOME", "CONDA_PREFIX", "SDKROOT", "DEVELOPER_DIR", "CPATH", "LIBRARY_PATH", "LD_LIBRARY_PATH", "LIB", "INCLUDE"}

// compile returns the folder that holds a step's output.
func (j *job) compile(s step) (string, error) {
	for _, name := range compilerVariables {
		if value, ok := os.LookupEnv(name); ok {
			s.env = append(s.env, name+"="+value)
		}
	}
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %q", identity(s.argv[0]), s.argv, s.env)
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		fmt.Fprintf(hash, " %q %q", name, s.files[name])
	}
	dir := filepath.Join(j.cache.Dir, fmt.Sprintf("%x", hash.Sum(nil)[:16]))
	_, err, _ := j.cache.building.Do(dir, func() (any, error) {
		if _, err := os.Stat(dir); err == nil {
			return nil, nil
		}
		return nil, j.runStep(s, dir)
	})
	return dir, err
}

func (j *job) runStep(s step, dir string) error {
	box, err := sandbox.New(sandbox.Config{Env: s.env, Writable: s.writable, FileKB: 512 << 10})
	if err != nil {
		return err
	}
	defer box.Close()
	out := filepath.Join(box.Dir, "out")
	err = os.Mkdir(out, 0o755)
	for name, text := range s.files {
		err = errors.Join(err, atomicfile.Write(filepath.Join(box.Dir, name), []byte(text)))
	}
	if err != nil {
		return err
	}
	limits := sandbox.Limits{CPU: 30 * time.Second, Idle: 10 * time.Second, MemoryKB: 2 << 20, OutputBytes: 1 << 20, Processes: 200}
	if j.Language.slow {
		limits.CPU = 3 * time.Minute
	}
	r, err := box.Run(j.ctx, sandbox.Request{Argv: s.argv, Limits: limits})
	if err != nil {
		return err
	}
	said := strings.TrimSpace(strings.ReplaceAll(string(r.Stderr)+string(r.Stdout[:min(len(r.Stdout), 8<<10)]), box.Dir+string(filepath.Separator), ""))
	switch {
	case r.Stopped != sandbox.NoLimit:
		return &CompileError{fmt.Sprintf("the compiler was stopped at its limit of %v or %d MB\n%s", limits.CPU, limits.MemoryKB>>10, said)}
	case r.Exit != 0 || r.Signal != 0:
		if said == "" {
			said = "the compiler ended with " + r.Describe()
		}
		return &CompileError{said}
	}

	staging, err := os.MkdirTemp(j.cache.Dir, "new-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	if err := os.CopyFS(staging, os.DirFS(out)); err != nil {
		return err
	}
	if err := os.Rename(staging, dir); err != nil {
		if _, missing := os.Stat(dir); missing != nil { // otherwise another process was first
			return err
		}
	}
	return nil
}
