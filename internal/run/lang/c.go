package lang

import (
	_ "embed"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/i18n"
)

//go:embed assets/stdc++.h.txt
var standardHeaders string

//go:embed assets/host.c.txt
var linkedHost string

// IsCOrCpp reports whether the language has headers, linking and sanitizers.
func (l *Language) IsCOrCpp() bool { return l.ID == "c" || l.ID == "cpp" }

// A standard is a version of C++, and the flag that old compilers know it by too.
type standard struct{ name, flag string }

var (
	newerStandards = []standard{{"C++26", "-std=gnu++2c"}, {"C++23", "-std=gnu++2b"}, {"C++20", "-std=gnu++2a"}}
	olderStandard  = standard{"C++14", "-std=gnu++14"}
)

// buildCpp tries other standards if the usual one fails. The error is that of the usual one.
func buildCpp(j *job) (*Program, error) {
	p, usualErr := buildC(j)
	if !isStepError(usualErr) || j.Flags != nil || j.Strict || j.source == j.Language.empty {
		return p, usualErr
	}
	var others []standard
	if i := slices.IndexFunc(newerStandards, j.knows); i >= 0 {
		others = append(others, newerStandards[i])
	}
	if j.IsJudgeProgram {
		others = append(others, olderStandard)
	}
	for _, s := range others {
		other := j.in(s)
		if p, err := buildC(other); !isStepError(err) {
			j.notes = other.notes
			j.notes = append(j.notes, i18n.M("The source does not build as C++17, so it was built as %s. "+
				"Choose that on a judge.", s.name))
			return p, err
		}
	}
	return nil, usualErr
}

// in returns the same job in another standard. The last such flag counts.
func (j *job) in(s standard) *job {
	other := new(*j)
	other.flags = append(slices.Clip(j.flags), s.flag)
	return other
}

func (j *job) knows(s standard) bool {
	empty := j.in(s)
	empty.source, empty.Linked, empty.Sanitize = j.Language.empty, nil, false
	_, err := buildC(empty)
	return err == nil
}

func buildC(j *job) (*Program, error) {
	name := "main" + j.Language.Extensions[0]
	headers, source, sources := newHeaderSet(j.Options), j.source, []string{name}
	if !j.Strict {
		source = headers.gather(source, j.dir)
	}
	for _, path := range j.Linked {
		sources = append(sources, headers.copyOf(path))
	}
	files := headers.files
	files[name], files["include/bits/stdc++.h"] = source, standardHeaders
	linksHost := j.canLinkHost()
	if linksHost {
		hostName := "main.host" + j.Language.Extensions[0] // no copy of a header is called main.*
		files[hostName] = linkedHost
		sources = slices.Insert(sources, 0, hostName)
	}
	// -idirafter is searched last, so the header serves only a compiler that lacks it.
	start := []string{j.tool, "-o", "out/" + executableName(), "-idirafter", "include"}
	p, err := j.native(step{argv: slices.Concat(start, listReads, sources, j.flagsOfC()), files: files})
	if linksHost {
		p.Host, p.IsOwnHost = p.Argv, true
	}
	if err == nil && headers.first != "" {
		j.noteCompanion(headers.first)
	}
	if j.Sanitize {
		p.Env = []string{
			"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:alloc_dealloc_mismatch=0:color=never",
			"UBSAN_OPTIONS=color=never:print_stacktrace=1",
		}
	}
	return p, err
}

// canLinkHost holds only for builds that are known to take the host, which must never be
// why a source does not compile.
func (j *job) canLinkHost() bool {
	isUsualBuild := j.Flags == nil && j.Compiler == "" && !j.Strict && !j.Sanitize
	return isUsualBuild && runtime.GOOS == "linux" && (runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64")
}

var listReads = []string{"-MD", "-MF", dependencyFile}

// The judge's compiler only warned of these, and newer ones refuse them.
var (
	oldC = []string{
		"-Wno-implicit-function-declaration", "-Wno-implicit-int", "-Wno-int-conversion", "-Wno-incompatible-pointer-types",
	}
	oldCInGCC = strings.Fields("-Wno-return-mismatch -Wno-declaration-missing-parameter-type")
	oldClang  = strings.Fields("-Wno-c++11-narrowing -Wno-return-type -Wno-register -Wno-incompatible-function-pointer-types")
)

// likeTheJudge returns flags that make any compiler take what the judge's took. The
// user's flags come after them, and so win.
func (j *job) likeTheJudge() []string {
	const stricterGCC = 14
	flags := []string{"-fsigned-char"}
	if j.Language.ID == "c" {
		flags = append(flags, oldC...)
	}
	if isClang(j.tool) {
		return append(append(flags, "-Wno-unknown-warning-option"), oldClang...)
	}
	version, _, _ := strings.Cut(askOnce(j.tool, "-dumpversion"), ".")
	if major, _ := strconv.Atoi(version); major >= stricterGCC && j.Language.ID == "c" {
		flags = append(flags, oldCInGCC...)
	}
	return flags
}

// isClang sees through the g++ of macOS.
func isClang(tool string) bool { return strings.Contains(askOnce(tool, "--version"), "clang") }

var sanitizerFlags = strings.Fields("-O0 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS")

func (j *job) flagsOfC() []string {
	flags := slices.Concat(j.likeTheJudge(), j.flags)
	// Outside Linux the size of the stack is fixed by the linker.
	switch stack := min(j.MemoryMB, 512) << 20; runtime.GOOS {
	case "darwin":
		flags = append(without(flags, "-static"), fmt.Sprintf("-Wl,-stack_size,%#x", stack))
	case "windows":
		flags = append(flags, fmt.Sprintf("-Wl,--stack,%d", stack))
	}
	if j.Unoptimized {
		flags = append(flags, "-O0")
	}
	if j.Sanitize {
		flags = append(without(flags, "-static"), sanitizerFlags...)
	}
	return flags
}
