package i18n

import (
	"embed"
	"encoding/json"
	"maps"
	"slices"
	"sync"
)

//go:embed ko*.json
var files embed.FS

// Each file maps English to Korean, and is read when it is first needed.
const (
	reportsFile = "ko.json"         // the formats given to M and T
	helpFile    = "ko_help.json"    // whole texts of the help
	errorsFile  = "ko_errors.json"  // errors and their parts, as they stand in the source
	phrasesFile = "ko_phrases.json" // errors that stand nowhere in it: the system's, libraries', and those joined at run time
	endingsFile = "ko_endings.json" // how a program or a compiler ended
)

var (
	korean      = sync.OnceValue(func() map[string]string { return read(reportsFile) })
	koreanHelp  = sync.OnceValue(func() map[string]string { return read(helpFile) })
	errorRules  = sync.OnceValue(func() []rule { return rulesOf(errorsFile, phrasesFile, endingsFile) })
	endingRules = sync.OnceValue(func() []rule { return rulesOf(endingsFile) })
)

func read(name string) (catalog map[string]string) {
	data, err := files.ReadFile(name)
	if err == nil {
		err = json.Unmarshal(data, &catalog)
	}
	if err != nil {
		panic(err)
	}
	return catalog
}

// rulesOf sorts the rules, so that the same one always wins a tie.
func rulesOf(names ...string) (rules []rule) {
	for _, name := range names {
		catalog := read(name)
		for _, english := range slices.Sorted(maps.Keys(catalog)) {
			rules = append(rules, newRule(english, catalog[english]))
		}
	}
	return rules
}
