package i18n

import (
	_ "embed"
	"encoding/json"
	"sync"
)

//go:embed ko.json
var koreanJSON []byte

var korean = sync.OnceValue(func() (catalog map[string]string) {
	if err := json.Unmarshal(koreanJSON, &catalog); err != nil {
		panic(err)
	}
	return catalog
})
