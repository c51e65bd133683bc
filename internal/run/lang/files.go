package lang

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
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

// findFiles lists the files that a source names, and points those outside the
// scratch folder into it.
func findFiles(text string) (string, []FileUse) {
	var (
		literal  = regexp.MustCompile("\"([^\"\n]+)\"|'([^'\n]+)'|`([^`\n]+)`")
		opens    = regexp.MustCompile(`(?:open|Open|[io]?fstream\b[^;(]*|File\w*|Paths?\.(?:get|of)|Path|read_to_string|Print\w+)\s*[({]\s*(?:file\s*=\s*)?[rR]?$`)
		writer   = regexp.MustCompile(`(?:ofstream\b[^;(]*|\w*(?:Output|Writer|[wW]riteFile|[cC]reate|PrintStream)\w*)\s*[({]\s*(?:new File\()?$`)
		mode     = regexp.MustCompile(`^\s*,\s*(?:(?:mode\s*=\s*)?["'][wax][bt+]*["']|[^)]*O_(?:WRONLY|RDWR|CREAT))`)
		dataFile = regexp.MustCompile(`(?i)^[^%{}$*]+\.(?:txt|in|inp|input|dat)$`)
		uses     []FileUse
	)
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if trimmed := strings.TrimSpace(line); strings.HasPrefix(trimmed, "//") || strings.HasPrefix(trimmed, "#") && !strings.HasPrefix(trimmed, "#define") {
			continue
		}
		for _, at := range slices.Backward(literal.FindAllStringIndex(line, 20)) {
			written, before := line[at[0]+1:at[1]-1], line[max(0, at[0]-200):at[0]]
			name := strings.ReplaceAll(strings.ReplaceAll(written, `\\`, `\`), `\`, "/")
			if !dataFile.MatchString(written) && (!opens.MatchString(before) || strings.Contains(before, "Print")) ||
				strings.Contains("/"+name, "/dev/") || strings.HasPrefix(name, "/proc/") {
				continue
			}
			use := FileUse{Name: path.Clean(name), Written: written, Line: i + 1, Output: writer.MatchString(before) || mode.MatchString(line[at[1]:])}
			inCopy := name
			switch {
			case strings.HasSuffix(strings.TrimSpace(before), "+") && strings.HasPrefix(name, "/"): // a folder's name comes first
				inCopy, use.Name = use.Name, use.Name[1:]
			case filepath.IsLocal(name) && !strings.Contains(name, ":"):
			case use.Output && !strings.Contains(line, "stdout") && !strings.Contains(line, "setOut"):
				continue // not the answer; the sandbox refuses it
			default:
				use.Name, use.Outside = fmt.Sprintf("refute-file-%d.txt", len(uses)), true
				inCopy = use.Name
			}
			if filepath.IsLocal(use.Name) && use.Name != "." && len(use.Name) < 200 && len(uses) < 20 {
				uses = append(uses, use)
				lines[i] = lines[i][:at[0]+1] + inCopy + lines[i][at[1]-1:]
			}
		}
	}
	return strings.Join(lines, "\n"), uses
}

// MissingFile reads, from what a crashed program said, the file that it could not
// find. That serves for a path that the source builds from parts. Name is empty
// if the file is outside the scratch folder.
func MissingFile(stderr string) (use FileUse, found bool) {
	m := regexp.MustCompile(`(?:No such file or directory: |no such file or directory, open )'([^'\n]+)'` +
		`|(?:FileNotFoundException|NoSuchFileException): (.+?)(?: \(|\r?\n)`).FindStringSubmatch(stderr)
	if m == nil {
		return use, false
	}
	use.Written = m[1] + m[2]
	if _, inside, ok := strings.Cut(filepath.ToSlash(use.Written), "/scratch/"); ok {
		use.Written = inside
	}
	if filepath.IsLocal(use.Written) {
		use.Name = path.Clean(use.Written)
	}
	return use, true
}
