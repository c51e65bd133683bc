package run

import (
	"bytes"

	"github.com/refute/refute/internal/engine"
)

// A transcript keeps so many lines from each end of a conversation, and so many bytes of a line.
const keptLines, keptLineBytes = 500, 1000

// A transcript puts together the lines of a conversation, which come in pieces of any length.
type transcript struct {
	engine.Conversation
	// isMidLine is set if the last line has had no line break yet.
	isMidLine bool
}

func (t *transcript) add(output []byte, isProgram bool) {
	for piece := range bytes.Lines(output) {
		continues := t.isMidLine && t.Lines[len(t.Lines)-1].IsProgram == isProgram
		if !continues {
			t.Lines = append(t.Lines, engine.Line{IsProgram: isProgram})
		}
		text, endsLine := bytes.CutSuffix(piece, []byte("\n"))
		t.isMidLine = !endsLine
		line := &t.Lines[len(t.Lines)-1]
		if room := keptLineBytes - len(line.Text); len(text) <= room {
			line.Text += string(text)
		} else if room >= 0 {
			line.Text += string(text[:room]) + "..."
		}
		if len(t.Lines) >= 3*keptLines { // clipping after each line would be slow
			t.Conversation = t.Clipped(keptLines)
		}
	}
}

func (t *transcript) conversation() *engine.Conversation { return new(t.Clipped(keptLines)) }
