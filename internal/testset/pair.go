package testset

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A pairing is a file that could be the answer to a candidate.
type pairing struct {
	candidate *candidate
	answer    string
	// distance is how far the answer's name is from the one that was expected.
	distance int
}

// pairAnswers gives the candidates their answers from among the files, and returns the files
// that are answers. A file answers one candidate only: the one whose spelling it is closest to.
// So a.in and A.in, or 1.in and 1.in.txt, each keep their own.
func pairAnswers(candidates []*candidate, files []string) (isAnswer map[string]bool) {
	spellings := map[string][]string{}
	for _, name := range files {
		key := normalize(name)
		spellings[key] = append(spellings[key], name)
	}

	var pairings []pairing
	for _, c := range candidates {
		for _, expected := range c.expected {
			for _, name := range spellings[normalize(expected)] {
				if name != c.name {
					pairings = append(pairings, pairing{candidate: c, answer: name, distance: distance(name, expected)})
				}
			}
		}
	}
	slices.SortStableFunc(pairings, closestFirst)

	isAnswer = map[string]bool{}
	for _, p := range pairings {
		if !isAnswer[p.answer] {
			isAnswer[p.answer] = true
			p.candidate.answers = append(p.candidate.answers, p.answer)
		}
	}
	return isAnswer
}

// closestFirst breaks a tie for the surer case, so 1.out answers 1.in and not 1.txt.
func closestFirst(a, b pairing) int {
	return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(b.candidate.confidence, a.candidate.confidence))
}

// normalize removes the differences that do not matter in an answer's name: letter case, and a final .txt.
func normalize(name string) string {
	if utf8.ValidString(name) { // ToLower would make all invalid bytes alike
		name = strings.ToLower(name)
	}
	return strings.TrimSuffix(name, ".txt")
}

// distance counts the positions at which two names differ.
func distance(a, b string) int {
	shared := min(len(a), len(b))
	count := max(len(a), len(b)) - shared
	for i := range shared {
		if a[i] != b[i] {
			count++
		}
	}
	return count
}
