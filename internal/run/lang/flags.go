package lang

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"github.com/refute/refute/internal/i18n"
)

// SplitWords splits a text into words, and honours quotes. A backslash escapes only a space or a quote,
// since Windows has backslashes in its paths.
func SplitWords(flag, text string) (words []string, err error) {
	var (
		word     strings.Builder
		quote    rune
		isInWord bool
	)
	chars := []rune(text + " ") // the space ends the last word
	last := len(chars) - 1
	for i := 0; i < len(chars); i++ {
		char := chars[i]
		isEscape := char == '\\' && quote != '\'' && i+1 < last && strings.ContainsRune(` "'`, chars[i+1])
		switch {
		case isEscape:
			i++
			word.WriteRune(chars[i])
		case char == quote:
			quote = 0
		case quote == 0 && (char == '"' || char == '\''):
			quote = char
		case quote == 0 && unicode.IsSpace(char):
			if isInWord {
				words = append(words, word.String())
			}
			word.Reset()
			isInWord = false
			continue
		default:
			word.WriteRune(char)
		}
		isInWord = true
	}
	if quote != 0 {
		return nil, i18n.Errorf("%s has a %c that is not closed", flag, quote)
	}
	return words, nil
}

// pathInFlag matches a word that may end in a path: -Ilib, --sysroot=x, @file, or a path alone.
var pathInFlag = regexp.MustCompile(`^(-[ILB]|-i(?:system|quote|dirafter|nclude)|-r:|--[\w-]+=|@|)([^-].*)$`)

// setFlags makes the paths among the user's flags absolute, as a build runs elsewhere. It
// also records the state of the files at those paths, for the key in the cache.
func (j *job) setFlags(text string) (err error) {
	if j.flags, err = SplitWords("--flags", text); err != nil {
		return err
	}
	for i, word := range j.flags {
		parts := pathInFlag.FindStringSubmatch(word)
		if parts == nil {
			continue
		}
		option, path := parts[1], parts[2]
		if _, err := os.Stat(path); err != nil {
			continue
		}
		if path, err = filepath.Abs(path); err != nil {
			return err
		}
		j.flags[i] = option + path
		j.flagFiles = append(j.flagFiles, stateOf(path)...)
	}
	return nil
}

// stateOf describes a file or a folder. It notices changes that the compiler's list of headers does not
// show: to a file's content, to the libraries in a folder, and a new header that hides another.
func stateOf(path string) (state []string) {
	files, err := os.ReadDir(path)
	if err != nil {
		return []string{hashOfFile(path)}
	}
	for _, file := range files {
		switch name := file.Name(); filepath.Ext(name) {
		case ".h", ".hpp", ".hh":
			state = append(state, name)
		case ".a", ".so", ".o", ".lib", ".dylib", ".dll", ".jar", ".class", ".java", ".rlib":
			state = append(state, identity(filepath.Join(path, name)))
		}
	}
	return state
}
