package i18n

import "sync"

// composed holds the messages that have become data, by their English text.
var composed sync.Map

// AsData returns the message in English, as a text that [Locale.Text] can still
// translate. The message is kept for good, so it must be one of a fixed set.
func (m Message) AsData() string {
	english := m.String()
	if english != m.format { // a bare format is in the catalogue as it is
		composed.Store(english, m)
	}
	return english
}
