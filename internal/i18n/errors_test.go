package i18n

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestEveryErrorHasKoreanAndNoOther(t *testing.T) {
	source := readSource(t)
	known := read(errorsFile)
	for _, format := range slices.Sorted(maps.Keys(known)) {
		if !source.all[format] {
			t.Errorf("unused in %s: %q", errorsFile, format)
		}
	}
	maps.Copy(known, read(endingsFile))
	word := regexp.MustCompile(`[a-zA-Z]{2}`)
	for _, format := range slices.Sorted(maps.Keys(source.errors)) {
		hasWords := word.MatchString(verbPattern().ReplaceAllString(format, " "))
		if hasWords && known[format] == "" {
			t.Errorf("missing in %s: %q (%v)", errorsFile, format, source.errors[format])
		}
	}
}

func argumentsOf(format string) (arguments []int) {
	_, slots := splitFormat(format)
	for _, s := range slots {
		arguments = append(arguments, s.argument)
	}
	slices.Sort(arguments)
	return slices.Compact(arguments)
}

func TestKoreanErrorsKeepEveryArgument(t *testing.T) {
	for _, name := range []string{errorsFile, phrasesFile, endingsFile} {
		for english, korean := range read(name) {
			if !slices.Equal(argumentsOf(english), argumentsOf(korean)) {
				t.Errorf("%s: %q takes other arguments than %q", name, korean, english)
			}
		}
	}
}

// A format that another one hides would give that one's Korean.
func TestEveryErrorIsReadByItsOwnFormat(t *testing.T) {
	samples := map[byte]string{'d': "77", 'q': `"X"`}
	for _, r := range errorRules() {
		text := r.fixed[0]
		for _, s := range r.slots {
			sample, isSpecial := samples[s.verb]
			if !isSpecial {
				sample = "X"
			}
			text += sample + s.after
		}
		arguments, matches := r.match(text)
		want := r.fill(arguments, nil, 1).text
		if got := Korean.SayError(text); !matches || got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestSayError(t *testing.T) {
	for _, c := range []struct{ why, english, want string }{
		{"what is unknown stays", "the moon is full", "the moon is full"},
		{"so does an unknown cause", "cannot start the sandbox: no moon", "샌드박스를 시작할 수 없습니다: no moon"},
		{"the system's words", "open a b.in: no such file or directory", "a b.in 파일을 열 수 없습니다: 그런 파일이나 폴더가 없습니다"},
		{"the place stays in front", "a.in:3: the text ends before row 3 of 4", "a.in:3: 세 번째 행(전체 4개)이 나오기 전에 입력이 끝났습니다"},
		{
			"also of a format that starts with a message",
			"a.in:2: the line ends before n (allowed: 1..5)",
			"a.in:2: n 값이 나오기 전에 줄이 끝났습니다 (허용: 1..5)",
		},
		{"a name is no word", "row is 7 (allowed: 1..5)", "row 값이 7입니다 (허용: 1..5)"},
		{
			"a compiler's words stay",
			"the checker c.go does not build:\nopen x: permission denied",
			"체커(c.go)를 빌드하지 못했습니다:\nopen x: permission denied",
		},
		{
			"errors nest, and a program's words stay",
			"with the seed 5, the generator my gen.py failed: exit status 3\nexit status 4",
			"시드가 5일 때 생성기(my gen.py)가 실패했습니다: 종료 코드 3\nexit status 4",
		},
	} {
		if got := Korean.SayError(c.english); got != c.want {
			t.Errorf("%s: got %q, want %q", c.why, got, c.want)
		}
		if got := English.SayError(c.english); got != c.english {
			t.Errorf("%s: English became %q", c.why, got)
		}
	}
}

func TestSayEndingLeavesWhatAProgramPrinted(t *testing.T) {
	for message, want := range map[string]string{
		"exit status 3\nexit status 4":      "종료 코드 3\nexit status 4",
		"SIGSEGV (segmentation fault)":      "SIGSEGV (잘못된 메모리 접근)",
		"it started more than 64 processes": "프로세스를 64개보다 많이 만들었습니다",
		"open x: permission denied":         "open x: permission denied",
		"got 1, want 2":                     "got 1, want 2",
	} {
		if got := Korean.SayEnding(message); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestNotesTranslateTheErrorsTheyQuote(t *testing.T) {
	const cause = "a.in: permission denied"
	for _, arg := range []any{cause, errors.New(cause)} {
		note := M("Not used: %v", arg)
		if got := Korean.Say(note); !strings.HasSuffix(got, "a.in: 권한이 없습니다") {
			t.Errorf("in Korean: %q", got)
		}
		if got := note.String(); got != "Not used: "+cause {
			t.Errorf("in English: %q", got)
		}
	}
}

func TestSmallOrdinalsAreWords(t *testing.T) {
	for number, want := range map[int]string{1: "첫 번째 이동", 10: "열 번째 이동", 11: "11번째 이동"} {
		if got := Korean.T("move %d", number); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
