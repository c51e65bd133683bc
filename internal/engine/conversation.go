package engine

import "slices"

// A Conversation is what a program and an interactor have said to each other.
type Conversation struct {
	Lines []Line
	// Omitted counts the lines that are left out, after the first OmittedAfter.
	Omitted, OmittedAfter int
}

// A Line is one that the program has printed, or else the interactor.
type Line struct {
	IsProgram bool
	Text      string
}

// Clipped keeps at most so many lines from each end. That may be no more than were kept before.
func (c Conversation) Clipped(kept int) Conversation {
	surplus := len(c.Lines) - 2*kept
	if surplus <= 0 {
		return c
	}
	lines := slices.Concat(c.Lines[:kept], c.Lines[len(c.Lines)-kept:])
	return Conversation{Lines: lines, Omitted: c.Omitted + surplus, OmittedAfter: kept}
}
