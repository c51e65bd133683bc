package lang

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/refute/refute/internal/atomicfile"
)

// Reading <bits/stdc++.h> takes four fifths of the time for building a contest program. This file has
// the two ways in which that is saved.

const allHeaders = "bits/stdc++.h"

var (
	includesAllHeaders = regexp.MustCompile(`#\s*include\s*[<"]bits/stdc\+\+\.h[>"]`)
	// startsWithAllHeaders allows only comments before the include. A macro or a pragma there could change what it means.
	startsWithAllHeaders = regexp.MustCompile(`\A(?:\s|//[^\n\\]*\n|/\*(?:[^*]|\*+[^*/])*\*+/)*#[ \t]*include[ \t]*<bits/stdc\+\+\.h>`)
)

// largeHeaders are left out of a light build, unless the source has one of their words.
var largeHeaders = map[string]*regexp.Regexp{
	"chrono":   regexp.MustCompile(`chrono`),
	"complex":  regexp.MustCompile(`complex`),
	"fstream":  regexp.MustCompile(`fstream`),
	"memory":   regexp.MustCompile(`_ptr\b|make_(?:shared|unique)`),
	"random":   regexp.MustCompile(`random|mt19937|_distribution`),
	"regex":    regexp.MustCompile(`regex`),
	"valarray": regexp.MustCompile(`valarray`),
	"variant":  regexp.MustCompile(`variant`),
}

// lightHeader returns what stands in for <bits/stdc++.h> in a build that gives no verdict. If a
// source does not build with it, the real one is used.
func lightHeader(source string) string {
	header := standardHeaders
	for name, words := range largeHeaders {
		if !words.MatchString(source) {
			header = strings.Replace(header, "#include <"+name+">\n", "", 1)
		}
	}
	return header
}

// precompiledFlags returns the flags that make GCC use a precompiled <bits/stdc++.h>, if the cache has one.
//
// Making one takes as long as two builds. So that is done only when an earlier run of refute has
// wanted it too. It goes on beside the other work, and [Cache.Close] waits for it.
func (j *job) precompiledFlags() []string {
	isUsualBuild := j.Flags == nil && !j.Unoptimized && j.Linked == nil
	if !isUsualBuild || !startsWithAllHeaders.MatchString(j.source) || j.Language.ID != "cpp" || isClang(j.tool) {
		return nil
	}
	start := []string{j.tool, "-x", "c++-header", "all.h", "-c", "-o", "out/" + allHeaders + ".gch"}
	making := step{
		argv: slices.Concat(start, listReads, j.flagsOfC()),
		files: map[string]string{
			"all.h": "#include <" + allHeaders + ">\n",
			// GCC looks for this beside the precompiled header, if a source includes it a second time.
			"out/" + allHeaders: "#include_next <" + allHeaders + ">\n",
		},
	}
	key, c := j.keyOf(making), j.cache
	entry := filepath.Join(c.Dir, key)
	if _, isChecked := c.precompiled.Load(key); isChecked || isValid(entry) {
		c.precompiled.Store(key, true)
		markUsed(entry)
		return []string{"-I", entry, "-fpch-deps"}
	}
	// A reference's build with sanitizers stays in the cache, and only a submission's is made after each edit.
	isWorthIt := c.Background != nil && (!j.Sanitize || !j.IsJudgeProgram) && c.wasWantedEarlier(key)
	if !isWorthIt {
		return nil
	}
	if _, hasBegun := c.precompiling.LoadOrStore(key, true); !hasBegun {
		inBackground := *j
		inBackground.ctx = c.Background
		c.work.Go(func() { c.precompile(&inBackground, making, entry) })
	}
	return nil
}

// wasWantedEarlier leaves a mark for an entry, and reports whether an earlier process has left one.
func (c *Cache) wasWantedEarlier(key string) bool {
	const retryAfter = 24 * time.Hour
	mark := filepath.Join(c.Dir, key+".wanted")
	info, err := os.Stat(mark)
	if err != nil {
		_ = atomicfile.Write(mark, nil) // without it, nothing is precompiled
		return c.ExpectsEdits
	}
	hasFailedLately := info.Size() > 0 && time.Since(info.ModTime()) < retryAfter
	return (c.ExpectsEdits || info.ModTime().Before(c.opened)) && !hasFailedLately
}

func (c *Cache) precompile(j *job, making step, entry string) {
	own, err := os.MkdirTemp(c.own, "")
	if err == nil {
		err = c.add(entry, own, func(into string) ([]string, error) { return j.runStep(making, into) })
	}
	if hasFailed := err != nil || !isValid(entry); hasFailed && j.ctx.Err() == nil {
		_ = atomicfile.Write(entry+".wanted", []byte("failed")) // so that not every run waits for it
	}
}
