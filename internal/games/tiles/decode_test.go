package tiles

import (
	"testing"

	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

func decodeBytes(data ...byte) problem.Tiles { return decode(engine.NewTape(data)) }

func TestAnyBytesDecodeAndBoardsRoundTrip(t *testing.T) {
	t.Parallel()
	rng := game.NewRandom(1, 0, game.AnySize)
	for range 5000 {
		data := make([]byte, rng.IntN(40))
		maxByte := 1 << rng.IntN(9) // small bytes make empty boards
		for i := range data {
			data[i] = byte(rng.IntN(maxByte))
		}
		board := decodeBytes(data...)
		if err := board.Validate(); err != nil {
			t.Fatalf("%v: %v", data, err)
		}
		if again := decodeBytes(encode(board)...); !sameBoard(board, again) {
			t.Fatalf("encoded\n%vand decoded\n%v", board, again)
		}
	}
}

func TestOneByteAsksForTheLargestSize(t *testing.T) {
	if n := len(decodeBytes(maxSize - 1)); n != maxSize {
		t.Errorf("the size is %d", n)
	}
}

func TestShortInputsOftenReachTheLimits(t *testing.T) {
	t.Parallel()
	const inputs, often = 1000, 5
	for limit, reaches := range map[string]func(problem.Tiles) bool{
		"a full largest board": func(b problem.Tiles) bool { return len(b) == maxSize && isFull(b) },
		"the largest answer":   func(b problem.Tiles) bool { return easy.solve(b) == 32768 },
		"a few tiles whose merge needs the last lines": func(b problem.Tiles) bool {
			merges := easy.solve(b) > largestTile(b)
			return len(b) > 16 && countTiles(b) <= 4 && merges && easy.solve(withoutLastLines(b)) < easy.solve(b)
		},
		"a tile that slides past 16 gaps": func(b problem.Tiles) bool {
			row := b[len(b)-1]
			return len(b) > 16 && row[len(b)-1] != 0 && countTiles(problem.Tiles{row}) == 1
		},
	} {
		count := 0
		for i := range inputs {
			if reaches(decodeBytes(byte(i), byte(i/7), byte(i/3))) {
				count++
			}
		}
		if count < often {
			t.Errorf("%s: %d of %d inputs", limit, count, inputs)
		}
	}
}
