// Package tiles is the game 2048: problems 12100 and 12094, which differ only in
// the number of moves.
package tiles

import (
	_ "embed" // for the drawing, the statement and the validator
	"strconv"
	"strings"
	"time"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

// A puzzle is 2048 with a limit on the moves.
type puzzle struct {
	id, name string
	moves    int
	// quickSize is the largest size that the reference solves in well under a second.
	quickSize int
}

var (
	easy = puzzle{id: "12100", name: "2048 (Easy)", moves: 5, quickSize: maxSize}
	hard = puzzle{id: "12094", name: "2048 (Hard)", moves: 10, quickSize: 6}
)

var (
	//go:embed board.js
	script string
	//go:embed board.css
	styles string
	//go:embed statement.tex
	statement string
	//go:embed validate.cpp.txt
	validator string
)

// Problems returns 12100 and 12094.
func Problems() []game.Game {
	return []game.Game{game.New(easy.rules()), game.New(hard.rules())}
}

func (p puzzle) rules() game.Rules[problem.Tiles] {
	return game.Rules[problem.Tiles]{
		Facts:     game.Facts{ID: p.id, Name: p.name, TimeLimit: time.Second, MemoryMB: 512, Moves: p.moves},
		NewReader: problem.NewTilesReader,

		Solve:           p.solve,
		Reference:       func(t problem.Tiles) int { return reference.BestTile(t, p.moves) },
		Difference:      p.difference,
		QuickDifference: p.quickDifference,

		Generator: p.generator(),
		Decode:    decode,
		Encode:    encode,
		Seeds:     layoutSeeds(),

		Passes:   passes,
		Weight:   weight,
		Simplest: problem.Tiles{{2}},

		Faults:     p.faults,
		ProbeCount: 40,
		ProbeSize:  5,
		CostlyFrom: p.quickSize + 1,
		Grammar:    game.Grammar[problem.Tiles]{Mutants: p.grammar, Draw: drawCrowded, Draws: 3000},

		Circumstances: p.circumstances,

		Play:    p.play,
		Narrate: p.narrate,
		Drawing: game.Drawing{Script: script, Styles: styles},
		Package: p.judgePackage,
	}
}

func (p puzzle) solve(t problem.Tiles) int { return optimized.BestTile(t, p.moves) }

func (p puzzle) judgePackage() game.Package {
	moves := strconv.Itoa(p.moves)
	return game.Package{
		Title:     p.name,
		Statement: strings.NewReplacer("<title>", p.name, "<moves>", moves).Replace(statement),
		Validator: validator,
		Solution:  game.Baseline("tiles.cpp", "MOVES "+moves),
	}
}
