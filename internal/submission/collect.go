package submission

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/testset"
)

// Collect finds the submissions among files and folders, and the files in those
// folders that are in no known language. A language that is given holds for every
// named file, and in a folder for the files with its extensions. A path that
// cannot be read becomes a submission, whose report will say so. A file or a
// folder that known returns a submission for is that one submission.
func Collect(paths []string, language *lang.Language, known func(path string) (Submission, bool)) (found []Submission, skipped []string, err error) {
	for _, root := range paths {
		if s, isKnown := known(root); isKnown {
			s.Language = cmp.Or(language, s.Language)
			found = append(found, s)
			continue
		}
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			found = append(found, Submission{Path: root, Language: language})
			continue
		}
		before := len(found)
		// The separator makes the walk follow a root that is a link.
		_ = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			hidden := entry != nil && filepath.Clean(path) != filepath.Clean(root) && testset.IsHidden(entry.Name())
			s, isKnown := known(path)
			if isKnown = isKnown && err == nil; language != nil && language.Reads(s.Path) {
				s.Language = language
			}
			switch {
			case hidden && entry.IsDir():
				return fs.SkipDir
			case hidden:
			case isKnown && entry.IsDir():
				found = append(found, s)
				return fs.SkipDir
			case isKnown:
				found = append(found, s)
			case err == nil && entry.IsDir():
			case language != nil && language.Reads(path):
				found = append(found, Submission{Path: path, Language: language})
			case err != nil || lang.OfFile(path) != nil:
				found = append(found, Submission{Path: path})
			default:
				skipped = append(skipped, path)
			}
			return nil
		})
		if len(found) == before {
			return nil, nil, i18n.Errorf("%s holds no source file (languages: %s)", root, strings.Join(lang.IDs(), ", "))
		}
	}
	return found, skipped, nil
}
