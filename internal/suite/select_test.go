package suite_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/refute/refute/internal/suite"
)

// In these tests a candidate is a word, and its features are its letters.
func letters(word string) []rune { return []rune(word) }

type options = suite.Options[string]

func ExampleSelect() {
	pool := []string{"a", "ab", "cd", "abc", "e"}
	fmt.Println(suite.Select(pool, letters, suite.Options[string]{Limit: 10}))
	// Output: [abc cd e]
}

func TestSelect(t *testing.T) {
	for _, tc := range []struct {
		claim, pool string
		options     options
		want        string
	}{
		{"an empty pool gives nothing", "", options{Limit: 9}, ""},
		{"only new features count", "abc abd ef", options{Limit: 9}, "abc ef abd"},
		{"a candidate that adds nothing is left out", "a ab b", options{Limit: 9}, "ab"},
		{"of equals, the first is taken", "ba ab", options{Limit: 9}, "ba"},
		{"it stops at the limit", "a bc def", options{Limit: 2}, "def bc"},
		{"a feature counts once in a candidate", "aaa ab", options{Limit: 9}, "ab"},
		{"every feature is covered before any is covered twice", "abc cba d", options{Limit: 2, Times: 2}, "abc d"},
		{"features are covered as often as asked", "ab ba a b", options{Limit: 9, Times: 2}, "ab ba"},
		{"no candidate is taken twice", "ab ab", options{Limit: 9, Times: 2}, "ab"},
		{"required candidates come first, and cover", "abc de", options{Limit: 9, Required: []string{"cab"}}, "cab de"},
		{"required candidates may pass the limit", "c", options{Limit: 1, Required: []string{"a", "b", "a"}}, "a b"},
	} {
		if got := strings.Join(suite.Select(strings.Fields(tc.pool), letters, tc.options), " "); got != tc.want {
			t.Errorf("%s: got %q, want %q", tc.claim, got, tc.want)
		}
	}
}

func TestFeaturesAreComputedOnceForEachCandidate(t *testing.T) {
	var asked []string
	features := func(word string) []rune {
		asked = append(asked, word)
		return letters(word)
	}
	suite.Select([]string{"a", "b", "a", "c"}, features, options{Limit: 9, Times: 3, Required: []string{"b"}})
	if slices.Sort(asked); !slices.Equal(asked, []string{"a", "b", "c"}) {
		t.Errorf("it asked for %v", asked)
	}
}

func TestWithRoomEveryFeatureIsCoveredAsOftenAsThePoolAllows(t *testing.T) {
	const alphabet, rounds, maxWords, maxLetters, maxTimes = "abcdefgh", 200, 30, 5, 4
	rng := rand.New(rand.NewPCG(1, 1))
	countWith := func(letter rune, words []string) (count int) {
		for _, word := range words {
			if strings.ContainsRune(word, letter) {
				count++
			}
		}
		return count
	}
	for range rounds {
		pool := make([]string, rng.IntN(maxWords))
		for i := range pool {
			for range rng.IntN(maxLetters) {
				pool[i] += string(alphabet[rng.IntN(len(alphabet))])
			}
		}
		times := 1 + rng.IntN(maxTimes)
		selected := suite.Select(pool, letters, options{Limit: len(pool), Times: times})
		for _, letter := range alphabet {
			if want := min(times, countWith(letter, suite.Distinct(pool))); countWith(letter, selected) < want {
				t.Fatalf("%q of %q has %c fewer than %d times", selected, pool, letter, want)
			}
		}
	}
}

func TestSelectByWorth(t *testing.T) {
	// A capital is worth three letters, and each is worth half as much the next time.
	worth := func(letter rune, timesCovered int) float64 {
		first := 1.0
		if unicode.IsUpper(letter) {
			first = 3
		}
		return first / float64(int(1)<<timesCovered)
	}
	got := suite.SelectByWorth(strings.Fields("e ab X Xc Xd"), letters, worth, options{Limit: 4})
	if want := strings.Fields("Xc Xd ab e"); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
