package page

import (
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
)

// A story is a replay as the script reads it. A game can have ten thousand steps,
// so sentences are stored once and positions as short strings.
type story struct {
	Size    int      `json:"size"`
	Setting any      `json:"setting"`
	Summary string   `json:"summary"`
	Texts   []string `json:"texts"`
	Best    *play    `json:"best"` // nil if Right is just that
	Right   *play    `json:"right"`
	Faulty  *play    `json:"faulty"` // from Parting on; before that it is as Right
	Parting int      `json:"parting"`
}

type play struct {
	Frames []frame `json:"frames"`
	Ended  int     `json:"ended"` // what to say after the last frame
}

// A frame is one step. When and What index the story's texts.
type frame struct {
	Position string `json:"at"`
	When     int    `json:"when"`
	What     int    `json:"what"`
	Actor    int    `json:"who"`
}

func encodeStory(s *game.Story, l i18n.Locale) story {
	out := story{Size: s.Case.Size(), Setting: s.Setting(l), Summary: l.Say(s.Summary()), Parting: s.Parting}
	indexes := map[string]int{}
	indexOf := func(m i18n.Message) int {
		text := l.Say(m)
		if _, known := indexes[text]; !known {
			indexes[text] = len(out.Texts)
			out.Texts = append(out.Texts, text)
		}
		return indexes[text]
	}
	encode := func(steps []game.Step, from int) *play {
		p := &play{Frames: []frame{}, Ended: indexOf(s.What(steps, len(steps)))}
		for i := from; i < len(steps); i++ {
			p.Frames = append(p.Frames, frame{
				Position: s.Position(steps[i]),
				When:     indexOf(s.When(steps, i)),
				What:     indexOf(s.What(steps, i)),
				Actor:    steps[i].Piece,
			})
		}
		return p
	}

	best := s.Steps()
	if s.Faulty == nil {
		out.Right = encode(best, 0)
		return out
	}
	out.Right, out.Faulty = encode(s.Right, 0), encode(s.Faulty, s.Parting)
	if s.StepsAlike(best, s.Right) < len(best) {
		out.Best = encode(best, 0)
	}
	return out
}
