package folder

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/testset"
)

// findTests lists the stored tests, and then those that programs print.
func (l *loader) findTests() error {
	for _, name := range l.layout.testFolders {
		root := filepath.Join(l.dir, name)
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			continue
		}
		set, err := l.layout.testSearch.Folder(root)
		if err != nil {
			return err
		}
		for _, c := range set.Cases {
			l.Tests = append(l.Tests, custom.Test{Path: c.Path, AnswerPath: answerPath(c)})
		}
	}

	generators, unusable := l.programs(l.layout.singleGenerators)
	l.Notes = append(l.Notes, unusable...)
	for _, generator := range generators {
		l.Tests = append(l.Tests, custom.Test{Maker: &generator, AnswerPath: answerPath(testset.CaseAt(generator.Path))})
	}
	return nil
}

// answerPath returns the first of a case's answers, or "" if it has none.
func answerPath(c testset.Case) string {
	if c.Answers == nil {
		return ""
	}
	return c.Answers[0].Path
}

// savedFolder is where refute saves counterexamples. They are not tests, since their answers
// came from a reference that may have changed.
const savedFolder = "counterexamples"

var (
	// A Polygon package tests its own validator and checker in the last two, also with invalid inputs.
	foldersWithoutTests = []string{savedFolder, "validator-tests", "checker-tests"}
	// scratchFiles are what a solution reads when its author tries it. The output.txt beside
	// one is whatever the solution printed, and so is no answer.
	scratchFiles = []string{"input.txt", "in.txt"}
)

// isNotPlainTest takes a path from the problem's folder. A scratch file is one only at the top,
// since tests/1/input.txt is a test.
func isNotPlainTest(name string) bool {
	name = strings.ToLower(name)
	return slices.Contains(foldersWithoutTests, path.Base(name)) || slices.Contains(scratchFiles, name)
}

// isNotKattisTest leaves out NAME.files too, which holds the files that are put beside a submission for NAME.in.
func isNotKattisTest(name string) bool {
	name = strings.ToLower(name)
	return path.Base(name) == savedFolder || path.Ext(name) == ".files"
}
