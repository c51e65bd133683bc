package lang

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A FileUse is a file that a source names, and may use in place of stdin or stdout.
// Whether it really does is found out by running it.
type FileUse struct {
	Name    string // in the scratch folder
	Written string // as the source has it
	Line    int
	Output  bool
	Outside bool // the path leads out of the scratch folder, so the copy was given Name instead
}

// The limits of the search for files.
const (
	maxFileUses        = 20
	maxLiteralsPerLine = 20
	maxNameBytes       = 200
	// lookBehind is how many bytes before a literal may show what is done with it.
	lookBehind = 200
)

// filePatterns tell, in any of the languages, which string literals name a file.
type filePatterns struct {
	literal  *regexp.Regexp
	dataFile *regexp.Regexp // a literal that names a file, whatever the code does with it
	// opener and writer match the end of the code before a literal, and writeMode the start of the code after it.
	opener, writer, writeMode *regexp.Regexp
}

var patternsOfFiles = sync.OnceValue(func() filePatterns {
	return filePatterns{
		literal:  regexp.MustCompile("\"([^\"\n]+)\"|'([^'\n]+)'|`([^`\n]+)`"),
		dataFile: regexp.MustCompile(`(?i)^[^%{}$*]+\.(?:txt|in|inp|input|dat)$`),
		opener: regexp.MustCompile(`(?:open|Open|[io]?fstream\b[^;(]*|File\w*|Paths?\.(?:get|of)|Path|read_to_string|Print\w+)` +
			`\s*[({]\s*(?:file\s*=\s*)?[rR]?$`),
		writer: regexp.MustCompile(`(?:ofstream\b[^;(]*|\w*(?:Output|Writer|[wW]riteFile|[cC]reate|PrintStream)\w*)` +
			`\s*[({]\s*(?:new File\()?$`),
		writeMode: regexp.MustCompile(`^\s*,\s*(?:(?:mode\s*=\s*)?["'][wax][bt+]*["']|[^)]*O_(?:WRONLY|RDWR|CREAT))`),
	}
})

// A literal is the text between two quotes in a source, and the code around it on its line.
type literal struct{ before, text, after string }

// path returns the text with slashes in place of Windows's backslashes, which the source may have doubled.
func (l literal) path() string {
	return strings.ReplaceAll(strings.ReplaceAll(l.text, `\\`, `\`), `\`, "/")
}

func (l literal) namesAFile() bool {
	patterns := patternsOfFiles()
	isOpened := patterns.opener.MatchString(l.before) && !strings.Contains(l.before, "Print")
	isTheSystems := strings.Contains("/"+l.path(), "/dev/") || strings.HasPrefix(l.path(), "/proc/")
	return (isOpened || patterns.dataFile.MatchString(l.text)) && !isTheSystems
}

func (l literal) isWrittenTo() bool {
	patterns := patternsOfFiles()
	return patterns.writer.MatchString(l.before) || patterns.writeMode.MatchString(l.after)
}

// followsAFolder is true of the literal in: folder + "/input.txt".
func (l literal) followsAFolder() bool {
	return strings.HasSuffix(strings.TrimSpace(l.before), "+") && strings.HasPrefix(l.path(), "/")
}

// findFiles lists the files that a source names. It returns the source with each path that leads out
// of the scratch folder replaced by one inside.
func findFiles(text string) (string, []FileUse) {
	var uses []FileUse
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if isCommentOrDirective(line) {
			continue
		}
		// From the right, so that a change leaves the other literals in their places.
		for _, span := range slices.Backward(patternsOfFiles().literal.FindAllStringIndex(line, maxLiteralsPerLine)) {
			start, end := span[0], span[1] // with the quotes
			l := literal{before: line[max(0, start-lookBehind):start], text: line[start+1 : end-1], after: line[end:]}
			if !l.namesAFile() {
				continue
			}
			inCopy := l.path()
			use := FileUse{Name: path.Clean(inCopy), Written: l.text, Line: i + 1, Output: l.isWrittenTo()}
			isInside := filepath.IsLocal(inCopy) && !strings.Contains(inCopy, ":")
			replacesStdout := strings.Contains(line, "stdout") || strings.Contains(line, "setOut")
			switch {
			case l.followsAFolder():
				inCopy = use.Name
				use.Name = strings.TrimPrefix(use.Name, "/")
			case isInside:
			case use.Output && !replacesStdout:
				continue // this file is not the answer, and the sandbox will refuse the write
			default:
				use.Name, use.Outside = fmt.Sprintf("refute-file-%d.txt", len(uses)), true
				inCopy = use.Name
			}
			canBeMade := filepath.IsLocal(use.Name) && use.Name != "." && len(use.Name) < maxNameBytes
			if canBeMade && len(uses) < maxFileUses {
				uses = append(uses, use)
				lines[i] = lines[i][:start+1] + inCopy + lines[i][end-1:]
			}
		}
	}
	return strings.Join(lines, "\n"), uses
}

// isCommentOrDirective is false of a #define, which may well name a file.
func isCommentOrDirective(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "//") || strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "#define")
}

// MissingFile reads from a crashed program's stderr which file it could not open. That finds a path
// that the source builds from parts, as findFiles cannot. Name is empty if the file is outside the
// scratch folder.
func MissingFile(stderr string) (use FileUse, found bool) {
	const (
		ofPythonOrNode = `(?:No such file or directory: |no such file or directory, open )'([^'\n]+)'`
		ofJava         = `(?:FileNotFoundException|NoSuchFileException): (.+?)(?: \(|\r?\n)`
	)
	match := regexp.MustCompile(ofPythonOrNode + "|" + ofJava).FindStringSubmatch(stderr)
	if match == nil {
		return use, false
	}
	use.Written = match[1] + match[2] // one of the two is empty
	if _, inside, ok := strings.Cut(filepath.ToSlash(use.Written), "/scratch/"); ok {
		use.Written = inside
	}
	if filepath.IsLocal(use.Written) {
		use.Name = path.Clean(use.Written)
	}
	return use, true
}
