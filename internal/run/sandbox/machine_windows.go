package sandbox

// Windows has neither signals nor ulimit.
const killSignal, fileSignal = -1, -1

// Ceilings lists the hard limits that this process has.
func Ceilings() []Ceiling { return nil }

func looksLikeStackOverflow(Result) bool { return false }
