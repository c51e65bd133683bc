package folder

import (
	"path"
	"slices"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/testset"
)

// savedFolder is where refute saves counterexamples. They are not tests, since their answers
// came from a reference that may have changed.
const savedFolder = "counterexamples"

// findTests returns the tests in a folder. It leaves out the files and folders whose paths from
// there match one of the skipped patterns.
func (l *loader) findTests(folder string, search testset.Search, skipped string) (tests []custom.Test) {
	search.Skip = func(name string) bool {
		return matchesAny(skipped+" **/"+savedFolder, name) || l.isUsed(path.Join(folder, name))
	}
	set, err := search.Folder(l.path(folder))
	if err != nil {
		l.fail(err)
		return nil
	}
	for _, c := range set.Cases {
		l.markUsed(l.nameOf(c.Path))
		tests = append(tests, custom.Test{Path: c.Path, AnswerPath: l.takeAnswer(c)})
	}
	return tests
}

// takeAnswer returns the path of a case's answer, or "" if it has none. NAME.ans goes before
// any other, since beside it NAME.out is only an example or what some program printed.
func (l *loader) takeAnswer(c testset.Case) string {
	if c.Answers == nil {
		return ""
	}
	isAns := func(f testset.File) bool { return matches("**/*.ans", l.nameOf(f.Path)) }
	answer := c.Answers[max(slices.IndexFunc(c.Answers, isAns), 0)]
	l.markUsed(l.nameOf(answer.Path))
	return answer.Path
}
