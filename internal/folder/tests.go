package folder

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/run/lang"
)

func (r *reading) findTests(l layout) error {
	for _, root := range l.tests {
		root = filepath.Join(r.dir, root)
		if _, err := os.Stat(root); err != nil {
			continue
		}
		// The separator makes the walk follow a root that is a link.
		if err := filepath.WalkDir(root+string(filepath.Separator), r.visitorOf(root)); err != nil {
			return err
		}
	}
	makers, _ := r.programs(l.makers, noteAlways)
	for _, maker := range makers {
		r.Tests = append(r.Tests, custom.Test{Maker: &maker, AnswerPath: firstFile(maker.Path + ".out")})
	}
	return nil
}

func (r *reading) visitorOf(root string) fs.WalkDirFunc {
	return func(path string, entry fs.DirEntry, err error) error {
		if err != nil || filepath.Clean(path) == root {
			return err
		}
		name := entry.Name()
		// The answers of saved counterexamples are not to be trusted.
		isPassedOver := strings.HasPrefix(name, ".") || name == "counterexamples"
		switch {
		case entry.IsDir() && isPassedOver:
			return fs.SkipDir
		case !isPassedOver && isCase(name) && firstFile(path) != "":
			r.Tests = append(r.Tests, custom.Test{Path: path, AnswerPath: answerOf(path)})
		}
		return nil
	}
}

func isCase(name string) bool {
	if strings.HasSuffix(name, ".in") || strings.HasSuffix(name, ".in.txt") {
		return true
	}
	isAnswer := strings.Contains(name, ".out") || strings.Contains(name, ".ans")
	return strings.HasPrefix(name, "testcase") && !isAnswer && lang.OfFile(name) == nil
}

func answerOf(path string) string {
	if stem, has := strings.CutSuffix(path, ".in"); has {
		return firstFile(stem+".ans", stem+".out")
	}
	if stem, has := strings.CutSuffix(path, ".in.txt"); has {
		return firstFile(stem+".ans.txt", stem+".out.txt")
	}
	return ""
}

// firstFile returns the first path that leads to a regular file, or "".
func firstFile(paths ...string) string {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return path
		}
	}
	return ""
}
