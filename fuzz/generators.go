package fuzz

import (
	"slices"

	"pgregory.net/rapid"

	"github.com/refute/refute/problem"
)

// Both generators draw rows of any length and derive N from them. rapid shrinks
// by deleting draws, which would shift every later cell if N were drawn first.

// Tiles draws valid boards of 2048, of every size.
func Tiles() *rapid.Generator[problem.Tiles] {
	return rapid.Custom(func(t *rapid.T) problem.Tiles {
		const maxExponent = 10 // of problem.MaxTile; 0 is an empty cell
		rows := drawRows(t, problem.MinTilesSize, problem.MaxTilesSize, rapid.IntRange(0, maxExponent))
		board := problem.NewTiles(len(rows))
		for r, row := range rows {
			for c, exponent := range row[:min(len(row), len(rows))] {
				if exponent > 0 {
					board[r][c] = 1 << exponent
				}
			}
		}
		if board.Validate() != nil { // all that it can lack is a tile
			board[0][0] = 2
		}
		return board
	})
}

// Stacks draws valid starts of a stacking game, of every size.
func Stacks() *rapid.Generator[problem.Stacks] {
	// Blue is rare, as pieces seldom meet on a board that is a third blue.
	const white, red, blue = problem.White, problem.Red, problem.Blue
	colors := rapid.SampledFrom([]problem.Color{white, red, white, red, white, blue})
	place := rapid.IntRange(0, problem.MaxStacksSize-1)
	piece := rapid.Custom(func(t *rapid.T) problem.Piece {
		return problem.Piece{
			Row: place.Draw(t, "row"), Col: place.Draw(t, "col"),
			Dir: problem.Direction(rapid.IntRange(int(problem.Right), int(problem.Down)).Draw(t, "dir")),
		}
	})
	return rapid.Custom(func(t *rapid.T) problem.Stacks {
		rows := drawRows(t, problem.MinStacksSize, problem.MaxStacksSize, colors)
		game := problem.NewStacks(len(rows))
		for r, row := range rows {
			copy(game.Board[r], row)
		}
		for _, p := range rapid.SliceOfN(piece, problem.MinPieces, problem.MaxPieces).Draw(t, "pieces") {
			game = withPiece(game, p)
		}
		return game
	})
}

// drawRows draws short rows mostly; now and then it makes them all long, so that
// large boards are not nearly empty.
func drawRows[T any](t *rapid.T, least, most int, cell *rapid.Generator[T]) [][]T {
	shortest := rapid.SampledFrom([]int{0, 0, min(4, most), most}).Draw(t, "shortest row")
	return rapid.SliceOfN(rapid.SliceOfN(cell, shortest, most), least, most).Draw(t, "rows")
}

// withPiece adds p, wrapped onto the board and moved on to the next free cell.
func withPiece(game problem.Stacks, p problem.Piece) problem.Stacks {
	n := game.Size()
	p.Row, p.Col = p.Row%n, p.Col%n
	isOnItsCell := func(q problem.Piece) bool { return q.Row == p.Row && q.Col == p.Col }
	for slices.ContainsFunc(game.Pieces, isOnItsCell) {
		next := (p.Row*n + p.Col + 1) % (n * n)
		p.Row, p.Col = next/n, next%n
	}
	game.Pieces = append(game.Pieces, p)
	return game
}
