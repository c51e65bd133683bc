package testset

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/refute/refute/internal/i18n"
)

// casesAmong takes NAME.in, and Polygon's 01, 02 and so on. Only if there are none of those
// does it take the .txt files that are no answers, since those may as well be notes.
func casesAmong(names []string) []string {
	var cases, texts []string
	for _, name := range names {
		base := path.Base(name)
		ext := strings.ToLower(path.Ext(base))
		isNumber := strings.Trim(base, "0123456789") == ""
		switch {
		case ext == ".in" || isNumber:
			cases = append(cases, name)
		case ext == ".txt" && !isAnswer(base):
			texts = append(texts, name)
		}
	}
	if cases == nil {
		return texts
	}
	return cases
}

var (
	wordStart = regexp.MustCompile(`([a-z])([A-Z])`)
	// Short words count only as whole words, so not in layout.txt or transposed.txt.
	answerWord = regexp.MustCompile(`output|answer|expected|(?:^|[^a-z])(?:std|test|sample)?(?:out|ans)[^a-z]`)
	inputWord  = regexp.MustCompile(`(^|[^a-z])in(put)?([^a-z].*)$`)
)

func isAnswer(name string) bool {
	return answerWord.MatchString(strings.ToLower(wordStart.ReplaceAllString(name, "$1 $2")))
}

// answerNames lists what the answer to a file may be called.
func answerNames(name string) []string {
	stem := strings.TrimSuffix(name, path.Ext(name))
	names := []string{stem + ".ans", stem + ".out", name + ".a"}
	if strings.HasSuffix(name, ".txt") {
		names = append(names, inputWord.ReplaceAllString(name, "${1}out$2$3")) // input3.txt, 3_in.txt
	}
	return slices.DeleteFunc(names, func(other string) bool { return other == name })
}

// PassedOverNote names some of the files that were passed over.
func PassedOverNote(paths []string) i18n.Message {
	return i18n.M("Files that are neither cases nor answers were passed over (%d): %s", len(paths), NameAFew(paths))
}

// NameAFew joins the first paths of a list, for a note.
func NameAFew(paths []string) string {
	const maxNamed = 3
	if len(paths) > maxNamed {
		return strings.Join(paths[:maxNamed], ", ") + ", ..."
	}
	return strings.Join(paths, ", ")
}
