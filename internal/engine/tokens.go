package engine

import (
	"context"
	"strings"

	"github.com/refute/refute/internal/i18n"
)

// isSpace knows ASCII spaces only, as a judge does.
func isSpace(r rune) bool { return r == ' ' || '\t' <= r && r <= '\r' }

// Trim removes the white space round an output.
func Trim(output string) string { return strings.TrimFunc(output, isSpace) }

// TrimEnd removes the white space at the end of an answer.
func TrimEnd(answer string) string { return strings.TrimRightFunc(answer, isSpace) }

// SameText is the usual way to compare two tokens.
func SameText(want, got string) bool { return want == got }

// SameTokens reports whether two texts differ in nothing but white space.
func SameTokens(a, b string) bool { return a == b || FirstDifference(a, b, SameText) == nil }

// A Token is a word of an output, or "" at its end.
type Token struct {
	Text string
	// Line and Number, which is its place in the line, count from 1.
	Line, Number int
	// Offset is where it starts, in bytes.
	Offset int
}

func (t Token) end() int { return t.Offset + len(t.Text) }

// next returns the token after t.
func (t Token) next(text string) Token {
	at := t.end()
	for ; at < len(text) && isSpace(rune(text[at])); at++ {
		if text[at] == '\n' {
			t.Line, t.Number = t.Line+1, 0
		}
	}
	end := at
	for end < len(text) && !isSpace(rune(text[end])) {
		end++
	}
	return Token{Text: text[at:end], Line: t.Line, Number: t.Number + 1, Offset: at}
}

// A Difference is the first pair of tokens that do not match.
type Difference struct{ Want, Got Token }

// FirstDifference returns nil if two outputs match token by token.
func FirstDifference(want, got string, same func(want, got string) bool) *Difference {
	d := Difference{Want: Token{Line: 1}, Got: Token{Line: 1}}
	for {
		d.Want, d.Got = d.Want.next(want), d.Got.next(got)
		switch wantEnded, gotEnded := d.Want.Text == "", d.Got.Text == ""; {
		case wantEnded && gotEnded:
			return nil
		case wantEnded || gotEnded || !same(d.Want.Text, d.Got.Text):
			return &d
		}
	}
}

// Place is the token whose line and number say where the difference is.
func (d *Difference) Place() Token {
	if d.Want.Text == "" {
		return d.Got
	}
	return d.Want
}

// ByTokens is the [Checker] that compares outputs token by token.
func ByTokens(same func(want, got string) bool) Checker {
	return func(_ context.Context, tc TestCase, got string) (*Mismatch, error) {
		d := FirstDifference(tc.Answer, Trim(got), same)
		if d == nil {
			return nil, nil
		}
		reason := d.gotAndWant()
		if isOnlyToken := d.Want.Text == Trim(tc.Answer); !isOnlyToken {
			reason = i18n.M("line %d, token %d: %v", d.Place().Line, d.Place().Number, reason)
		}
		return &Mismatch{Reason: reason, At: d, SameToken: same}, nil
	}
}

func (d *Difference) gotAndWant() i18n.Message {
	switch {
	case d.Got.Text == "":
		return i18n.M("got nothing, want %.40s", d.Want.Text)
	case d.Want.Text == "":
		return i18n.M("got %.40s, want nothing", d.Got.Text)
	}
	return i18n.M("got %.40s, want %.40s", d.Got.Text, d.Want.Text)
}
