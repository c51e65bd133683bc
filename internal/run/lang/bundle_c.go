package lang

import (
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/refute/refute/internal/edit"
)

// A bundle of C or C++ copies only the function that an edit is in. So the headers, the macros, the
// global variables and their constructors are there just once:
//
//	int f(int n) {
//	  switch (refute_copy) {
//	  case 1: { the body with the first edit } break;
//	  case 2: { the body with the second } break;
//	  default: { the body as it was }
//	  }
//	}

//go:embed assets/bundle.c.txt
var cChooser string

var (
	cBundler   = bundler{size: 130, build: bundleC, takes: isInOneFunction}
	cppBundler = bundler{size: 240, build: bundleC, takes: isInOneFunction}
)

func isInOneFunction(source *edit.Source, e edit.Edit) bool {
	_, _, isInOne := source.FunctionBody(e)
	return isInOne
}

// bundleC leaves out the copies that the compiler complains of, and builds again.
func bundleC(j *job, source *edit.Source, edits []edit.Edit) (*Bundle, error) {
	const maxBuilds = 4
	start := "extern int refute_copy;"
	if j.precompiled = j.precompiledFlags(); j.precompiled != nil {
		// That fits only the usual flags, so optimizing is turned off after it.
		start = "#include <" + allHeaders + ">\n#pragma GCC optimize(\"O0\")\n" + start
	}
	j.Unoptimized, j.chooser = j.precompiled == nil, cChooser
	j.flags = slices.Concat(j.flags, j.flagsOfBundle())
	isDropped := map[int]bool{}
	choose := func(number int) string {
		if isDropped[number] {
			return ""
		}
		return strconv.Itoa(number)
	}
	for builds := 1; ; builds++ {
		text := joinCopies(start, source, edits, isDropped)
		j.source = text.String()
		p, err := buildC(j)
		failure, hasFailed := errors.AsType[*stepError](err)
		if !hasFailed || builds == maxBuilds {
			return &Bundle{Program: p, choose: choose}, err
		}
		named := text.copiesNamedIn(failure.output)
		if isOriginalBroken := slices.Contains(named, Unedited); isOriginalBroken && !j.needsAllHeaders {
			j.needsAllHeaders = true
			continue
		}
		if named = slices.DeleteFunc(named, func(number int) bool { return number == Unedited }); len(named) == 0 {
			return nil, err
		}
		for _, number := range named {
			isDropped[number] = true
		}
	}
}

// flagsOfBundle make the compiler name every copy that it cannot build, and briefly.
func (j *job) flagsOfBundle() []string {
	flags := []string{"-w", "-fno-diagnostics-show-caret"}
	if isClang(j.tool) {
		flags = []string{"-w", "-fno-caret-diagnostics", "-ferror-limit=0"}
	}
	if runtime.GOOS == "linux" {
		// In C, only the linker notices a call of a function that does not exist. Such a copy now crashes.
		flags = append(flags, "-Wl,--warn-unresolved-symbols")
	}
	return flags
}

// A bundleText is a source that knows which copy each of its lines belongs to.
type bundleText struct {
	strings.Builder
	copyAt []int // by line, from 0
}

// add appends whole lines.
func (t *bundleText) add(number int, lines string) {
	t.WriteString(lines + "\n")
	t.copyAt = append(t.copyAt, slices.Repeat([]int{number}, strings.Count(lines, "\n")+1)...)
}

var placeInSource = regexp.MustCompile(`(?m)^main\.c(?:pp)?:(\d+):(\d+: error)?`)

func (t *bundleText) copiesNamedIn(messages string) (numbers []int) {
	for _, place := range placeInSource.FindAllStringSubmatch(messages, -1) {
		line, _ := strconv.Atoi(place[1])
		// Notes point at declarations too, and only an error there is the fault of the unedited code.
		if 1 <= line && line <= len(t.copyAt) && (t.copyAt[line-1] != Unedited || place[2] != "") {
			numbers = append(numbers, t.copyAt[line-1])
		}
	}
	return numbers
}

// A body is the bytes of a function's body, with its braces.
type body struct{ start, end int }

func joinCopies(start string, source *edit.Source, edits []edit.Edit, isDropped map[int]bool) *bundleText {
	numbersIn := map[body][]int{}
	for number, e := range edits {
		if number != Unedited && !isDropped[number] {
			start, end, _ := source.FunctionBody(e)
			numbersIn[body{start, end}] = append(numbersIn[body{start, end}], number)
		}
	}
	text, copied := &bundleText{}, 0
	text.add(Unedited, start)
	for _, b := range slices.SortedFunc(maps.Keys(numbersIn), func(a, b body) int { return a.start - b.start }) {
		text.add(Unedited, source.Text[copied:b.start]+"{ switch (refute_copy) {")
		for _, number := range numbersIn[b] {
			edited := edit.Apply(source.Text[:b.end], edits[number].Changes)[b.start:]
			text.add(number, fmt.Sprintf("case %d: %s break;", number, withOwnLabels(edited, number)))
		}
		text.add(Unedited, "default: "+source.Text[b.start:b.end]+" } }")
		copied = b.end
	}
	text.add(Unedited, source.Text[copied:])
	return text
}

var jumpToLabel = regexp.MustCompile(`\bgoto\s+(\w+)`)

// withOwnLabels renames the labels in a copy, since those of one function must differ.
func withOwnLabels(code string, number int) string {
	if !strings.Contains(code, "goto") {
		return code
	}
	for _, jump := range jumpToLabel.FindAllStringSubmatch(code, -1) {
		label := regexp.MustCompile(`\b(goto\s+` + jump[1] + `)\b|\b(` + jump[1] + `)(\s*:)`)
		code = label.ReplaceAllString(code, fmt.Sprintf("${1}${2}_copy%d${3}", number))
	}
	return code
}
