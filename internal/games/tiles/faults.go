package tiles

import (
	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/problem"
)

func (p puzzle) faults() []game.Fault[problem.Tiles] {
	return []game.Fault[problem.Tiles]{{
		ID:      "merge-twice",
		Symptom: "a merged tile merges again in the same move",
		Hint:    "mark a tile when it is made, and let no other tile join it until the next move",
		Variants: variants(
			p.joining("with the next tile", joinAgain, directions...),
			p.joining("with the tiles before it too", joinCascading, directions...),
			p.joining("until nothing merges", joinUntilStill, directions...),
		),
	}, {
		ID:      "merge-far-side",
		Symptom: "pairs merge from the wrong end of a line",
		Hint:    "pair the tiles starting at the wall they slide to: 2 2 2 moved left is 4 2",
		Variants: variants(
			p.joining("in every direction", joinFromFarSide, directions...),
			p.joining("right and down", joinFromFarSide, problem.Right, problem.Down),
			p.joining("left and up", joinFromFarSide, problem.Left, problem.Up),
		),
	}, {
		ID:       "no-merge-across-gap",
		Symptom:  "equal tiles with a gap between them slide but do not merge",
		Hint:     "close the gaps first, then merge: 2 0 2 moved left is 4",
		Variants: variants(p.joining("merging before sliding", joinNeighbours, directions...)),
	}, {
		ID:       "too-few-moves",
		Symptom:  "the search stops before the last move",
		Hint:     "check the depth limit and any pruning bound, and score the board after the last move too",
		Variants: p.tooFewMoves(),
	}, {
		ID:       "too-many-moves",
		Symptom:  "the search makes more moves than are allowed",
		Hint:     "check the depth limit: 5 moves in 12100, 10 in 12094",
		Variants: p.tooManyMoves(),
	}, {
		ID:       "stuck-board",
		Symptom:  "a board that cannot move is never scored",
		Hint:     "moves that change nothing may be skipped, but then score every board, the first one too",
		Variants: p.stuckBoard(),
	}, {
		ID:      "visited-ignores-depth",
		Symptom: "a board seen deep in the search is skipped when it is met with more moves left",
		Hint:    "remember the moves left with each board, or search breadth first",
		Variants: inEveryOrder(p.withUsualCuts(
			p.missing("every board marked", marking{}.explore),
			p.missing("last boards not marked", marking{sparesLast: true}.explore),
			p.missing("first board not marked", marking{sparesFirst: true}.explore),
		)),
	}, {
		ID:       "never-repeats-direction",
		Symptom:  "the same direction is never played twice in a row",
		Hint:     "a second move the same way is not idle: it merges what the first one made",
		Variants: variants(p.neverRepeating()),
	}, {
		ID:      "board-not-restored",
		Symptom: "the branches of the search share one board",
		Hint:    "give each move its own deep copy of the board, local to the call",
		Variants: inEveryOrder(p.withUsualCuts(
			p.exploring("no copy", sharing{}.explore),
			p.exploring("one backup for all depths", sharing{hasBackup: true}.explore),
			p.exploring("one copy for all four moves", exploreOnOneCopy),
		)),
	}, {
		ID:       "missing-direction",
		Symptom:  "one direction is never tried",
		Hint:     "check the loop over directions, and that no two of its four moves do the same",
		Variants: variants(p.missingEachDirection()...),
	}, {
		ID:      "greedy",
		Symptom: "only the move that looks best now is followed",
		Hint:    "try every sequence: a move that merges nothing can set up the best merge",
		Variants: inEveryOrder(withIdleSkipped(
			p.greedy("largest tile", scoreLargest),
			p.greedy("fewest tiles", scoreGaps),
			p.greedy("game score", scoreMerges),
		)),
	}, {
		ID:       "tile-cap",
		Symptom:  "tiles are taken to stop at 1024 or 2048",
		Hint:     "1024 limits the input only; merged tiles keep doubling",
		Variants: []variant{p.cappedAt("at 1024", 1024), p.cappedAt("at 2048", 2048)},
	}, {
		ID:       "int16-overflow",
		Symptom:  "32768 does not fit in a 16-bit cell",
		Hint:     "use 32-bit integers for the cells and the answer",
		Variants: p.overflowing(),
	}, {
		ID:       "scores-merges-only",
		Symptom:  "only tiles that a merge makes are scored",
		Hint:     "the largest tile may be one of the input: look at the whole board",
		Variants: variants(p.scoringBy("of any move", scoring{onlyMerges: true})),
	}, {
		ID:       "scores-last-merges",
		Symptom:  "only the merges of the last move are scored",
		Hint:     "the largest tile may be made early: look at the whole board after the last move",
		Variants: p.scoringLastMerges(),
	}, {
		ID:       "bound-too-tight",
		Symptom:  "the search prunes boards that could still beat the best",
		Hint:     "the largest tile can double on every move left: prune only if even that is not enough",
		Variants: p.tightBounds(),
	}, {
		ID:      "compares-objects",
		Symptom: "large tiles never merge, as if they were compared as objects",
		Hint:    "compare the values: in Java, == on Integer fails from 128 up; in Python, 'is' fails from 257 up",
		Variants: []variant{
			p.comparingObjects("Java's Integer ==", 128),
			p.comparingObjects("Python's is", 512),
		},
	}}
}
