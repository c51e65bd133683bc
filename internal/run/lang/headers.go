package lang

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
)

// A build reads only copies of the user's files, so that its key in the cache covers all of them. The
// headers that a source includes are copied with it, and each #include is changed to name the copy.
// Lines keep their numbers.

const maxHeaders = 500

var includeLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^([ \t]*#[ \t]*include[ \t]*)(["<])([^">\n]+)[">]`)
})

// A headerSet gathers the headers of one build.
type headerSet struct {
	options Options
	extra   ExtraFiles        // these need no copy
	names   map[string]string // the name of each copy, by the path of the original
	files   map[string]string // the text of each copy, by its name
	first   string            // the first header found, as it was written
}

func newHeaderSet(o Options, extra ExtraFiles) *headerSet {
	return &headerSet{options: o, extra: extra, names: map[string]string{}, files: map[string]string{}}
}

// gather copies the headers that a text in a folder includes. It returns the text, changed to include the copies.
func (h *headerSet) gather(text, dir string) string {
	return includeLine().ReplaceAllStringFunc(text, func(line string) string {
		parts := includeLine().FindStringSubmatch(line)
		directive, isQuoted, written := parts[1], parts[2] == `"`, parts[3]
		if _, isExtra := h.extra[written]; isExtra {
			return directive + `"` + written + `"`
		}
		name := h.copyOf(h.find(written, dir, isQuoted))
		if name == "" {
			return line
		}
		if h.first == "" {
			h.first = written
		}
		return directive + `"` + name + `"`
	})
}

// copyOf copies a header and returns the name of the copy. It returns "" for a header that cannot be
// read, which the compiler then reports.
func (h *headerSet) copyOf(path string) string {
	if name, known := h.names[path]; known || len(h.names) == maxHeaders {
		return name
	}
	raw, err := ReadSource(path)
	if err != nil {
		return ""
	}
	name := filepath.Base(path)
	isReserved := strings.HasPrefix(name, "main.") || name == "out" || name == "include"
	_, isExtra := h.extra[name]
	if _, isTaken := h.files[name]; isTaken || isReserved || isExtra {
		name = fmt.Sprint(len(h.names), "-", name)
	}
	// The name is taken before the includes are followed, since they may lead back here.
	h.names[path], h.files[name] = name, ""
	text, _ := clean(raw)
	h.files[name] = h.gather(h.options.withConstants(text), filepath.Dir(path))
	return name
}

// testlib is the one header that is also looked for in parent folders, where problem setters keep it.
const testlib = "testlib.h"

// find returns the path of a header, or "".
func (h *headerSet) find(written, dir string, isQuoted bool) string {
	if filepath.IsAbs(written) {
		return written
	}
	if h.options.IsJudgeProgram && written == testlib {
		return findTestlib(dir)
	}
	if isQuoted {
		return filepath.Join(dir, written)
	}
	return ""
}

func findTestlib(dir string) string {
	for {
		for _, within := range []string{".", "testlib", "third_party/testlib", "include"} {
			path := filepath.Join(dir, within, testlib)
			if _, err := os.Stat(path); err == nil {
				return path
			}
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}

// FilesOf returns a source, its other files and the headers that it includes, by names in one
// folder, so that it can be built elsewhere.
func FilesOf(path string, o Options) (ExtraFiles, error) {
	raw, err := ReadSource(path)
	if err != nil {
		return nil, err
	}
	text, _ := clean(raw)
	text = o.withConstants(text)
	headers := newHeaderSet(o, o.Extra)
	if language := cmp.Or(o.Language, OfFile(path)); language != nil && language.IsCOrCpp() {
		dir, _ := filepath.Abs(filepath.Dir(path)) // the file has just been read
		text = headers.gather(text, dir)
	}
	maps.Copy(headers.files, o.Extra)
	headers.files[filepath.Base(path)] = text
	return headers.files, nil
}
