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
		opens    = regexp.MustCompile(`(?:open|Open|[io]?fstream\b[^;(]*|File\w*|Paths?\.(?:get|of)|Path|read_to_string)\s*[({]\s*(?:file\s*=\s*)?[rR]?$`)
		writes   = regexp.MustCompile(`ofstream|O_WRONLY|O_RDWR|O_CREAT|Output|Writer|[wW]riteFile|Create|create|PrintStream|[,=]\s*["'][wax][bt+]*["']`)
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
			opened := opens.MatchString(before)
			if !opened && !dataFile.MatchString(written) || strings.HasPrefix(written, "/dev/") || strings.HasPrefix(written, "/proc/") {
				continue
			}
			rest, _, _ := strings.Cut(line[at[1]:], ";")
			statement := before[strings.LastIndex(before, ";")+1:] + rest
			name := strings.ReplaceAll(written, `\\`, `\`)
			use := FileUse{Name: path.Clean(name), Written: written, Line: i + 1, Output: writes.MatchString(statement)}
			switch outside := !filepath.IsLocal(name) || strings.ContainsAny(name, `\:`); {
			case !outside:
			case strings.HasSuffix(strings.TrimSpace(before), "+"): // a folder's name comes first
				use.Name = strings.TrimLeft(use.Name, "/")
			case use.Output:
				continue
			default:
				use.Name, use.Outside = fmt.Sprintf("refute-input-%d.txt", len(uses)), true
				lines[i] = lines[i][:at[0]+1] + use.Name + lines[i][at[1]-1:]
			}
			if filepath.IsLocal(use.Name) && use.Name != "." && len(use.Name) < 200 && len(uses) < 20 {
				uses = append(uses, use)
			}
		}
	}
	return strings.Join(lines, "\n"), uses
}
