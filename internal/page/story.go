package page

import (
	"math/bits"
	"slices"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/replay"
	"github.com/refute/refute/oracle"
	"github.com/refute/refute/problem"
)

// A story is a replay as the script reads it. A game can have ten thousand steps,
// so sentences are stored once and positions as short strings.
type story struct {
	Size    int               `json:"size"`
	Colors  [][]problem.Color `json:"colors"` // nil for 2048
	Summary string            `json:"summary"`
	Texts   []string          `json:"texts"`
	Best    *game             `json:"best"` // nil if Right is just that
	Right   *game             `json:"right"`
	Faulty  *game             `json:"faulty"` // from Parting on; before that it is as Right
	Parting int               `json:"parting"`
}

type game struct {
	// A frame is [position, when, what, acting piece]; when and what index Texts.
	// A position has a letter for each number, "a" being 0: the exponent of each
	// cell, or the row, column, direction and level of each piece.
	Frames [][4]any `json:"frames"`
	Ended  int      `json:"ended"` // what to say after the last frame
}

func encodeStory(s *replay.Story, l i18n.Locale) story {
	out, numbers := story{Size: s.Case.Size(), Summary: l.Say(s.Summary()), Parting: s.Parting}, map[string]int{}
	if stacks, ok := s.Case.(problem.Stacks); ok {
		out.Colors = stacks.Board
	}
	text := func(m i18n.Message) int {
		said := l.Say(m)
		if _, known := numbers[said]; !known {
			numbers[said], out.Texts = len(out.Texts), append(out.Texts, said)
		}
		return numbers[said]
	}
	encode := func(steps []oracle.Step, from int) *game {
		g := &game{Frames: [][4]any{}, Ended: text(s.What(steps, len(steps)))}
		for i := from; i < len(steps); i++ {
			g.Frames = append(g.Frames, [4]any{position(steps[i]), text(replay.When(steps, i)), text(s.What(steps, i)), steps[i].Piece})
		}
		return g
	}
	if s.Faulty == nil {
		out.Right = encode(s.Game, 0)
		return out
	}
	out.Right, out.Faulty = encode(s.Right, 0), encode(s.Faulty, s.Parting)
	if out.Colors == nil && !slices.EqualFunc(s.Game, s.Right, func(a, b oracle.Step) bool { return a.Dir == b.Dir }) {
		out.Best = encode(s.Game, 0)
	}
	return out
}

func position(step oracle.Step) string {
	var letters []byte
	for _, tile := range slices.Concat(step.Tiles...) {
		letters = append(letters, byte('a'+bits.Len(uint(tile)>>1)))
	}
	for i, p := range step.Pieces {
		letters = append(letters, byte('a'+p.Row), byte('a'+p.Col), byte('a'+p.Dir-problem.Right), byte('a'+step.Levels[i]))
	}
	return string(letters)
}
