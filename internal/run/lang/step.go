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

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/sandbox"
)

// A step is one run of a compiler in a sandbox. It must write its output into the folder "out".
type step struct {
	argv     []string
	files    map[string]string // what the sandbox holds at the start, by name
	env      []string
	writable []string
	// shortcuts are further arguments that only save time, so they are no part of the step's key.
	shortcuts []string
	// server, if not nil, can do the step in place of a new process.
	server *serverUse
}

// A stepError says that a compiler failed. Whether the source is at fault is not yet known.
type stepError struct {
	reason i18n.Message // refute's own words, if it has any
	output string       // what the compiler printed
}

func (e *stepError) Error() string              { return e.Translatable().String() }
func (e *stepError) Translatable() i18n.Message { return e.message("") }

// message gives the source the file name of a path. Sources with the same text may share one error.
func (e *stepError) message(path string) i18n.Message {
	return i18n.Join("\n", e.reason, i18n.Verbatim(RestoreFileName(e.output, path)))
}

func isStepError(err error) bool {
	_, is := errors.AsType[*stepError](err)
	return is
}

// dependencyFile is where a compiler may list the files that it read, as a rule for make.
const dependencyFile = "read.d"

// compilerVariables are passed on, as some installations do not work without them.
var compilerVariables = []string{
	"JAVA_HOME", "DOTNET_ROOT", "CONDA_PREFIX", "SDKROOT", "DEVELOPER_DIR",
	"CPATH", "LIBRARY_PATH", "LD_LIBRARY_PATH", "LIB", "INCLUDE",
}

// compile runs the step that compiles the source, and returns the folder that holds its output.
func (j *job) compile(s step) (dir string, err error) {
	s = j.withExtraFiles(s)
	run := func(into string) ([]string, error) { return j.runStep(s, into) }
	switch {
	case j.isProbe:
		_, err = run("")
		return "", err
	case j.Temporary:
		j.temporaryDir, err = j.cache.buildTemporary(run)
		return j.temporaryDir, err
	}
	return j.cache.get(j.keyOf(s), run)
}

// compileShared runs a step whose output all programs share, so it is cached even for a temporary build.
// It returns the cache's entry and not a copy, as that keeps its path from one process to the next.
// The entry may be removed at any time.
func (j *job) compileShared(s step) (dir string, err error) {
	key := j.keyOf(s)
	dir, err = j.cache.get(key, func(into string) ([]string, error) { return j.runStep(s, into) })
	if entry := filepath.Join(j.cache.Dir, key); err == nil && isValid(entry) {
		return entry, nil
	}
	return dir, err
}

// environment adds the user's own values of compilerVariables to the step's.
func (s step) environment() []string {
	env := slices.Clone(s.env)
	for _, name := range compilerVariables {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// keyOf returns the name of a step's entry in the cache.
func (j *job) keyOf(s step) string {
	const keyBytes = 16 // entryName relies on this length
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %q %q", identity(s.argv[0]), s.argv, s.environment(), j.flagFiles)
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

// runStep copies the output into a folder, unless that is "". It returns the paths of the files outside
// the sandbox that the compiler has read.
func (j *job) runStep(s step, into string) (read []string, err error) {
	if s.server != nil && sandbox.HasChannel {
		if err := j.cache.server.run(j, s, into); err == nil || isStepError(err) || j.ctx.Err() != nil {
			return nil, err
		}
	}
	box, err := s.newBox()
	if err != nil {
		return nil, err
	}
	defer box.Close()
	if err := s.writeFiles(box.Dir); err != nil {
		return nil, err
	}
	limits := j.Language.compilerLimits()
	j.cache.compilerRuns.Add(1)
	r, err := box.Run(j.ctx, sandbox.Request{Argv: slices.Concat(s.argv, s.shortcuts), Limits: limits, KeepsStderr: j.chooser != ""})
	if err != nil {
		return nil, err
	}
	if failure := failureOf(r, limits, box.Dir); failure != nil {
		if err := box.CheckMachine(r, limits); err != nil {
			return nil, i18n.Errorf("%w\nThe compiler said:\n%v", err, failure.Translatable())
		}
		return nil, failure
	}
	if into == "" {
		return nil, nil
	}
	rule, _ := os.ReadFile(filepath.Join(box.Dir, dependencyFile)) // not every compiler writes one
	return readFromElsewhere(string(rule), box.Dir), os.CopyFS(into, os.DirFS(filepath.Join(box.Dir, "out")))
}

func (s step) newBox() (*sandbox.Box, error) {
	const maxFileKB = 512 << 10
	return sandbox.New(sandbox.Config{Env: s.environment(), Writable: s.writable, FileKB: maxFileKB})
}

func (s step) writeFiles(dir string) error {
	err := os.Mkdir(filepath.Join(dir, "out"), 0o755)
	for name, text := range s.files {
		path := filepath.Join(dir, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
	}
	return err
}

// failureOf returns nil if the compiler, which ran in dir, has succeeded.
func failureOf(r sandbox.Result, limits sandbox.Limits, dir string) *stepError {
	const maxStdoutBytes = 8 << 10
	output := string(r.Stderr) + string(r.Stdout[:min(len(r.Stdout), maxStdoutBytes)])
	output = strings.TrimSpace(strings.ReplaceAll(output, dir+string(filepath.Separator), ""))
	switch {
	case r.Stopped != sandbox.NoLimit:
		reason := i18n.M("the compiler was stopped at its limit of %v or %d MB", limits.CPU, limits.MemoryKB>>10)
		return &stepError{reason: reason, output: output}
	case r.Exit == 0 && r.Signal == 0:
		return nil
	case output == "":
		return &stepError{reason: i18n.M("the compiler ended with %v", r.Describe())}
	}
	return &stepError{output: output}
}

// makeWord matches one path in a rule for make, where a backslash escapes a space.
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
