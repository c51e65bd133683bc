package fault

import (
	"slices"

	"github.com/refute/refute/oracle/internal/play"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

// stackRules is a player of the stacking games with room for mistakes.
type stackRules struct {
	rightBottomOnly bool // what the problem says
	bottomOnly      bool // what the player does
	limit           int

	afterTurn          bool // heights are looked at only between turns
	exactlyFour        bool
	anyCell, afterIdle bool // which heights are looked at, besides the one just landed in
	bounceIsWhite      bool
	blockedKeepsWay    bool
	redFlipsAll        bool
	redFlipsBelow      bool
	redFlipsSource     bool
	tiresCarried       bool // a piece that was moved does not act in that turn
	tiresBelow         bool // nor does one that was landed on

	slips func([4]situation) slip // if not nil, it is asked before each action
}

type stackGame struct {
	*stackRules
	board  [][]problem.Color
	pieces []problem.Piece
	cells  [problem.MaxStacksSize][problem.MaxStacksSize]pile
	tired  [problem.MaxPieces]bool
	moves  [problem.MaxPieces]int // in this turn
}

type pile struct {
	height int8
	pieces [problem.MaxPieces]int8
}

// Answer implements [Model].
func (r *stackRules) Answer(c problem.Case, _ int) (int, bool) {
	return r.run(c.(problem.Stacks), r.limit, nil), true
}

// EndTurn returns the player of a stacking model, with the turn limit left open.
func EndTurn(m Model) func(c problem.Stacks, limit int) int {
	return func(c problem.Stacks, limit int) int { return m.(*stackRules).run(c, limit, nil) }
}

// Play implements [Model].
func (r *stackRules) Play(c problem.Case) (right, faulty []play.Step) {
	start := c.(problem.Stacks)
	faulty = []play.Step{play.Start(start)}
	r.run(start, r.limit, &faulty)
	return play.Turns(start, r.rightBottomOnly), faulty
}

func (r *stackRules) run(start problem.Stacks, limit int, steps *[]play.Step) int {
	g := stackGame{stackRules: r, board: start.Board, pieces: slices.Clone(start.Pieces)}
	for i, p := range g.pieces {
		g.cells[p.Row][p.Col] = pile{1, [problem.MaxPieces]int8{int8(i)}}
	}
	for turn := 1; turn <= limit; turn++ {
		clear(g.tired[:])
		clear(g.moves[:])
		for i := range g.pieces {
			var a reference.Action
			g.act(i, &a, steps != nil)
			over := g.isOver(i, &a)
			if steps != nil {
				s := play.Step{Turn: turn, Piece: i, Action: a, Pieces: slices.Clone(g.pieces), Over: over}
				for q := range g.pieces {
					s.Levels = append(s.Levels, g.level(q))
				}
				*steps = append(*steps, s)
			}
			if over {
				return turn
			}
		}
	}
	return -1
}

func (g *stackGame) pileOf(i int) *pile { return &g.cells[g.pieces[i].Row][g.pieces[i].Col] }

func (g *stackGame) level(i int) int { return slices.Index(g.pileOf(i).pieces[:], int8(i)) }

func (g *stackGame) isOver(i int, a *reference.Action) bool {
	tall := func(q int) bool { h := g.pileOf(q).height; return h == 4 || h > 4 && !g.exactlyFour }
	if a.Waited && !g.afterTurn {
		return false
	}
	if g.anyCell || g.afterTurn && i == len(g.pieces)-1 {
		for q := range g.pieces {
			if tall(q) {
				return true
			}
		}
	}
	return !g.afterTurn && (a.Height > 0 || g.afterIdle) && tall(i)
}

var (
	rowStep = [...]int{problem.Up: -1, problem.Down: 1}
	colStep = [...]int{problem.Right: 1, problem.Left: -1, problem.Down: 0}
)

func reversed(d problem.Direction) problem.Direction { return (d - 1) ^ 1 + 1 }

// ahead returns the cell that lies in a direction, and its colour: blue if it is
// off the board.
func (g *stackGame) ahead(p *problem.Piece, d problem.Direction) (row, col int, color problem.Color, wall bool) {
	row, col = p.Row+rowStep[d], p.Col+colStep[d]
	if min(row, col) < 0 || max(row, col) >= len(g.board) {
		return row, col, problem.Blue, true
	}
	return row, col, g.board[row][col], false
}

func (g *stackGame) act(i int, a *reference.Action, record bool) {
	p, from, level := &g.pieces[i], g.pileOf(i), g.level(i)
	if a.Waited = g.bottomOnly && level > 0 || g.tired[i]; a.Waited {
		return
	}
	mistake := noSlip
	if g.slips != nil {
		mistake = g.slips(g.situations(i))
	}
	switch mistake {
	case skips:
		return
	case turnsBack:
		defer func() { p.Dir = reversed(p.Dir) }()
	}
	row, col, color, wall := g.ahead(p, p.Dir)
	if color == problem.Blue {
		a.HitWall, a.HitBlue = wall, !wall
		back := reversed(p.Dir)
		if row, col, color, _ = g.ahead(p, back); color != problem.Blue || !g.blockedKeepsWay {
			p.Dir = back
		}
		if color == problem.Blue {
			return
		} else if g.bounceIsWhite {
			color = problem.White
		}
	}

	to := &g.cells[row][col]
	below, carried := to.height, from.pieces[level:from.height]
	for _, q := range to.pieces[:below] {
		g.tired[q] = g.tired[q] || g.tiresBelow
	}
	for _, q := range carried {
		g.pieces[q].Row, g.pieces[q].Col, g.tired[q] = row, col, g.tiresCarried
		g.moves[q]++
		if record {
			a.Moved = append(a.Moved, int(q))
		}
	}
	to.height += int8(copy(to.pieces[below:], carried))
	from.height = int8(level)
	a.Height, a.Reversed = int(to.height), (color == problem.Red) != (mistake == misreads)
	if !a.Reversed {
		return
	}
	if g.redFlipsAll {
		below = 0
	}
	slices.Reverse(to.pieces[below:to.height])
	if g.redFlipsBelow {
		slices.Reverse(to.pieces[:below])
	}
	if g.redFlipsSource {
		slices.Reverse(from.pieces[:level])
	}
}
