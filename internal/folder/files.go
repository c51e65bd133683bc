package folder

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/refute/refute/internal/testset"
)

// A use says how much of a file or a folder is accounted for.
type use int

const (
	unused use = iota
	partlyUsed
	whollyUsed
)

// matches reports whether a name matches a glob pattern, in any letter case. A pattern may hold ** and {a,b}.
func matches(pattern, name string) bool {
	isMatch, _ := doublestar.Match(strings.ToLower(pattern), strings.ToLower(name)) // a malformed pattern matches nothing
	return isMatch
}

func (l *loader) path(name string) string { return filepath.Join(l.dir, filepath.FromSlash(name)) }

func (l *loader) paths(names []string) (paths []string) {
	for _, name := range names {
		paths = append(paths, l.path(name))
	}
	return paths
}

// nameOf is the inverse of path.
func (l *loader) nameOf(path string) string {
	name, _ := filepath.Rel(l.dir, path) // the path starts with l.dir
	return filepath.ToSlash(name)
}

// isFolder follows a link.
func (l *loader) isFolder(name string) bool {
	info, err := os.Stat(l.path(name))
	return err == nil && info.IsDir()
}

// list returns the names of what is in a folder, hidden or not.
func (l *loader) list(folder string) (names []string) {
	entries, _ := os.ReadDir(l.path(folder)) // a file has none, and an unreadable folder is named as left over
	for _, entry := range entries {
		names = append(names, path.Join(folder, entry.Name()))
	}
	return names
}

// find returns the names that match the patterns, which hold no **. What an earlier pattern
// matches comes first. A hidden file is found only by its whole name.
func (l *loader) find(patterns ...string) (all []string) {
	for _, pattern := range patterns {
		found := []string{"."}
		for part := range strings.SplitSeq(pattern, "/") {
			var inner []string
			for _, folder := range found {
				inner = append(inner, l.list(folder)...)
			}
			found = slices.DeleteFunc(inner, func(name string) bool {
				base := path.Base(name)
				return l.isAnothers[name] || !strings.EqualFold(part, base) && (testset.IsHidden(base) || !matches(part, base))
			})
		}
		all = append(all, found...)
	}
	return all
}

// take is find for files and folders that the caller uses whole.
func (l *loader) take(patterns ...string) []string {
	names := l.find(patterns...)
	l.markUsed(names...)
	return names
}

// takeFile returns the file of a folder that has a name in any letter case, or "". Of several,
// it takes the one that is spelled just so.
func (l *loader) takeFile(folder, base string) string {
	found := path.Join(folder, base)
	names := l.list(folder)
	if !slices.Contains(names, found) {
		i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, found) })
		if i < 0 {
			return ""
		}
		found = names[i]
	}
	l.markUsed(found)
	return found
}

func (l *loader) markUsed(names ...string) {
	for _, name := range names {
		l.uses[name] = whollyUsed
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			l.uses[folder] = max(l.uses[folder], partlyUsed)
		}
	}
}

// filesIn returns the files at any depth of a folder, but for hidden ones. It goes into a link
// only if some of what lies there is used, so a link that leads in a circle does no harm.
func (l *loader) filesIn(folder string) (names []string) {
	entries, err := os.ReadDir(l.path(folder))
	if err != nil {
		return []string{folder}
	}
	for _, entry := range entries {
		switch name := path.Join(folder, entry.Name()); {
		case testset.IsHidden(entry.Name()):
		case entry.IsDir() || l.uses[name] == partlyUsed:
			names = append(names, l.filesIn(name)...)
		default:
			names = append(names, name)
		}
	}
	return names
}

func (l *loader) isUsed(name string) bool {
	for ; name != "."; name = path.Dir(name) {
		if l.uses[name] == whollyUsed {
			return true
		}
	}
	return false
}

// stem returns the last part of a name, without its extension.
func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }
