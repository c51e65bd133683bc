package fuzz

import (
	"hash/crc32"
	"math/bits"
	"math/rand/v2"

	"github.com/refute/refute/problem"
)

// A tape hands out the fuzzer's bytes, and after them bytes that follow from
// them. So no input is skipped, and one byte can ask for the largest board.
type tape struct {
	data []byte
	more *rand.Rand
}

func newTape(data []byte) *tape {
	return &tape{data, rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE(data)), 0))}
}

func (t *tape) between(lo, hi int) int {
	if len(t.data) == 0 {
		return lo + t.more.IntN(hi-lo+1)
	}
	b := t.data[0]
	t.data = t.data[1:]
	return lo + int(b)%(hi-lo+1)
}

// decodeTiles reads N, how many kinds of tile to leave out, the smallest kind,
// and the cells. Few kinds make many merges.
func decodeTiles(data []byte) problem.Tiles {
	t := newTape(data)
	board := problem.NewTiles(t.between(problem.MinTilesSize, problem.MaxTilesSize))
	unused := t.between(0, 9)
	offset := t.between(0, unused)
	for _, row := range board {
		for c := range row {
			if kind := t.between(0, 10-unused); kind > 0 {
				row[c] = 1 << (kind + offset)
			}
		}
	}
	return withATile(board)
}

func encodeTiles(board problem.Tiles) []byte {
	data := []byte{byte(len(board) - problem.MinTilesSize), 0, 0}
	for _, row := range board {
		for _, tile := range row {
			data = append(data, byte(bits.Len(uint(tile)>>1)))
		}
	}
	return data
}

var decodedColors = [...]problem.Color{
	problem.White, problem.Red, problem.Blue, problem.White, problem.Red, problem.White, problem.Red, problem.White,
}

// decodeStacks reads N, K, the pieces and the cells.
func decodeStacks(data []byte) problem.Stacks {
	t := newTape(data)
	game := problem.NewStacks(t.between(problem.MinStacksSize, problem.MaxStacksSize))
	for range t.between(problem.MinPieces, problem.MaxPieces) {
		game = withPiece(game, problem.Piece{
			Row: t.between(0, game.Size()-1), Col: t.between(0, game.Size()-1),
			Dir: problem.Direction(t.between(int(problem.Right), int(problem.Down))),
		})
	}
	for _, row := range game.Board {
		for c := range row {
			row[c] = decodedColors[t.between(0, len(decodedColors)-1)]
		}
	}
	return game
}

func encodeStacks(game problem.Stacks) []byte {
	data := []byte{byte(game.Size() - problem.MinStacksSize), byte(len(game.Pieces) - problem.MinPieces)}
	for _, p := range game.Pieces {
		data = append(data, byte(p.Row), byte(p.Col), byte(p.Dir-problem.Right))
	}
	for _, row := range game.Board {
		for _, color := range row {
			data = append(data, byte(color))
		}
	}
	return data
}
