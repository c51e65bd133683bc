package problem_test

import (
	"errors"
	"io"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
)

const (
	board = "3\n16 0 4\n0 8 2\n2 1024 0\n"
	game  = "4 4\n0 0 0 1\n1 0 1 0\n1 0 1 2\n0 2 0 0\n1 2 3\n1 4 2\n2 3 1\n2 1 4\n"
)

type readerOf func(string, io.Reader) *problem.Reader

func readAll(r *problem.Reader) (clean string, claims []int, err error) {
	for {
		c, err := r.Next()
		if errors.Is(err, io.EOF) {
			return clean, claims, nil
		} else if err != nil {
			return clean, claims, err
		}
		clean += c.String()
		if claim, ok := r.Claim(); ok {
			claims = append(claims, claim)
		}
	}
}

func TestPastedFormsReadAsTheCleanOne(t *testing.T) {
	replace := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	wrap := func(before, after string) func(string) string {
		return func(s string) string { return before + s + after }
	}
	encode := func(e encoding.Encoding, title string) func(string) string {
		return func(s string) string {
			out, err := e.NewEncoder().String(title + strings.ReplaceAll(s, "\n", "\r\n"))
			if err != nil {
				t.Fatal(err)
			}
			return out
		}
	}
	forms := map[string]func(string) string{
		"CRLF":                 replace("\n", "\r\n"),
		"CR":                   replace("\n", "\r"),
		"BOM":                  wrap("\ufeff", ""),
		"UTF-16LE":             encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "입력\n"),
		"UTF-16BE":             encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), ""),
		"UTF-16, no BOM":       encode(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), ""),
		"CP949 title":          encode(korean.EUCKR, "예제 입력 1\n"),
		"tabs":                 replace(" ", "\t"),
		"no-break":             replace(" ", "\u00a0"),
		"Latin-1 no-break":     replace(" ", "\xa0"),
		"full-width":           replace(" ", "\u3000", "4", "４"),
		"zero-width":           replace(" ", "\u200b"),
		"zero-width extra":     replace(" ", "\u200b ", "16", "1\u200b6"),
		"padding":              replace("\n", "  \n\n  "),
		"no last newline":      strings.TrimSpace,
		"commas":               replace(" ", ", "),
		"padded CSV":           replace(" ", ";", "\n", ";;\n"),
		"one line":             replace("\n", " "),
		"labelled line":        func(s string) string { return "Input: " + replace("\n", " ")(s) },
		"slashes":              func(s string) string { return "// " + replace("\n", "\n// ")(s) },
		"hashes":               func(s string) string { return "#" + replace("\n", "\n#")(s) },
		"remarks":              replace("\n", " // 4 of them\n# a remark\n"),
		"fence":                wrap("```text\n", "```\n"),
		"judge's title":        wrap("예제 입력 1 복사\n", ""),
		"numeric title":        wrap("12100번: 2048 (Easy)\n-----\n", ""),
		"bracketed title":      wrap("[1]\n", ""),
		"title in parentheses": wrap("(1)\n", ""),
		"title on the line":    func(s string) string { return "예제 입력 1 복사 " + replace("\n", " ")(s) },
		"numbered title":       wrap("#1\n", ""),
	}
	for name, form := range forms {
		for clean, reader := range map[string]readerOf{board: problem.NewTilesReader, game: problem.NewStacksReader} {
			got, claims, err := readAll(reader("f", iotest.OneByteReader(strings.NewReader(form(clean)))))
			if got != clean || claims != nil || err != nil {
				t.Errorf("%s: read %q, claims %v, error %v; want %q", name, got, claims, err, clean)
			}
		}
	}
}

func TestClaims(t *testing.T) {
	for text, want := range map[string]int{
		"\n=> 16": 16, "\n-> -1": -1, "\n답: 64": 64, "\n정답:64": 64, "\nans 8": 8, "\nanswer : 8": 8,
		"\n예제 출력 1 복사\n32": 32, "\nOutput:\n```\n4\n```": 4, "\nOutput: 4": 4, " => 2": 2, "\n// => 8": 8,
		"\nSample Output 2\n-1": -1, " // ans 8": 8, "\n답: **16**": 16, "\n**답**: 16": 16, "\n올바른 답: 16": 16, "\n정답은 16": 16,
		"\n답) 16": 16, "\nThe answer is 16.": 16, "\n예제 출력 1 복사 16": 16, "\n예제 출력 1\n복사\n16": 16,
	} {
		one := strings.TrimSpace(board) + text + "\n"
		got, claims, err := readAll(problem.NewTilesReader("f", strings.NewReader(one+board+one)))
		if got != board+board+board || !cmp.Equal(claims, []int{want, want}) || err != nil {
			t.Errorf("%q: read %q, claims %v, error %v; want the claim %d twice", text, got, claims, err, want)
		}
	}
}

