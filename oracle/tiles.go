package oracle

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/refute/refute/optimized"
	"github.com/refute/refute/oracle/internal/fault"
	"github.com/refute/refute/oracle/internal/play"
	"github.com/refute/refute/oracle/internal/shrink"
	"github.com/refute/refute/oracle/internal/stress"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

func tiles(id, name string, moves, quickSize int) *Problem {
	return &Problem{
		ID: id, Name: name, TimeLimit: time.Second, MemoryMB: 512, Moves: moves,
		newReader:  problem.NewTilesReader,
		solve:      func(c problem.Case) int { return optimized.BestTile(c.(problem.Tiles), moves) },
		reference:  func(c problem.Case) int { return reference.BestTile(c.(problem.Tiles), moves) },
		checkSteps: func(c problem.Case) error { return checkSlides(c.(problem.Tiles), moves, reference.Slide) },
		play: func(c problem.Case) []play.Step {
			return play.Slides(c.(problem.Tiles), play.BestMoves(c.(problem.Tiles), moves), reference.Slide)
		},
		quickSize: quickSize, probeCount: 40, probeSize: 5,
		passes: shrink.Tiles, weight: shrink.TilesWeight,
		generator: stress.Tiles(moves),
		faults:    sync.OnceValue(func() []fault.Fault { return fault.Tiles(moves) }),
	}
}

// checkSlides compares the whole board after each move of four games, one for
// each first move. The later moves are drawn from the board's checksum.
func checkSlides(start problem.Tiles, moves int, slide func(problem.Tiles, problem.Direction) problem.Tiles) error {
	rng := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(start.String()))), 0))
	for first := problem.Right; first <= problem.Down; first++ {
		board, packed := start, optimized.Pack(start)
		var path []problem.Direction
		for d := first; len(path) < moves; d = problem.Right + problem.Direction(rng.IntN(4)) {
			path, board = append(path, d), slide(board, d)
			packed.Move(d)
			if err := differ("the board", board, packed.Tiles()); err != nil {
				return fmt.Errorf("after the moves %v, %w", path, err)
			}
		}
	}
	return nil
}
