package game

import "hash/crc32"

// seedOf returns the seed of the cases that a suite draws for a purpose.
func seedOf(purpose string) uint64 {
	if seed, isPinned := pinnedSeeds[purpose]; isPinned {
		return seed
	}
	return uint64(crc32.ChecksumIEEE([]byte(purpose)))
}

// pinnedSeeds give the suites that are in testdata. How many planted faults a suite
// catches and names has been measured on those very cases, so a purpose that is
// renamed keeps its seed. A new purpose needs no entry.
var pinnedSeeds = map[string]uint64{
	"all-moves":      2057,
	"answer":         2054,
	"blue-start":     2058,
	"crowded":        2055,
	"dense":          2053,
	"edge":           2052,
	"endings":        2055,
	"false-cycle":    2059,
	"fault-limit":    2059,
	"finishing":      2057,
	"largest":        2055,
	"largest-answer": 2062,
	"last-piece":     2058,
	"long":           2052,
	"needing":        2055,
	"one-more-move":  2061,
	"one-path":       2056,
	"quiet":          2053,
	"sparse":         2054,
	"stretch":        2055,
	"stuck":          2053,
	"tiny":           2052,
	"turn-limit":     2058,
	"uniform":        2055,
	"wander":         2054,
}
