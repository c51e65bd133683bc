package lang

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/refute/refute/internal/i18n"
)

var foundTools sync.Map // a func() (string, error) for each language id and override

// Tool returns the path of the language's compiler or interpreter, or of the override if that is not
// empty. If the command is a version manager's wrapper, it returns the program behind that: the wrapper
// would double the time of a run, and may not work in a clean environment.
func (l *Language) Tool(override string) (string, error) {
	findOnce := sync.OnceValues(func() (string, error) { return l.findTool(override) })
	first, _ := foundTools.LoadOrStore([2]string{l.ID, override}, findOnce)
	return first.(func() (string, error))()
}

func (l *Language) findTool(override string) (string, error) {
	if override != "" {
		if path := l.resolve(override); path != "" {
			return path, nil
		}
		return "", i18n.Errorf("%s was not found, or is not a tool for %s", override, l.Name)
	}
	for _, tool := range l.tools {
		words := strings.Fields(tool)
		if path := l.resolve(words[0], words[1:]...); path != "" {
			return path, nil
		}
	}
	return "", i18n.Errorf("%s was not found; for %s, install %v", l.tools[0], l.Name, l.install.onThisSystem())
}

// toolBeside finds a program of the same installation as a compiler, or else on PATH.
func toolBeside(compiler, name string) (string, error) {
	if target, err := filepath.EvalSymlinks(compiler); err == nil {
		if path, err := exec.LookPath(filepath.Join(filepath.Dir(target), name)); err == nil {
			return path, nil
		}
	}
	path, err := exec.LookPath(name)
	return path, translatable(err)
}

// translatable returns an error of [exec.LookPath] as one that says the same and can be translated.
func translatable(err error) error {
	notRun, isOfExec := errors.AsType[*exec.Error](err)
	if !isOfExec {
		return err
	}
	cause := notRun.Err
	switch {
	case errors.Is(cause, exec.ErrDot):
		cause = i18n.Errorf("cannot run executable found relative to current directory")
	case errors.Is(cause, exec.ErrNotFound) && runtime.GOOS == "windows":
		cause = i18n.Errorf("executable file not found in %s", "%PATH%")
	case errors.Is(cause, exec.ErrNotFound):
		cause = i18n.Errorf("executable file not found in %s", "$PATH")
	}
	return i18n.Errorf("exec: %q: %w", notRun.Name, cause)
}

// resolve returns the real path of a command. It returns "" for one that is missing or cannot say
// where it is, such as the placeholder for Python that opens the Microsoft Store.
func (l *Language) resolve(name string, args ...string) string {
	path, err := exec.LookPath(name)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return ""
	}
	if isOnlyARuntime := name == "dotnet" && cachedOutputOf(path, "--list-sdks") == ""; isOnlyARuntime {
		return ""
	}
	if l.locate == nil {
		return path
	}
	place, err := outputOf(path, append(args, l.locate...)...)
	if err != nil {
		return ""
	}
	if behind, err := exec.LookPath(filepath.Join(place, l.within)); err == nil {
		return behind
	}
	return path
}

// outputOf runs a trusted tool and returns what it prints.
func outputOf(tool string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, tool, args...)
	cmd.Env = append(os.Environ(), "GOTOOLCHAIN=local", "PYTHONUTF8=1")
	out, err := cmd.Output()
	return strings.TrimSpace(string(out)), err
}

var toolOutputs sync.Map // a func() string for each command line

// cachedOutputOf runs a command line once in this process. It returns "" if the tool rejects an argument.
func cachedOutputOf(tool string, args ...string) string {
	runOnce := sync.OnceValue(func() string {
		text, _ := outputOf(tool, args...)
		return text
	})
	first, _ := toolOutputs.LoadOrStore(fmt.Sprint(tool, args), runOnce)
	return first.(func() string)()
}

// identity returns a text that changes when a file is replaced, or its link is pointed elsewhere.
func identity(tool string) string {
	target, _ := filepath.EvalSymlinks(tool)
	info, err := os.Stat(tool)
	if err != nil {
		return tool
	}
	return fmt.Sprint(tool, target, info.Size(), info.ModTime().UnixNano())
}
