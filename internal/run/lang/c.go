package lang

import (
	_ "embed"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/i18n"
)

//go:embed assets/stdc++.h.txt
var standardHeaders string

//go:embed assets/forkserver.c.txt
var cForkServer string

// IsCOrCpp reports whether the language has headers, linking and sanitizers.
func (l *Language) IsCOrCpp() bool { return l.ID == "c" || l.ID == "cpp" }

// A standard is a version of C++. Its flag has the early spelling, which both old and new compilers take.
type standard struct{ name, flag string }

var (
	newerStandards = []standard{{"C++26", "-std=gnu++2c"}, {"C++23", "-std=gnu++2b"}, {"C++20", "-std=gnu++2a"}}
	olderStandard  = standard{"C++14", "-std=gnu++14"}
)

// buildCpp tries other standards if the usual one fails. If all fail, the error is the usual one's.
func buildCpp(j *job) (*Program, error) {
	p, usualErr := buildC(j)
	if !isStepError(usualErr) || !j.mayRetry() {
		return p, usualErr
	}
	var others []standard
	if i := slices.IndexFunc(newerStandards, j.supports); i >= 0 {
		others = append(others, newerStandards[i])
	}
	if j.IsJudgeProgram {
		others = append(others, olderStandard)
	}
	usualFlags := j.flags
	for _, s := range others {
		j.flags = append(slices.Clip(usualFlags), s.flag) // the last such flag counts
		if p, err := buildC(j); !isStepError(err) {
			j.notes = append(j.notes, i18n.M("The source does not build as C++17, so it was built as %s. "+
				"Choose that on a judge.", s.name))
			return p, err
		}
	}
	j.flags = usualFlags
	return nil, usualErr
}

// supports asks the preprocessor to list a standard's macros, which is much quicker than a build.
func (j *job) supports(s standard) bool {
	return cachedOutputOf(j.tool, s.flag, "-dM", "-E", "-x", "c++", os.DevNull) != ""
}

func buildC(j *job) (*Program, error) {
	name := "main" + j.Language.Extensions[0]
	headers, source, sources := newHeaderSet(j.Options, j.extraFiles()), j.source, []string{name}
	if !j.Strict {
		source = headers.gather(source, j.dir)
	}
	for _, path := range j.Linked {
		sources = append(sources, headers.copyOf(path))
	}
	files := headers.files
	files[name], files["include/bits/stdc++.h"] = source, standardHeaders
	// No copy of a header is called main.*.
	linksServer := j.canLinkServer() && j.addObject(files, "main.server.o", cForkServer) == nil
	if linksServer {
		sources = slices.Insert(sources, 0, "main.server.o")
	}
	if j.chooser != "" {
		if err := j.addObject(files, "main.chooser.o", j.chooser); err != nil {
			return nil, err
		}
		sources = append(sources, "main.chooser.o")
	}
	// -idirafter is searched last, so the header serves only a compiler that lacks it.
	start := []string{j.tool, "-o", "out/" + executableName(), "-idirafter", "include"}
	p, err := j.nativeQuickly(step{argv: slices.Concat(start, listReads, sources, j.flagsOfC()), files: files})
	if linksServer {
		p.Server, p.HasLinkedServer = p.Argv, true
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

// nativeQuickly saves what time it can on <bits/stdc++.h>. If the build then fails, it is repeated in
// the plain way, which alone decides what compiles.
func (j *job) nativeQuickly(plain step) (*Program, error) {
	quick, isBundle := plain, j.chooser != ""
	if quick.shortcuts = j.precompiled; !isBundle {
		quick.shortcuts = j.precompiledFlags()
	}
	switch mayBeLight := (j.Sanitize || j.Unoptimized || isBundle) && !j.needsAllHeaders; {
	case quick.shortcuts != nil:
	case mayBeLight && includesAllHeaders.MatchString(j.source):
		quick.files = maps.Clone(plain.files)
		quick.files["light/"+allHeaders] = lightHeader(j.source)
		quick.argv = append(slices.Clip(plain.argv), "-I", "light")
	default:
		return j.native(plain)
	}
	p, err := j.native(quick)
	if !isStepError(err) || isBundle { // a bundle is expected to have errors
		return p, err
	}
	return j.native(plain)
}

// addObject compiles a C source of refute's own, once for all programs, and adds it to the files of a build.
func (j *job) addObject(files map[string]string, name, source string) error {
	argv := []string{j.tool, "-O2", "-c", "-x", "c", "part.c", "-o", "out/part.o"}
	dir, err := j.compileShared(step{argv: argv, files: map[string]string{"part.c": source}})
	if err != nil {
		return err
	}
	object, err := os.ReadFile(filepath.Join(dir, "part.o"))
	files[name] = string(object)
	return err
}

// canLinkServer is true only of builds that are known to work with the fork server, which must never
// be the reason why a source does not compile.
func (j *job) canLinkServer() bool {
	isUsualBuild := j.Flags == nil && j.Compiler == "" && !j.Strict && !j.Sanitize
	return isUsualBuild && runtime.GOOS == "linux" && (runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64")
}

// listReads makes the compiler list the headers that it reads.
var listReads = []string{"-MD", "-MF", dependencyFile}

// These flags turn off errors of newer compilers that the judge's compiler gave only as warnings.
var (
	oldC = []string{
		"-Wno-implicit-function-declaration", "-Wno-implicit-int", "-Wno-int-conversion", "-Wno-incompatible-pointer-types",
	}
	oldCInGCC = strings.Fields("-Wno-return-mismatch -Wno-declaration-missing-parameter-type")
	oldClang  = strings.Fields("-Wno-c++11-narrowing -Wno-return-type -Wno-register -Wno-incompatible-function-pointer-types")
)

// compatibilityFlags make any compiler accept what the judge's did. The user's flags come after
// them, and so override them.
func (j *job) compatibilityFlags() []string {
	const stricterGCC = 14
	flags := []string{"-fsigned-char"}
	if j.Language.ID == "c" {
		flags = append(flags, oldC...)
	}
	if isClang(j.tool) {
		return append(append(flags, "-Wno-unknown-warning-option"), oldClang...)
	}
	version, _, _ := strings.Cut(cachedOutputOf(j.tool, "-dumpversion"), ".")
	if major, _ := strconv.Atoi(version); major >= stricterGCC && j.Language.ID == "c" {
		flags = append(flags, oldCInGCC...)
	}
	return flags
}

// isClang does not go by the name, since g++ on macOS is Clang.
func isClang(tool string) bool { return strings.Contains(cachedOutputOf(tool, "--version"), "clang") }

var sanitizerFlags = strings.Fields("-O0 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS")

func (j *job) flagsOfC() []string {
	flags := slices.Concat(j.compatibilityFlags(), j.flags)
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
