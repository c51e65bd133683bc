package tiles

import (
	"slices"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
)

// circumstances lists the plainer ones first.
func (p puzzle) circumstances(t problem.Tiles, answer int) (all []i18n.Message) {
	add := func(holds bool, what i18n.Message) {
		if holds {
			all = append(all, what)
		}
	}
	// Nearly every board reaches the values below these, so they would make no useful clue.
	const minMoves, minAnswer, smallSize = 2, 32, 2
	start := optimized.Pack(t)
	needed := movesNeeded(start, answer, p.moves)
	add(len(t) == 1, i18n.M("the board has one cell"))
	add(needed == 0, i18n.M("no move makes a larger tile than the board has at the start"))
	add(needed > 0, i18n.M("the largest tile has to be made by merging"))
	add(needed < p.moves, i18n.M("the largest tile can be had before the last move"))
	for moves := minMoves; moves <= needed; moves++ {
		add(true, i18n.M("the largest tile takes %d moves or more", moves))
	}
	add(start.Reaches(2*answer, p.moves+1), i18n.M("one more move would make a larger tile"))
	for _, d := range directions {
		isNeeded := !reachesWithout(start, answer, p.moves, d)
		add(isNeeded, i18n.M("the largest tile cannot be made without moving %v", game.DirectionName(d)))
	}
	add(isFull(t), i18n.M("the board is full"))
	add(hasThreeInALine(t), i18n.M("three equal tiles follow each other in a line"))
	for tile := minAnswer; tile <= answer; tile *= 2 {
		add(true, i18n.M("the answer is %d or more", tile))
	}
	return append(all, game.SizeCircumstances(smallSize, len(t))...)
}

// reachesWithout reports whether a tile can be made with no move in one direction.
func reachesWithout(b optimized.Board, tile, moves int, barred problem.Direction) bool {
	if b.Reaches(tile, 0) {
		return true
	}
	return moves > 0 && b.Reaches(tile, moves) && slices.ContainsFunc(directions, func(d problem.Direction) bool {
		return d != barred && reachesWithout(moved(b, d), tile, moves-1, barred)
	})
}

// hasThreeInALine reports whether three equal tiles follow each other. It passes over gaps.
func hasThreeInALine(t problem.Tiles) bool {
	for _, line := range slices.Concat(t.Clone(), image(game.Transpose, t)) {
		tiles := slices.DeleteFunc(line, func(tile int) bool { return tile == 0 })
		for i := 2; i < len(tiles); i++ {
			if tiles[i-2] == tiles[i-1] && tiles[i-1] == tiles[i] {
				return true
			}
		}
	}
	return false
}