func TestErrorsNamePlaceFindingAndRule(t *testing.T) {
	tiles, stacks := problem.NewTilesReader, problem.NewStacksReader
	for _, tc := range []struct {
		reader     readerOf
		text, want string
	}{
		{tiles, "", "f:1: found no case"},
		{tiles, "Input:\n", "f:1: found no case"},
		{tiles, "4 0 4\n0 8 2\n", "f:1: found 3 numbers where a case should start (N alone"},
		{tiles, "21\n", "f:1: N is 21 (allowed: 1 to 20)"},
		{tiles, "-1\n", "f:1: N is -1 (allowed: 1 to 20)"},
		{tiles, "2\r\n2 2\r\n2\r\n", "f:3: row 2 has 1 number (N is 2, so it needs 2)"},
		{tiles, "2\n2 2 2\n2 2\n", "f:2: row 1 has 3 numbers"},
		{tiles, "2\n2 2\n\n\n", "f:2: the text ends before row 2 of 2"},
		{tiles, "2\n2 2\n\n2 6\n", "f:4: 6 is not a tile (0, or a power of two from 2 to 1024)"},
		{tiles, "1\n2048\n", "f:2: 2048 is not a tile"},
		{tiles, "1\n1\n", "f:2: 1 is not a tile"},
		{tiles, "1\n-2\n", "f:2: -2 is not a tile"},
		{tiles, "1\n18446744073709551618\n", `f:2: "18446744073709551618" is not a number of a case`},
		{tiles, "2\n2 \x1b[m\n", `f:2: "\x1b" is not a number`},
		{tiles, "2\n0 0\n0 0\n", "f:3: the board is empty"},
		{tiles, board + "16\n", "f:5: 16 is left over"},
		{tiles, board + "64\n", "f:5: 64 is left over"},
		{tiles, board + "x 2 2 2 2\n", `f:5: "x" is not a number`},
		{tiles, board + "2 2 abc\n", `f:5: "abc" is not a number`},
		{tiles, board + "=> 8\n=> 16\n", "f:6: a second answer"},
		{tiles, board + "=> 1,024\n", `f:5: "1,024" is not an answer`},
		{tiles, "=> 8\n" + board, "f:1: the answer 8 has no case"},
		{tiles, "2\n2 2 => 4\n2 2\n", "f:2: found an answer before row 2"},
		{tiles, "1\n" + strings.Repeat(" ", 1<<20) + "2\n", "f:2: the line is longer than 1 MiB"},
		// Each of these has two readings.
		{tiles, strings.Repeat("2 4 4 8 8\n", 5), "f:1: this may be a case on one line, or the first of 5 rows"},
		{tiles, "1\u200b2\n", "f:1: an invisible character"},
		{tiles, "2\n2,,2\n2,2\n", "f:2: nothing stands between two separators"},
		{tiles, "2\n# 2 2\n4 4\n8 8\n", "f:2: only some lines of this case are commented"},

		{stacks, "4\n", "f:1: found 1 number where a case should start (N and K alone"},
		{stacks, "3 4\n", "f:1: N is 3 (allowed: 4 to 12)"},
		{stacks, "4 11\n", "f:1: K is 11 (allowed: 4 to 10)"},
		{stacks, "4 4\n0 0 3 0\n", "f:2: 3 is not a colour"},
		{stacks, strings.Replace(game, "2 1 4", "2 1 0", 1), "f:9: piece 4 has direction 0"},
		{stacks, strings.Replace(game, "2 1 4", "2 1", 1), "f:9: piece 4 has 2 numbers"},
		{stacks, strings.Replace(game, "2 1 4", "5 1 4", 1), "f:9: piece 4 is at row 5, column 1 (allowed: 1 to 4)"},
		{stacks, strings.Replace(game, "2 1 4", "1 2 4", 1), "f:9: pieces 1 and 4 are both at row 1, column 2"},
		{stacks, game + "7\n", "f:10: 7 is left over"},
	} {
		_, _, err := readAll(tc.reader("f", strings.NewReader(tc.text)))
		inText, ok := errors.AsType[*problem.Error](err)
		if !ok || !strings.HasPrefix(err.Error(), tc.want) {
			t.Errorf("%.40q: got %v, want %s", tc.text, err, tc.want)
			continue
		}
		if korean := i18n.Korean.SayError(inText.Err); englishWord.MatchString(quoted.ReplaceAllString(korean, "")) {
			t.Errorf("%.40q: the Korean has English in it: %s", tc.text, korean)
		}
	}
}

var (
	englishWord = regexp.MustCompile(`[a-z]{2}`)
	quoted      = regexp.MustCompile(`"[^"]*"`) // a part of the input
)

func TestFailedReadIsNotAFaultInTheText(t *testing.T) {
	broken := errors.New("disk on fire")
	_, _, err := readAll(problem.NewTilesReader("f", io.MultiReader(strings.NewReader("2\n2 2\n"), iotest.ErrReader(broken))))
	if _, inText := errors.AsType[*problem.Error](err); inText || !errors.Is(err, broken) {
		t.Errorf("got %v, want the read error", err)
	}
}
