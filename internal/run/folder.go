package run

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/run/sandbox"
)

// A folder is a sandbox that holds, at the start of each run, just the files that the
// program needs. It is reached through an os.Root, so a link that a program
// leaves there cannot lead refute's own reads and writes outside.
type folder struct {
	*sandbox.Box
	root    *os.Root
	program *lang.Program
	// workDir, if not "", is where runs start in place of the scratch folder.
	workDir string
}

// fileKB bounds each file that a program writes. Stdout is such a file, so the bound is above the
// limit on output, which could otherwise never be passed.
func (l Limits) fileKB() int64 {
	const minBytes, marginBytes = 64 << 20, 1 << 20
	return (max(l.OutputBytes, minBytes) + marginBytes) >> 10
}

func (r *Runner) newFolder(env ...string) (*folder, error) {
	box, err := sandbox.New(sandbox.Config{
		Env:      slices.Concat(r.program.Env, env),
		Writable: r.program.Writable,
		StackKB:  r.limits.MemoryKB,
		FileKB:   r.limits.fileKB(),
	})
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(box.Dir)
	if err != nil {
		box.Close()
		return nil, err
	}
	f := &folder{Box: box, root: root, program: r.program}
	for name, target := range r.program.Links {
		// Windows seldom allows links. It does not confine writes either, so the run may as well start
		// in the user's folder, unless it needs files in the scratch folder.
		if root.Symlink(target, name) != nil && len(r.program.Files) == 0 {
			f.workDir = r.program.UsersDir
		}
	}
	return f, nil
}

// prepare clears away what the last run left, and puts the input in the files
// that the program may read it from.
func (f *folder) prepare(call Call) error {
	err := f.Sweep(func(e os.DirEntry) bool {
		_, isScript := f.program.Scripts[e.Name()]
		return isScript && e.Type().IsRegular() || e.Type() == os.ModeSymlink && f.program.Links[e.Name()] != ""
	})
	for _, use := range f.program.Files {
		// A name that cannot be made is one that the program cannot open either.
		hasFolder := f.root.MkdirAll(filepath.Dir(use.Name), 0o755) == nil
		_, isScript := f.program.Scripts[use.Name]
		if hasFolder && !use.Output && !isScript {
			_ = f.root.WriteFile(use.Name, []byte(call.Stdin), 0o644)
		}
	}
	for name, text := range call.Files {
		err = errors.Join(err, f.root.WriteFile(name, []byte(text), 0o644))
	}
	return err
}

// writeScripts puts back any script that is missing or changed.
func (f *folder) writeScripts() (err error) {
	for name, text := range f.program.Scripts {
		if found, readErr := f.root.ReadFile(name); readErr != nil || string(found) != text {
			err = errors.Join(err, f.root.RemoveAll(name), f.root.MkdirAll(filepath.Dir(name), 0o755))
			err = errors.Join(err, f.root.WriteFile(name, []byte(text), 0o644))
		}
	}
	return err
}

// output returns what the program printed or, if that is nothing, what it wrote to a
// file that its source names.
func (f *folder) output(printed []byte, limit int64) []byte {
	for _, use := range f.program.Files {
		if use.Output && len(bytes.TrimSpace(printed)) == 0 {
			printed = f.read(use.Name, limit)
		}
	}
	return printed
}

func (f *folder) results(call Call) (texts map[string]string) {
	const maxBytes = 64 << 20
	if call.Results != nil {
		texts = map[string]string{}
	}
	for _, name := range call.Results {
		texts[name] = string(f.read(name, maxBytes))
	}
	return texts
}

// read returns what can be read of a file that the program may have written.
func (f *folder) read(name string, limit int64) []byte {
	if info, err := f.root.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := f.root.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, limit))
	return text
}

func (f *folder) Close() {
	_ = f.root.Close()
	f.Box.Close()
}
