package lang

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Command makes a program of a command line. Its limits are scaled as for the language l or, if l is
// nil, as for the interpreter that the command starts with.
//
// It runs in a scratch folder like any program. Links there to the entries of the current folder
// keep relative paths working.
func (c *Cache) Command(argv []string, l *Language, strict bool) (*Program, error) {
	path, err := exec.LookPath(argv[0])
	if isInThisFolder := errors.Is(err, exec.ErrDot); err == nil || isInThisFolder {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return nil, translatable(err)
	}
	p := &Program{Language: l, Argv: []string{path}, Links: map[string]string{}}
	if named, err := Named(withoutVersion(path)); err == nil {
		if behind, err := named.Tool(path); err == nil {
			p.Argv[0] = behind
		}
		if l == nil {
			p.Language = named
		}
	}
	if p.Language == nil {
		p.Language = &Language{}
	}
	if p.Language.ID == "go" { // `go run` would compile the standard library for every case
		cache, err := c.goCache(p.Argv[0])
		if err != nil {
			return nil, err
		}
		p.Env, p.Writable = []string{"GOCACHE=" + cache}, []string{cache}
	}
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	p.UsersDir = here
	for _, arg := range argv[1:] {
		if needsAbsolutePath(arg) {
			arg = filepath.Join(here, arg)
		}
		p.Argv = append(p.Argv, arg)
		if OfFile(arg) != nil && !strict {
			text, _ := ReadSource(arg) // the argument may not be a file
			_, uses := findFiles(string(text))
			p.Files = append(p.Files, slices.DeleteFunc(uses, func(f FileUse) bool { return f.Outside })...)
		}
	}
	p.linkEntriesOf(here)
	return p, nil
}

// withoutVersion returns "python" for "/usr/bin/python3.12".
func withoutVersion(path string) string {
	name := strings.TrimSuffix(filepath.Base(path), ".exe")
	return strings.TrimRight(name, ".0123456789")
}

// needsAbsolutePath is true of an argument that names a file such as main.py, or leads out
// of the current folder. A bare word such as "run" may name a file only by chance.
func needsAbsolutePath(arg string) bool {
	info, err := os.Stat(arg)
	if err != nil || filepath.IsAbs(arg) {
		return false
	}
	return !filepath.IsLocal(arg) || info.Mode().IsRegular() && filepath.Ext(arg) != ""
}

// linkEntriesOf adds a link to each entry of a folder, except for the files that the program uses in
// place of stdin and stdout.
func (p *Program) linkEntriesOf(dir string) {
	const maxLinks = 1000
	entries, _ := os.ReadDir(dir) // a folder that cannot be listed needs no links
	for _, entry := range entries[:min(len(entries), maxLinks)] {
		p.Links[entry.Name()] = filepath.Join(dir, entry.Name())
	}
	for _, f := range p.Files {
		top, _, _ := strings.Cut(f.Name, "/")
		delete(p.Links, top) // or the program would answer the user's old input
	}
}
