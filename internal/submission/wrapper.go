package submission

import (
	"path/filepath"
	"slices"
)

// A wrapper is a folder or a zip that lies round the students. One that is taken for a student
// would pass if any student in it does, so in doubt an entry is taken for a wrapper.
type wrapper struct {
	path   string
	inside []entry
}

// wrapperAmong returns nil unless only one of the entries is a folder or a zip with sources,
// and that one holds more than a student would.
func (c *Class) wrapperAmong(entries []entry) *wrapper {
	var folders []entry
	filesBeside := 0
	for _, e := range entries {
		switch {
		case e.sources == nil || e.isHelper:
		case e.isFolderOrZip():
			folders = append(folders, e)
		default:
			filesBeside++
		}
	}
	if len(entries) == 1 && entries[0].isFolderOrZip() {
		folders = entries // even without sources, it may hold students who need their rows
	}
	if len(folders) != 1 {
		return nil
	}
	inside, err := c.entriesOf(folders[0])
	switch {
	case err != nil || inside == nil: // its row will say so
		return nil
	case filesBeside == 0 && isOneStudents(inside):
		return nil
	case filesBeside > 0 && !outnumbers(folders[0], filesBeside):
		return nil
	}
	return &wrapper{path: folders[0].path, inside: inside}
}

// isOneStudents reports whether the entries of a folder are one program and what goes with it.
// Beside a program that may be named after its author, any file but code may be a classmate's.
func isOneStudents(entries []entry) bool {
	var sources []string
	isAllCode := true
	for _, e := range entries {
		sources = append(sources, e.sources...)
		isAllCode = isAllCode && (e.sources != nil || e.isHelper)
	}
	programs := programsAmong(sources)
	if len(programs) != 1 {
		return false
	}
	isInThisFolder := slices.ContainsFunc(entries, func(e entry) bool { return e.path == programs[0] })
	return isInThisFolder && (isAllCode || hasUsualName(programs[0]))
}

// outnumbers reports whether a folder holds so many programs that the source files beside it
// are likelier to be strays than to be the rest of the class.
func outnumbers(folder entry, filesBeside int) bool {
	programs := programsAmong(folder.sources)
	dirs := map[string]bool{}
	for _, program := range programs {
		dirs[filepath.Dir(program)] = true
	}
	// A student may well have two programs side by side.
	return len(dirs) > filesBeside || len(programs) > filesBeside+1
}
