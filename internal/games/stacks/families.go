package stacks

import (
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

// tries is how many random games a family draws at most to find one. Families of rare games draw more.
const tries = 10_000

func (r ruleSet) generator() *game.Generator[problem.Stacks] {
	return &game.Generator[problem.Stacks]{
		Families:   r.families(),
		MinSize:    minSize,
		MaxSize:    maxSize,
		Plain:      r.finishing,
		Possible:   possible,
		WithAnswer: r.withAnswer,
		Perturb:    perturb,
		Image:      image,
	}
}

func (r ruleSet) families() []game.Family[problem.Stacks] {
	return []game.Family[problem.Stacks]{
		{Name: "tiny", Make: tiny, MinSize: minSize, MaxSize: minSize, Weight: 60,
			Purpose: "4×4 boards with four or five pieces"},
		{Name: "uniform", Make: uniform, MinSize: minSize, MaxSize: maxSize, Weight: 20,
			Purpose: "any size, every cell and piece drawn evenly"},
		{Name: "sparse", Make: sparse, MinSize: minSize, MaxSize: maxSize, Weight: 10,
			Purpose: "few coloured cells and few pieces"},
		{Name: "dense", Make: dense, MinSize: minSize, MaxSize: maxSize, Weight: 120,
			Purpose: "many pieces on a small board with much red"},
		{Name: "largest", Make: largest, MinSize: maxSize, MaxSize: maxSize, Weight: 10,
			Purpose: "12×12 boards with ten pieces"},
		{Name: "finishing", Make: r.finishing, MinSize: minSize, MaxSize: maxSize, Weight: 120,
			Purpose: "games that end within the 1000 turns"},
		{Name: "blue-start", Make: r.blueStart, MinSize: minSize, MaxSize: maxSize, Weight: 40,
			Purpose: "games that end, with pieces that start on blue"},
		{Name: "stuck", Make: stuck, MinSize: minSize, MaxSize: maxSize, Weight: 2,
			Purpose: "no piece can ever move"},
		{Name: "last-piece", Make: r.lastPiece, MinSize: minSize, MaxSize: maxSize, Weight: 30,
			Purpose: "piece 10 decides the answer"},
		{Name: "edge", Make: r.edge, MinSize: maxSize, MaxSize: maxSize, Weight: 6,
			Purpose: "row or column 12 decides the answer"},
		{Name: "endings", Make: r.eachEnding, MinSize: minSize, MaxSize: maxSize,
			Purpose: "every way to end: onto white or red, straight or after either bounce, with 4, 5 or 6 pieces"},
		{Name: "long", Make: r.long, MinSize: 7, MaxSize: maxSize, Weight: 1,
			Purpose: "games that end after turn 100"},
		{Name: "quiet", Make: r.quiet, MinSize: 9, MaxSize: maxSize,
			Purpose: "long games in which no pieces meet for 100 turns or more"},
		{Name: "false-cycle", Make: r.falseCycle, MinSize: minSize, MaxSize: 6,
			Purpose: "games that end although their pieces come back to the same cells"},
		{Name: "turn-limit", Make: r.turnLimit, MinSize: minSize, MaxSize: maxSize,
			Purpose: "games that end on turn 999, 1000, 1001 or 1002"},
	}
}

func tiny(rng *game.Random) (problem.Stacks, bool) {
	return withFewBlue(rng, minSize, rng.Between(4, 5)), true
}

func uniform(rng *game.Random) (problem.Stacks, bool) {
	return randomGame(rng, shape{size: anySize(rng), pieces: anyCount(rng), red: 33, blue: 33}), true
}

func sparse(rng *game.Random) (problem.Stacks, bool) {
	want := shape{size: anySize(rng), pieces: rng.Between(4, 6), red: rng.Between(0, 8), blue: rng.Between(0, 4)}
	return randomGame(rng, want), true
}

func dense(rng *game.Random) (problem.Stacks, bool) {
	want := shape{size: rng.SizeIn(minSize, 6), pieces: atLeast(rng, 7), red: rng.Between(30, 70), blue: rng.Between(5, 25)}
	return randomGame(rng, want), true
}

func largest(rng *game.Random) (problem.Stacks, bool) {
	return withFewBlue(rng, maxSize, problem.MaxPieces), true
}

func (r ruleSet) finishing(rng *game.Random) (problem.Stacks, bool) {
	maxSide := rng.Between(minSize, maxSize) // drawing twice favours small boards
	size := rng.SizeIn(minSize, maxSide)
	draw := func() problem.Stacks { return withFewBlue(rng, size, anyCount(rng)) }
	return game.Until(tries, draw, r.ends)
}

func (r ruleSet) blueStart(rng *game.Random) (problem.Stacks, bool) {
	draw := func() problem.Stacks {
		c := withFewBlue(rng, rng.SizeIn(minSize, 7), anyCount(rng))
		shuffled := rng.Perm(len(c.Pieces))
		onBlue := rng.Between(1, 4)
		for _, i := range shuffled[:onBlue] {
			p := c.Pieces[i]
			c.Board[p.Row][p.Col] = problem.Blue
		}
		return c
	}
	return game.Until(tries, draw, r.ends)
}

func stuck(rng *game.Random) (problem.Stacks, bool) {
	c := randomGame(rng, shape{size: anySize(rng), pieces: anyCount(rng), red: 30, blue: 10})
	for _, p := range c.Pieces {
		block(c.Board, p)
	}
	return c, true
}

// endsDifferently reports whether c ends, and has another answer than a changed copy.
func (r ruleSet) endsDifferently(c, changed problem.Stacks) bool {
	answer := r.solve(c)
	return answer != never && answer != r.solve(changed)
}

func (r ruleSet) lastPiece(rng *game.Random) (problem.Stacks, bool) {
	draw := func() problem.Stacks { return withFewBlue(rng, rng.SizeIn(minSize, 8), problem.MaxPieces) }
	return game.Until(tries, draw, func(c problem.Stacks) bool {
		without := problem.Stacks{Board: c.Board, Pieces: c.Pieces[:problem.MaxPieces-1]}
		return r.endsDifferently(c, without)
	})
}

// edge gathers the pieces near the far corner, and keeps a game that would go
// otherwise if its last row, or in turn its last column, were blue.
func (r ruleSet) edge(rng *game.Random) (problem.Stacks, bool) {
	draw := func() problem.Stacks {
		c := withFewBlue(rng, maxSize, 0)
		corner := randomGame(rng, shape{size: rng.Between(4, 7), pieces: atLeast(rng, 7)})
		c.Pieces = intoFarCorner(corner, maxSize)
		return c
	}
	c, found := game.Until(tries, draw, func(c problem.Stacks) bool {
		walled := c.Clone()
		walled.Board[maxSize-1] = blueCells(maxSize)
		return r.endsDifferently(c, walled)
	})
	if found && rng.Index%2 == 1 {
		c = image(game.Transpose, c)
	}
	return c, found
}
