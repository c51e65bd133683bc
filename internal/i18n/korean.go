package i18n

import (
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"sync"
)

// Each file maps English texts to Korean, for one part of the program.
//
//go:embed ko/*.json
var files embed.FS

var catalog = sync.OnceValue(func() map[string]string {
	korean := map[string]string{}
	names, _ := fs.Glob(files, "ko/*.json") // the pattern is well formed
	for _, name := range names {
		data, err := files.ReadFile(name)
		if err == nil {
			err = json.Unmarshal(data, &korean)
		}
		if err != nil {
			panic(err) // the files are part of the program
		}
	}
	return korean
})

// koreanOf returns the English itself if the catalog does not have it, as for "%s: %w".
func koreanOf(english string) string { return cmp.Or(catalog()[english], english) }

// inKorean formats each argument as its English verb says, and puts it where the Korean
// format has a verb for it. So the Korean verbs only say which argument goes where.
func inKorean(m Message) string {
	arguments := make([]string, len(m.args))
	_, englishVerbs := splitFormat(m.format)
	for _, v := range englishVerbs {
		arguments[v.argument] = fmt.Sprintf(v.alone, translated(m.args[v.argument]))
	}

	text, koreanVerbs := splitFormat(koreanOf(m.format))
	for _, v := range koreanVerbs {
		argument := arguments[v.argument]
		if word, isSmall := ordinalWords[argument]; isSmall && strings.HasPrefix(v.after, "번째") {
			argument = word + " "
		}
		text += argument + v.after
	}
	return text
}

// ordinalWords replace small numbers before 번째, as in 첫 번째. Larger ones stay, as in 11번째.
var ordinalWords = map[string]string{
	"1": "첫", "2": "두", "3": "세", "4": "네", "5": "다섯", "6": "여섯", "7": "일곱", "8": "여덟", "9": "아홉", "10": "열",
}

// translated returns the Korean of an argument that has words, and any other as it is.
func translated(argument any) any {
	switch a := argument.(type) {
	case Message:
		return inKorean(a)
	case rewritten:
		return a.rewrite(inKorean(a.message))
	case Translatable:
		return inKorean(a.Translatable())
	case error:
		return Korean.SayError(a)
	}
	return argument
}
