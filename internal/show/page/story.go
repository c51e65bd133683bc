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
	Texts   []string `json:"texts"`
	Best    *play    `json:"best"` // nil if Right is just that
	Right   *play    `json:"right"`
	Faulty  *play    `json:"faulty"` // from Parting on; before that it is as Right
	Parting int      `json:"parting"`
	// Remark says where the plays part, or that the fault does not show in them.
	Remark string `json:"remark"`
}

type play struct {
	Headline string  `json:"headline,omitempty"`
	Frames   []frame `json:"frames"`
	Ended    int     `json:"ended"` // what to say after the last frame
}

// A frame is one step. When and What index the story's texts.
type frame struct {
	Position string `json:"at"`
	When     int    `json:"when"`
	What     int    `json:"what"`
	Actor    int    `json:"who"`
	IsOver   bool   `json:"over,omitempty"`
}

func encodeStory(s *game.Story, isFaultNamed bool, l i18n.Locale) story {
	out := story{Size: s.Case.Size(), Setting: s.Setting(l), Parting: s.Parting}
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
				IsOver:   steps[i].Over,
			})
		}
		return p
	}

	encodeRight := func(steps []game.Step) *play {
		p := encode(steps, 0)
		p.Headline = l.Say(s.Headline(steps))
		return p
	}

	if s.Faulty == nil {
		out.Right = encodeRight(s.Steps())
		if isFaultNamed {
			out.Remark = l.T("The likely fault changes none of these steps. Only the answer differs.")
		}
		return out
	}
	out.Right = encodeRight(s.Right)
	out.Faulty = encode(s.Faulty, s.Parting)
	out.Remark = l.T("Right and faulty play part at %v.", s.When(s.StillPlaying(), s.Parting))
	if isAnotherGame := out.Right.Headline != l.Say(s.Summary()); isAnotherGame {
		out.Best = encodeRight(s.Steps())
	}
	return out
}
