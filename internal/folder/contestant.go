package folder

import (
	"cmp"
	"crypto/md5"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/testset"
)

// This file reads what contestants keep beside a solution. One folder may hold a whole contest:
// a.cpp with a_1.in and brute_a.py, and b.cpp with b_1.in.

const (
	bruteForces = "{,*[-_.]}{brute,naive,slow}*"
	// partNames are those of the programs that are no solutions to test.
	partNames = bruteForces + " {,*[-_.]}{gen,check,chk,valid,interactor}* {reference,correct,rejected,singlegen}*"
	// usualWords are in the names of any problem's tests, so a solution that is called so owns none.
	usualWords = "{test,tests,sample,input,output,in,out,ans,data,[0-9],[0-9][0-9]}"
)

var separators = regexp.MustCompile(`[-_. ]+`)

// isNamedAfter reports whether a name has a solution's stem as a word, or as several.
func isNamedAfter(name, solution string) bool {
	words := func(text string) string { return " " + separators.ReplaceAllString(strings.ToLower(text), " ") + " " }
	return strings.Contains(words(stem(name)), words(stem(solution)))
}

// setSolution sets aside what is named after other solutions, if this one has files of its own or there are several others.
func (l *loader) setSolution(solutionPath string) {
	info, err := os.Stat(solutionPath)
	own, ownErr := os.Stat(l.path(filepath.Base(solutionPath)))
	if err != nil || ownErr != nil || info.IsDir() || !os.SameFile(info, own) || l.find("metadata.yaml") != nil {
		return
	}
	l.solution = filepath.Base(solutionPath)
	if matchesAny(partNames, l.solution) {
		return
	}
	anothers, owners, hasOwn := l.namedAfterSolutions()
	isEditorsSample := func(name string) bool { return matches("*_[0-9]*.in", name) }
	if anothers != nil && (hasOwn || l.keptByCph() != "" || len(owners) > 1) {
		l.setAside(anothers)
	} else if slices.ContainsFunc(anothers, isEditorsSample) {
		why := i18n.M("these are named after another solution, and may be for another problem")
		l.leaveOut(testset.NameAFew(l.paths(anothers)), effect{why: why, affects: failures, isUncertain: true})
	}
	if holdsSeveralProblems := l.isAnothers != nil || len(testset.KeptByCph(l.dir)) > 1; holdsSeveralProblems {
		l.ID += "-" + stem(l.solution)
	}
}

// namedAfterSolutions returns the files and folders that are named after other solutions, the stems of
// those solutions, and whether anything is named after the one under test.
func (l *loader) namedAfterSolutions() (anothers []string, owners map[string]bool, hasOwn bool) {
	var solutions, parts []string
	for _, name := range l.find("*", "test{,s,cases}/*") {
		switch isSolution := lang.OfFile(name) != nil && !matchesAny(partNames, name); {
		case isSolution && !matches(usualWords, stem(name)):
			solutions = append(solutions, name)
		case !isSolution && !l.isExecutable(name):
			parts = append(parts, name)
		}
	}
	owners = map[string]bool{}
	for _, name := range parts {
		// A solution such as sum_fast.cpp is for the same problem as sum.cpp.
		owns := func(other string) bool { return isNamedAfter(name, other) && !isNamedAfter(l.solution, other) }
		if isNamedAfter(name, l.solution) {
			hasOwn = true
		} else if i := slices.IndexFunc(solutions, owns); i >= 0 {
			owners[stem(solutions[i])], anothers = true, append(anothers, name)
		}
	}
	return anothers, owners, hasOwn
}

func (l *loader) setAside(names []string) {
	l.isAnothers = map[string]bool{}
	for _, name := range names {
		l.isAnothers[name] = true
	}
	l.leaveOutFiles(names, effect{why: i18n.M("these are named after other solutions")})
}

// findBesideSolution leaves out the program under test, which cannot be its own reference or generator.
func (l *loader) findBesideSolution(pattern string) []string {
	return slices.DeleteFunc(l.find(pattern), func(name string) bool { return name == l.solution || l.isUsed(name) })
}

// isExecutable reports whether a file has been built from a source beside it, going by its name.
func (l *loader) isExecutable(name string) bool {
	isItsSource := func(other string) bool {
		return other != name && stem(other) == stem(name) && lang.OfFile(other) != nil
	}
	hasNoOtherUse := !l.isFolder(name) && matches("{,.exe,.o,.class,.debug}", path.Ext(name))
	return hasNoOtherUse && slices.ContainsFunc(l.list("."), isItsSource)
}

func (l *loader) takeExecutables() {
	for _, name := range l.find("*") {
		if l.isExecutable(name) {
			l.markUsed(name)
		}
	}
}

// keptByCph returns the path of the file in which cph keeps the solution's samples, or "". Its name
// has a hash of the solution's path, which is out of date if the folder has moved.
func (l *loader) keptByCph() (found string) {
	hash := md5.Sum([]byte(filepath.Join(l.absoluteDir, l.solution)))
	for _, kept := range testset.KeptByCph(l.dir) {
		rest, isOwn := strings.CutPrefix(filepath.Base(kept), "."+l.solution+"_")
		if isOwn && (found == "" || rest == fmt.Sprintf("%x.prob", hash)) {
			found = kept
		}
	}
	return found
}

// readCompanion takes the samples and the limits that an editor has kept as JSON.
func (l *loader) readCompanion() {
	var paths []string
	if kept := testset.KeptByCph(l.dir); l.solution == "" && len(kept) == 1 {
		paths = kept
	} else if own := l.keptByCph(); own != "" {
		paths = []string{own}
	} else {
		paths = slices.DeleteFunc(l.paths(l.find("*.{json,prob}")), func(path string) bool { return testset.ReadCompanion(path) == nil })
	}
	if len(paths) > 1 {
		l.fail(i18n.Errorf("%s has the samples of several problems (%s); give one of those files", l.dir, testset.NameAFew(paths)))
	}
	if len(paths) != 1 {
		return
	}
	companion := testset.ReadCompanion(paths[0])
	if companion == nil {
		l.fail(i18n.Errorf("%s is not a problem as cph keeps it", paths[0]))
		return
	}
	l.markUsed(l.nameOf(paths[0]))
	l.Name = cmp.Or(l.Name, companion.Name)
	l.TakeLimits(companion)
	if companion.IsInteractive && l.Interactor == nil {
		l.leaveOut(paths[0], missingInteractor)
	}
	for _, c := range companion.Cases() {
		l.Tests = append(l.Tests, custom.Test{Embedded: &c})
	}
}

// TakeLimits gives the problem those of a file of samples, unless it has its own.
func (f *Folder) TakeLimits(companion *testset.Companion) {
	timeLimit, memoryMB := companion.Limits()
	f.Limits.Time, f.Limits.MemoryMB = cmp.Or(f.Limits.Time, timeLimit), cmp.Or(f.Limits.MemoryMB, memoryMB)
}
