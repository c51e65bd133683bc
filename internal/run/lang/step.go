package lang

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/refute/refute/internal/atomicfile"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/sandbox"
)

// A step is one run of a compiler, in a sandbox, that writes into the folder "out".
type step struct {
	argv     []string
	files    map[string]string
	env      []string
	writable []string
}

// dependencyFile is where a compiler may list the files that it read, as a rule for make.
const dependencyFile = "read.d"

// compilerVariables are passed on, as some installations do not work without them.
var compilerVariables = []string{
	"JAVA_HOME", "DOTNET_ROOT", "CONDA_PREFIX", "SDKROOT", "DEVELOPER_DIR",
	"CPATH", "LIBRARY_PATH", "LD_LIBRARY_PATH", "LIB", "INCLUDE",
}

// compile returns the folder that holds a step's output.
func (j *job) compile(s step) (string, error) {
	for _, name := range compilerVariables {
		if value, ok := os.LookupEnv(name); ok {
			s.env = append(s.env, name+"="+value)
		}
	}
	if j.isProbe {
		_, err := j.runStep(s, "")
		return "", err
	}
	return j.cache.get(j.keyOf(s), func(into string) ([]string, error) { return j.runStep(s, into) })
}

// compileShared is for outputs that must keep their path from one process to the next.
// They may vanish at any time.
func (j *job) compileShared(s step) (string, error) {
	own, err := j.compile(s)
	if err != nil {
		return "", err
	}
	return j.cache.entryOf(own), nil
}

func (j *job) keyOf(s step) string {
	const keyBytes = 16 // entryName knows an entry by this length
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %q %q", identity(s.argv[0]), s.argv, s.env, j.named)
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		fmt.Fprintf(hash, " %q %q", name, s.files[name])
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:keyBytes])
}

func (l *Language) compilerLimits() sandbox.Limits {
	limits := sandbox.Limits{
		CPU: 30 * time.Second, Idle: 10 * time.Second,
		MemoryKB: 2 << 20, OutputBytes: 1 << 20, Processes: 200,
	}
	if l.slow {
		limits.CPU = 3 * time.Minute
	}
	return limits
}

// runStep copies the output into a folder, unless that is "".
func (j *job) runStep(s step, into string) (read []string, err error) {
	box, err := sandbox.New(sandbox.Config{Env: s.env, Writable: s.writable, FileKB: 512 << 10})
	if err != nil {
		return nil, err
	}
	defer box.Close()
	out := filepath.Join(box.Dir, "out")
	err = os.Mkdir(out, 0o755)
	for name, text := range s.files {
		err = errors.Join(err, atomicfile.Write(filepath.Join(box.Dir, name), []byte(text)))
	}
	if err != nil {
		return nil, err
	}
	limits := j.Language.compilerLimits()
	r, err := box.Run(j.ctx, sandbox.Request{Argv: s.argv, Limits: limits})
	if err != nil {
		return nil, err
	}
	if complaint := complaintOf(r, limits, box.Dir); complaint != "" {
		if err := box.Excuse(r, limits); err != nil {
			return nil, i18n.Errorf("%w\nThe compiler said:\n%s", err, complaint)
		}
		return nil, &CompileError{Message: complaint}
	}
	if into == "" {
		return nil, nil
	}
	rule, _ := os.ReadFile(filepath.Join(box.Dir, dependencyFile)) // not every compiler writes one
	return readFromElsewhere(string(rule), box.Dir), os.CopyFS(into, os.DirFS(out))
}

// complaintOf returns "" if the compiler has succeeded.
func complaintOf(r sandbox.Result, limits sandbox.Limits, dir string) string {
	const maxOfStdout = 8 << 10
	said := string(r.Stderr) + string(r.Stdout[:min(len(r.Stdout), maxOfStdout)])
	said = strings.TrimSpace(strings.ReplaceAll(said, dir+string(filepath.Separator), ""))
	switch {
	case r.Stopped != sandbox.NoLimit:
		return fmt.Sprintf("the compiler was stopped at its limit of %v or %d MB\n%s", limits.CPU, limits.MemoryKB>>10, said)
	case r.Exit == 0 && r.Signal == 0:
		return ""
	case said == "":
		return "the compiler ended with " + r.Describe()
	}
	return said
}

// makeWord is a path in a rule for make, where a backslash keeps a space in it.
var makeWord = regexp.MustCompile(`(?:\\ |\S)+`)

// readFromElsewhere lists what a rule for make depends on outside a folder.
func readFromElsewhere(rule, dir string) (paths []string) {
	unescape := strings.NewReplacer(`\ `, " ", `\#`, "#", "$$", "$")
	for _, word := range makeWord.FindAllString(rule, -1) {
		path := unescape.Replace(word)
		isTarget := strings.HasSuffix(path, ":")
		if filepath.IsAbs(path) && !isTarget && !strings.HasPrefix(path, dir) {
			paths = append(paths, path)
		}
	}
	return paths
}
