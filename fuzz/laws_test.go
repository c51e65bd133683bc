package fuzz

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/optimized"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

var direction = rapid.SampledFrom([]problem.Direction{problem.Right, problem.Left, problem.Up, problem.Down})

func equal[T any](t rapid.TB, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func sum(board problem.Tiles) (total int) {
	for _, tile := range slices.Concat(board...) {
		total += tile
	}
	return total
}

func TestTilesStateMachine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		board := Tiles().Draw(t, "board")
		packed, total := optimized.Pack(board), sum(board)
		t.Repeat(map[string]func(*rapid.T){
			"move": func(t *rapid.T) {
				d, before := direction.Draw(t, "direction"), board.String()
				board = reference.Slide(board, d)
				equal(t, "changed", board.String() != before, packed.Move(d))
			},
			"repack": func(*rapid.T) { packed = optimized.Pack(packed.Tiles()) },
			"": func(t *rapid.T) {
				cells := slices.Concat(board...)
				equal(t, "board", board.String(), packed.Tiles().String())
				equal(t, "a move keeps the sum of the tiles", total, sum(board))
				equal(t, "largest tile", slices.Max(cells), packed.Largest())
				equal(t, "count", len(slices.DeleteFunc(cells, func(tile int) bool { return tile == 0 })), packed.Count())
			},
		})
	})
}

// The pieces act in any order here, which reaches positions that turns do not.
func TestStacksStateMachine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start := Stacks().Draw(t, "start")
		every, packed := reference.NewGame(start, false), optimized.NewPackedGame(start)
		bottom, ends := reference.NewGame(start, true), optimized.NewEndsGame(start)
		act := func(ref *reference.Game, fast func(int) bool) func(*rapid.T) {
			over := false
			return func(t *rapid.T) {
				if i := rapid.IntRange(0, len(start.Pieces)-1).Draw(t, "piece"); !over {
					over = ref.Act(i).Ends()
					equal(t, "over", over, fast(i))
				}
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"17837": act(every, packed.Act),
			"17780": act(bottom, ends.Act),
			"": func(t *rapid.T) {
				equal(t, "pieces", every.Pieces(), packed.Pieces())
				inWords, inHeights := 0, 0
				for cell := range start.Size() * start.Size() {
					r, c := cell/start.Size(), cell%start.Size()
					b, top, height, _ := ends.Ends(r, c)
					if stack := bottom.Stack(r, c); len(stack) > 0 {
						equal(t, "ends", [3]int{stack[0], stack[len(stack)-1], len(stack)}, [3]int{b, top, height})
					}
					if stack := every.Stack(r, c); len(stack) > 0 {
						equal(t, "stack", stack, packed.Stack(r, c))
					}
					inWords, inHeights = inWords+len(packed.Stack(r, c)), inHeights+height
				}
				equal(t, "no piece is lost", [2]int{len(start.Pieces), len(start.Pieces)}, [2]int{inWords, inHeights})
			},
		})
	})
}

func mirror[T any](grid [][]T) {
	for _, row := range grid {
		slices.Reverse(row)
	}
}

// rotate turns a grid a quarter clockwise.
func rotate[T any](grid [][]T) {
	for r := range grid {
		for c := range r {
			grid[r][c], grid[c][r] = grid[c][r], grid[r][c]
		}
	}
	mirror(grid)
}

func TestTurningOrMirroringABoardKeepsItsAnswer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		board, moves := Tiles().Draw(t, "board"), rapid.SampledFrom([]int{5, 10}).Draw(t, "moves")
		want := optimized.BestTile(board, moves)
		rotate(board)
		equal(t, "rotated", want, optimized.BestTile(board, moves))
		mirror(board)
		equal(t, "mirrored", want, optimized.BestTile(board, moves))
	})
}

func TestDoublingTheTilesDoublesTheAnswer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		board, moves := Tiles().Draw(t, "board"), rapid.SampledFrom([]int{5, 10}).Draw(t, "moves")
		want := 2 * optimized.BestTile(board, moves)
		for _, row := range board {
			for c := range row {
				row[c] *= 2
			}
		}
		equal(t, "answer", want, optimized.BestTile(board, moves))
	})
}

func TestTurningOrMirroringAGameKeepsItsAnswer(t *testing.T) {
	const r, l, u, d = problem.Right, problem.Left, problem.Up, problem.Down
	rotated := [...]problem.Direction{r: d, d: l, l: u, u: r}
	mirrored := [...]problem.Direction{r: l, l: r, u: u, d: d}
	rapid.Check(t, func(t *rapid.T) {
		game, bottomOnly := Stacks().Draw(t, "game"), rapid.Bool().Draw(t, "bottom only")
		want, last := optimized.EndTurn(game, bottomOnly, problem.MaxTurns), game.Size()-1
		rotate(game.Board)
		for i, p := range game.Pieces {
			game.Pieces[i] = problem.Piece{Row: p.Col, Col: last - p.Row, Dir: rotated[p.Dir]}
		}
		equal(t, "rotated", want, optimized.EndTurn(game, bottomOnly, problem.MaxTurns))
		mirror(game.Board)
		for i, p := range game.Pieces {
			game.Pieces[i] = problem.Piece{Row: p.Row, Col: last - p.Col, Dir: mirrored[p.Dir]}
		}
		equal(t, "mirrored", want, optimized.EndTurn(game, bottomOnly, problem.MaxTurns))
	})
}

func roundTrips[C game.Case[C]](h *Harness[C]) func(*rapid.T) {
	return func(t *rapid.T) {
		c := h.cases.Draw(t, "case")
		read, err := h.problem.NewReader("case", strings.NewReader(c.String())).Next()
		if err != nil {
			t.Fatal(err)
		}
		equal(t, "through text", c, read.(C))
		equal(t, "through fuzzer bytes", c, h.problem.Decode(game.RulesOf[C](h.problem).Encode(c)).(C))
		if err := h.problem.Decode(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes")).Validate(); err != nil {
			t.Fatal(err)
		}
	}
}

func TestCasesRoundTripAndAnyBytesDecode(t *testing.T) {
	rapid.Check(t, roundTrips(P12100))
	rapid.Check(t, roundTrips(P17837))
}
