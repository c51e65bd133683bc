package engine

// A Repair is the result of a search for a small edit that mends a solver's source.
type Repair struct {
	// Fixes are on different lines, and the likeliest is first.
	Fixes []Fix
	// Tried counts the edits. HasTriedAll is false if time ran out.
	Tried       int
	HasTriedAll bool
	// HasTooFewCases is set if passing all the cases that there are would show nothing.
	HasTooFewCases bool
	// Failure, if not "", is the panic that ended the search.
	Failure string
}

// A Fix is an edit after which a solver has passed every case that was tried.
type Fix struct {
	// Lines are those of the user's file that it changes, counted from 1.
	Lines []int
	Cases int
	// SkipsLargest is set if the solver is so slow that there was no time for the largest cases.
	SkipsLargest bool
	// Diff is for people. Patch is a unified diff of the user's file, or "" if none can be given.
	Diff  []DiffLine
	Patch string
}

// A DiffLine is a line that a fix removes, adds or leaves as it is.
type DiffLine struct {
	// Number is its number in the user's file, or 0 if it is added.
	Number    int
	Text      string
	IsRemoved bool
}

// IsAdded reports whether only the edited source has the line.
func (l DiffLine) IsAdded() bool { return l.Number == 0 }
