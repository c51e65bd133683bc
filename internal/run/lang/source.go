package lang

import (
	"bytes"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/korean"
	utf16 "golang.org/x/text/encoding/unicode"

	"github.com/refute/refute/internal/i18n"
)

const maxSourceBytes = 1 << 20

// ReadSource reads a source file, and refuses what cannot be one.
func ReadSource(path string) ([]byte, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, i18n.Errorf("%s is not a regular file", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	text, err := io.ReadAll(io.LimitReader(f, maxSourceBytes+1))
	if tooLarge := CheckSourceSize(path, uint64(len(text))); tooLarge != nil {
		return nil, tooLarge
	}
	return text, err
}

// CheckSourceSize refuses a source file that is too large.
func CheckSourceSize(name string, bytes uint64) error {
	if bytes > maxSourceBytes {
		return i18n.Errorf("%s is larger than 1 MiB, the most that a source file may be", name)
	}
	return nil
}

// Cleaned returns the text of a source file as it is built, unless that is strict.
func Cleaned(raw []byte) string {
	text, _ := clean(raw)
	return text
}

// clean undoes what editors and blogs do to source code. Lines keep their numbers.
func clean(raw []byte) (text string, notes []i18n.Message) {
	found := func(what i18n.Message) {
		notes = append(notes, i18n.M("The source has %v, which a judge may reject. A cleaned copy was built.", what))
	}
	// The decoders replace what they cannot decode, and do not fail.
	switch {
	case bytes.HasPrefix(raw, []byte("\xff\xfe")) || bytes.HasPrefix(raw, []byte("\xfe\xff")):
		raw, _ = utf16.UTF16(utf16.LittleEndian, utf16.UseBOM).NewDecoder().Bytes(raw)
		found(i18n.M("the UTF-16 encoding"))
	case bytes.HasPrefix(raw, []byte("\ufeff")):
		raw = raw[len("\ufeff"):]
		found(i18n.M("a byte order mark (BOM)"))
	case !utf8.Valid(raw):
		raw, _ = korean.EUCKR.NewDecoder().Bytes(raw)
		found(i18n.M("the CP949 encoding"))
	}
	const dropped = -1
	text = strings.Map(func(r rune) rune {
		switch {
		case r > unicode.MaxASCII && unicode.IsSpace(r):
			return ' '
		case unicode.Is(unicode.Cf, r): // invisible, as a zero-width space is
			return dropped
		}
		return r
	}, string(raw))
	if text != string(raw) {
		found(i18n.M("no-break or invisible spaces"))
	}
	// Python would decode the UTF-8 copy by the encoding that this line declares.
	codingLine := regexp.MustCompile(`\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+`)
	return codingLine.ReplaceAllString(text, "${1}utf-8"), notes
}
