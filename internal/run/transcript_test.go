package run

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/refute/refute/internal/engine"
)

func TestATranscriptJoinsPiecesIntoLines(t *testing.T) {
	var got transcript
	got.add([]byte("5\n"), false)
	got.add([]byte("? "), true)
	got.add([]byte("3\n? 4"), true)
	got.add([]byte("<\n"), false)
	want := []engine.Line{{Text: "5"}, {IsProgram: true, Text: "? 3"}, {IsProgram: true, Text: "? 4"}, {Text: "<"}}
	if diff := cmp.Diff(want, got.conversation().Lines); diff != "" {
		t.Error(diff)
	}
}

func TestALongTranscriptKeepsBothEnds(t *testing.T) {
	const lines = 5321
	var whole transcript
	for i := range lines {
		whole.add(fmt.Appendln(nil, i, strings.Repeat("x", i)), true)
	}
	c := whole.conversation()
	afterGap, last := c.Lines[c.OmittedAfter].Text, c.Lines[len(c.Lines)-1].Text
	if len(c.Lines)+c.Omitted != lines || !strings.HasPrefix(afterGap, "4821 ") || len(last) != keptLineBytes+len("...") {
		t.Errorf("%d lines and %d omitted; then %.9q; the last has %d bytes", len(c.Lines), c.Omitted, afterGap, len(last))
	}
}
