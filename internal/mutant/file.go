package mutant

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/run/lang"
	"github.com/refute/refute/internal/term"
)

// A userFile is a source in three forms, whose lines have the same numbers. Each line has its line break.
type userFile struct {
	name string
	// raw is the bytes on the disk, and shown is those in UTF-8, without invisible characters. built
	// is what was compiled, where a path or a constant may have been replaced.
	raw, shown, built []string
}

func linesOf(text string) []string { return slices.Collect(strings.Lines(text)) }

func readFile(program *lang.Program) (*userFile, error) {
	raw, err := lang.ReadSource(program.Name)
	return &userFile{
		name: term.Line(filepath.Base(program.Name)),
		raw:  linesOf(string(raw)), shown: linesOf(lang.Cleaned(raw)), built: linesOf(program.Source),
	}, err
}

// has reports whether lines, counted from 1, were built as the user has them.
func (f *userFile) has(lines []int) bool {
	return !slices.ContainsFunc(lines, func(line int) bool {
		return len(f.shown) != len(f.built) || line > len(f.built) || f.shown[line-1] != f.built[line-1]
	})
}

// editsOf returns the edits of one form of the file that match those from the built text to an edited one.
func (f *userFile) editsOf(form []string, edited string) []udiff.Edit {
	built := strings.Join(f.built, "")
	offsetInForm := func(offset int) int {
		lines := len(linesOf(built[:offset]))
		return len(strings.Join(form[:lines], ""))
	}
	edits := udiff.Lines(built, edited)
	for i, e := range edits {
		edits[i].Start, edits[i].End = offsetInForm(e.Start), offsetInForm(e.End)
	}
	return edits
}

const contextLines = 3

// diff returns the lines that an edit changes, among their neighbours.
func (f *userFile) diff(edited string) (lines []engine.DiffLine) {
	diff, _ := udiff.ToUnifiedDiff("", "", strings.Join(f.shown, ""), f.editsOf(f.shown, edited), contextLines) // they do not overlap
	for _, hunk := range diff.Hunks {
		number := hunk.FromLine
		for _, line := range hunk.Lines {
			shown := engine.DiffLine{Text: strings.TrimRight(line.Content, "\r\n"), IsRemoved: line.Kind == udiff.Delete}
			if line.Kind != udiff.Insert {
				shown.Number, number = number, number+1
			}
			lines = append(lines, shown)
		}
	}
	return lines
}

// patch returns a unified diff of the bytes on the disk, or "" if that would not be UTF-8, as JSON must be.
// It has fewer lines of context if that leaves out a comment in another encoding.
func (f *userFile) patch(edited string) string {
	const byteOrderMark = "\uFEFF"
	raw := strings.Join(f.raw, "")
	if isUTF16 := strings.Contains(raw, "\x00"); isUTF16 || len(f.raw) != len(f.built) {
		return ""
	}
	edits := f.editsOf(f.raw, edited)
	if len(edits) > 0 && edits[0].Start == 0 && edits[0].End > 0 && strings.HasPrefix(raw, byteOrderMark) {
		edits[0].New = byteOrderMark + edits[0].New
	}
	fewestContextLines := 0
	if slices.ContainsFunc(edits, func(e udiff.Edit) bool { return e.Start == e.End || e.New == "" }) {
		fewestContextLines = 1 // the library misnumbers a hunk that has no line on one side
	}
	for context := contextLines; context >= fewestContextLines; context-- {
		if patch, err := udiff.ToUnified(f.name, f.name, raw, edits, context); err == nil && utf8.ValidString(patch) {
			return patch
		}
	}
	return ""
}
