package tiles

import (
	"bytes"
	"hash/maphash"
	"slices"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

const (
	// maxWork bounds one search, in cells moved; it takes about two seconds.
	maxWork = 400_000_000
	// workPerMove is what a move costs besides its cells.
	workPerMove = 20

	noDirection problem.Direction = 0
)

// A search is one run of a solver. It holds tiles as exponents.
type search struct {
	*solver
	boards  [][]uint8 // by moves left
	line    []uint8   // scratch space
	best    uint8
	ceiling uint8 // the search stops when best reaches it
	// records has the largest tile met so far, by moves left. Only a wrong bound uses it.
	records []uint8

	work       int
	seen       map[visit]bool
	leftBehind map[sharedCall][]uint8

	// The rest is kept only if tracing is set.
	tracing        bool
	path, bestPath path      // the moves to the current board, and to the best one
	watched        [][]uint8 // the boards of a game
	met            []bool    // which of them the search met, no later than that game
}

// A visit stands for a board by a 64-bit hash. A collision is too unlikely to matter to
// a model of a faulty program.
type visit struct {
	board  uint64
	left   int
	barred problem.Direction
}

var hashSeed = maphash.MakeSeed()

func hash(board []uint8) uint64 { return maphash.Bytes(hashSeed, board) }

func (m *solver) newSearch(t problem.Tiles, right int) *search {
	ceiling := sumTiles(t)
	if m.onlyLoses {
		ceiling = right
	}
	s := &search{
		solver:     m,
		line:       make([]uint8, len(t)),
		records:    make([]uint8, m.moves+1),
		ceiling:    uint8(exponentOf(ceiling)),
		seen:       map[visit]bool{},
		leftBehind: map[sharedCall][]uint8{},
	}
	for range m.moves + 1 {
		s.boards = append(s.boards, exponents(t))
	}
	if m.countsInput {
		s.best = slices.Max(s.boards[0])
	}
	return s
}

func (s *search) run() { s.explore(s, s.moves) }

// trace runs the search, keeping its paths and watching for the boards of a game.
func (s *search) trace(watched []game.Step) {
	s.tracing = true
	s.met = make([]bool, len(watched))
	for _, step := range watched {
		s.watched = append(s.watched, exponents(step.Tiles))
	}
	s.run()
}

func (s *search) bestTile() int { return tileOf(int(s.best)) }

// enter scores a board and reports whether to search on from it.
func (s *search) enter(board []uint8, left int) bool {
	top := slices.Max(board)
	if points := s.points(top, left); points > s.best {
		s.best = points
		s.bestPath = slices.Clone(s.path)
	}
	for step := s.moves - left; step < len(s.watched); step++ {
		s.met[step] = s.met[step] || bytes.Equal(board, s.watched[step])
	}
	hopeless := s.bound && int(top)+left <= int(s.best)
	if s.isTooTight != nil && left > 0 {
		hopeless = s.isTooTight(s, top, left) || hopeless
	}
	return left > 0 && !hopeless && !s.isDone()
}

func (s *search) isDone() bool { return s.best >= s.ceiling || s.work > maxWork }

// move plays d and reports whether the search goes on to the result.
func (s *search) move(dst, src []uint8, d problem.Direction) bool {
	s.work += len(src) + workPerMove
	changed := s.slide(dst, src, s.line, d)
	if changed && s.tracing {
		s.path = append(s.path, d)
	}
	skipped := s.skipIdle && !changed
	return !skipped && !s.isDone()
}

// branch plays each move that is not barred on a copy of the board, and calls next.
func (s *search) branch(left int, barred problem.Direction, next func(d problem.Direction)) {
	played := len(s.path)
	for _, d := range s.order {
		if d == barred {
			continue
		}
		goesOn := s.move(s.boards[left-1], s.boards[left], d)
		if goesOn {
			next(d)
		}
		s.path = s.path[:played]
	}
}

// mark records a visit and reports whether it is the first.
func (s *search) mark(v visit) (first bool) {
	before := len(s.seen)
	s.seen[v] = true
	return len(s.seen) > before
}
