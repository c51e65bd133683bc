package lang

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/refute/refute/internal/edit"
)

// A Bundle is one temporary build that holds many edited copies of a source. That is far quicker
// than a build for each. A file in the scratch folder says which copy is to run, and for how long.
//
// A copy need not behave just as a build of its own would, so a bundle serves only to rule edits out.
type Bundle struct {
	*Program
	// choose returns what that file must say for a copy, or "" if the copy did not compile.
	choose func(number int) string
}

// Unedited is the number of the copy without an edit. The others are counted from 1.
const Unedited = 0

// choiceFile has the copy's time limit in microseconds on its first line. The rest depends on the language.
const choiceFile = "refute-choice"

// A bundler makes the bundles of a language.
type bundler struct {
	// size is how many copies of a short program take about as long to build as three programs of their own.
	size int
	// isInterpreted is set if a copy costs nothing until it runs.
	isInterpreted bool
	// isSerial is set if only one bundle can be built at a time.
	isSerial bool
	// build gets the edits by their numbers. That of Unedited has no changes.
	build func(j *job, source *edit.Source, edits []edit.Edit) (*Bundle, error)
	// takes, if not nil, reports whether an edit can go into a bundle.
	takes func(source *edit.Source, e edit.Edit) bool
}

// BundleSize returns how many edits take about as long to build in a bundle as three do by
// themselves. It is 0 if the language has no bundles.
func (l *Language) BundleSize(source *edit.Source) int {
	const shortBytes, maxDivisor = 800, 4
	if l.bundler.isInterpreted {
		return l.bundler.size
	}
	usedBytes := len(edit.Apply(source.Text, source.UnusedCode()))
	return l.bundler.size * shortBytes / min(max(usedBytes, shortBytes), maxDivisor*shortBytes)
}

// BundlesAtOnce returns how many bundles so many workers can build side by side.
func (l *Language) BundlesAtOnce(workers int) int {
	if l.bundler.isSerial {
		return 1
	}
	return workers
}

// CanBundle reports whether an edit can go into a bundle.
func (l *Language) CanBundle(source *edit.Source, e edit.Edit) bool {
	return l.bundler.build != nil && (l.bundler.takes == nil || l.bundler.takes(source, e))
}

// BuildBundle builds edits of the original's [Program.Source]. The bundle must be discarded.
func (c *Cache) BuildBundle(ctx context.Context, original *Program, source *edit.Source, edits []edit.Edit, o Options) (*Bundle, error) {
	o.Language, o.Original, o.Temporary = original.Language, original, true
	j := &job{Options: o, ctx: ctx, cache: c, source: source.Text, path: original.Name}
	if err := j.setUp(); err != nil {
		return nil, err
	}
	b, err := j.Language.bundler.build(j, source, append([]edit.Edit{Unedited: {}}, edits...))
	if err != nil {
		_ = os.RemoveAll(j.temporaryDir) // what is left goes when the cache is closed
		return nil, err
	}
	b.Language, b.Name, b.Files, b.temporaryDir = j.Language, j.path, original.Files, j.temporaryDir
	return b, nil
}

// Has reports whether a copy has compiled.
func (b *Bundle) Has(number int) bool { return b.choose(number) != "" }

// FilesToRun returns what the scratch folder must hold for a copy to run. The copy crashes when it
// has run for the limit, so that its server need not be stopped.
func (b *Bundle) FilesToRun(number int, limit time.Duration) map[string]string {
	return map[string]string{choiceFile: fmt.Sprintf("%d\n%s", limit.Microseconds(), b.choose(number))}
}

//go:embed assets/bundle.py
var pythonLoader string

var pythonBundler = bundler{size: 400, isInterpreted: true, build: bundlePython}

// bundlePython builds no copy. The file holds the edited source, which is compiled when it is run.
func bundlePython(j *job, source *edit.Source, edits []edit.Edit) (*Bundle, error) {
	// The source stands after the loader, and is never reached, so that the fork server loads its imports.
	j.source = pythonLoader + strings.ReplaceAll(source.Text, "from __future__ import", "import")
	p, err := buildPython(j)
	unused := source.UnusedCode()
	choose := func(number int) string {
		return edit.Apply(source.Text, edit.Merge(edits[number].Changes, unused)) + "\n"
	}
	return &Bundle{Program: p, choose: choose}, err
}
