package stacks

import (
	"slices"

	"github.com/refute/refute/internal/games/game"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/problem"
	"github.com/refute/refute/reference"
)

// An event is one action of a right game, with the facts that the clues need.
type event struct {
	game.Step
	// facing is where the piece looked before it acted, and level how many were below it.
	facing problem.Direction
	level  int
	// onRed is set if it ends the action on a red cell, and fromRed if it started on one.
	onRed, fromRed bool
}

func (e event) bounced() bool    { return e.Action.HitWall || e.Action.HitBlue }
func (e event) moved() bool      { return len(e.Action.Moved) > 0 }
func (e event) carried() bool    { return len(e.Action.Moved) > 1 }
func (e event) carriedTwo() bool { return len(e.Action.Moved) > 2 }
func (e event) landed() bool     { return landsOnOthers(e.Action) }
func (e event) stuck() bool      { return e.bounced() && !e.moved() }

func landsOnOthers(a reference.Action) bool { return a.Height > len(a.Moved) }

// A circumstance holds of a game if it holds of any of its events.
type circumstance struct {
	what  i18n.Message
	holds func(event) bool
}

// Of those that are equally rare, the first is reported.
var circumstancesOfEvents = []circumstance{
	{i18n.M("a piece moves onto red"), func(e event) bool { return e.moved() && e.onRed }},
	{i18n.M("several pieces move onto red together"), func(e event) bool { return e.carried() && e.onRed }},
	{i18n.M("three pieces move onto red together"), func(e event) bool { return e.carriedTwo() && e.onRed }},
	{i18n.M("several pieces move onto white together"), func(e event) bool { return e.carried() && !e.onRed }},
	{i18n.M("a piece moves onto red that holds others"), func(e event) bool { return e.landed() && e.onRed }},
	{i18n.M("several pieces leave a red cell together"), func(e event) bool { return e.carried() && e.fromRed }},
	{i18n.M("a piece carries others"), event.carried},
	{i18n.M("a piece carries two others"), event.carriedTwo},
	{i18n.M("a piece turns round"), event.bounced},
	{i18n.M("a piece turns round at a wall"), func(e event) bool { return e.Action.HitWall }},
	{i18n.M("a piece turns round at blue"), func(e event) bool { return e.Action.HitBlue }},
	{i18n.M("a piece turns round and then moves"), func(e event) bool { return e.bounced() && e.moved() }},
	{i18n.M("a piece turns round and then moves onto red"), func(e event) bool { return e.bounced() && e.moved() && e.onRed }},
	{
		i18n.M("a piece turns round and then carries others onto red"),
		func(e event) bool { return e.bounced() && e.carried() && e.onRed },
	},
	{i18n.M("a piece turns round and then carries others"), func(e event) bool { return e.bounced() && e.carried() }},
	{i18n.M("a piece turns round and then lands on others"), func(e event) bool { return e.bounced() && e.landed() }},
	{i18n.M("a piece is blocked on both sides"), event.stuck},
	{i18n.M("a piece turns round while facing up or down"), func(e event) bool { return e.bounced() && isVertical(e.facing) }},
	{
		i18n.M("a piece turns round while facing left or right"),
		func(e event) bool { return e.bounced() && !isVertical(e.facing) },
	},
	{i18n.M("a piece faces up or down"), func(e event) bool { return isVertical(e.facing) }},
	{i18n.M("a piece faces left or right"), func(e event) bool { return !isVertical(e.facing) }},
	{i18n.M("a piece is called while it is not at the bottom"), func(e event) bool { return e.level > 0 }},
	{i18n.M("a piece leaves others behind"), func(e event) bool { return e.level > 0 && e.moved() }},
	{i18n.M("the game ends"), func(e event) bool { return e.Over }},
	{i18n.M("the game ends with more than four pieces on a cell"), func(e event) bool { return e.Action.Height > endingHeight }},
	{i18n.M("the game ends just after a piece has turned round"), func(e event) bool { return e.Over && e.bounced() }},
	{i18n.M("the game ends on a red cell"), func(e event) bool { return e.Over && e.onRed }},
	{i18n.M("the game ends on a white cell"), func(e event) bool { return e.Over && !e.onRed }},
	{i18n.M("the game ends in the first turn"), func(e event) bool { return e.Over && e.Turn == 1 }},
	{
		i18n.M("the game ends before the last piece of its turn"),
		func(e event) bool { return e.Over && e.Piece < len(e.Pieces)-1 },
	},
}

func (r ruleSet) circumstances(c problem.Stacks, answer int) (all []i18n.Message) {
	events := r.events(c)
	for _, x := range circumstancesOfEvents {
		if slices.ContainsFunc(events, x.holds) {
			all = append(all, x.what)
		}
	}
	for d := problem.Right; d <= problem.Down; d++ {
		if slices.ContainsFunc(events, func(e event) bool { return e.Action.HitWall && e.facing == d }) {
			all = append(all, i18n.M("a piece meets the wall while going %v", game.DirectionName(d)))
		}
	}
	if anyStartsOnBlue(c) {
		all = append(all, i18n.M("a piece starts on blue"))
	}
	if answer == never {
		all = append(all, i18n.M("the game does not end"))
	}
	for _, turns := range []int{10, 100, problem.MaxTurns} {
		if answer >= turns {
			all = append(all, i18n.M("the game ends in turn %d or later", turns))
		}
	}
	for count := problem.MinPieces + 1; count <= len(c.Pieces); count++ {
		all = append(all, i18n.M("there are %d pieces or more", count))
	}
	return append(all, game.SizeCircumstances(minSize, c.Size())...)
}

// events returns the actions of a game, up to where it ends or starts to repeat.
func (r ruleSet) events(c problem.Stacks) (events []event) {
	ref, before, seen := r.newReferenceGame(c), firstStep(c), history{}
	isRed := func(p problem.Piece) bool { return c.Board[p.Row][p.Col] == problem.Red }
	for step := range ref.actions {
		step = ref.withPosition(step)
		was := before.Pieces[step.Piece]
		events = append(events, event{
			Step:    step,
			facing:  was.Dir,
			level:   before.Levels[step.Piece],
			fromRed: isRed(was),
			onRed:   isRed(step.Pieces[step.Piece]),
		})
		before = step
		if !ref.completesTurn(step) {
			continue
		}
		if _, repeats := seen.add(step); repeats {
			break
		}
	}
	return events
}
