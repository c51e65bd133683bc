package engine

import (
	"context"
	"strings"

	"github.com/refute/refute/internal/i18n"
)

// A Layout says how far the white space of an output must match that of the answer.
type Layout int

const (
	// AnyLayout ignores white space between tokens.
	AnyLayout Layout = iota
	// SpacesOrLines is SameLines, but a single space and a line break count as the same, as on testcase.ac.
	SpacesOrLines
	// SameLines ignores white space at the end of each line and of the output, as Baekjoon does.
	SameLines
	// SameBytes ignores none, as Kattis does under space_change_sensitive.
	SameBytes
)

// WithLayout adds a comparison of white space to a checker that compares token by token.
func WithLayout(byTokens Checker, layout Layout) Checker {
	return func(ctx context.Context, tc TestCase, got string) (*Mismatch, error) {
		if mismatch, err := byTokens(ctx, tc, got); mismatch != nil || err != nil {
			return mismatch, err
		}
		if reason := layout.difference(tc.AnswerText(), got); !reason.IsZero() {
			return &Mismatch{Reason: reason}, nil
		}
		return nil, nil
	}
}

// difference says where the white space of two texts first differs, or returns the zero message.
// The texts have as many tokens as each other.
func (l Layout) difference(want, got string) i18n.Message {
	if l == AnyLayout || want == got {
		return i18n.Message{}
	}
	wantToken, gotToken := Token{Line: 1}, Token{Line: 1}
	for {
		nextWant, nextGot := wantToken.next(want), gotToken.next(got)
		wantGap, gotGap := want[wantToken.end():nextWant.Offset], got[gotToken.end():nextGot.Offset]
		isAtEnd := nextWant.Text == ""
		switch {
		case isAtEnd && (l != SameBytes || wantGap == gotGap):
			return i18n.Message{}
		case isAtEnd:
			return i18n.M("the output ends in the white space %.20q, and the answer in %.20q", gotGap, wantGap)
		case wantGap != gotGap && l.normalize(wantGap) != l.normalize(gotGap):
			return i18n.M("line %d, token %d: the white space before it is %.20q, and in the answer %.20q",
				nextWant.Line, nextWant.Number, gotGap, wantGap)
		}
		wantToken, gotToken = nextWant, nextGot
	}
}

// TrimLines removes the white space at the end of each line and of the text.
func TrimLines(text string) string {
	var trimmed strings.Builder
	trimmed.Grow(len(text))
	for line := range strings.SplitSeq(TrimEnd(text), "\n") {
		trimmed.WriteString(strings.TrimRight(line, " \t\r"))
		trimmed.WriteByte('\n')
	}
	return strings.TrimSuffix(trimmed.String(), "\n")
}

// normalize returns the white space between two tokens without what the layout ignores.
func (l Layout) normalize(gap string) string {
	if l == SameBytes {
		return gap
	}
	gap = strings.TrimSuffix(TrimLines(gap+"."), ".") // the dot stands for the next token
	if l == SpacesOrLines {
		return strings.ReplaceAll(gap, "\n", " ")
	}
	return gap
}
