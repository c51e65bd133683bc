package custom

import (
	"slices"
	"sync"

	"github.com/refute/refute/internal/i18n"
)

// notes collect what the user should know of a problem. They are safe for concurrent use.
type notes struct {
	mu  sync.Mutex
	all []i18n.Message
}

func newNotes(spec Spec) *notes {
	n := &notes{all: slices.Clone(spec.Notes)}
	for _, l := range spec.Limitations {
		n.add(i18n.M("Not used: %v", l.What))
	}
	return n
}

// add leaves out a note that is there already.
func (n *notes) add(note i18n.Message) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if !slices.ContainsFunc(n.all, func(known i18n.Message) bool { return known.String() == note.String() }) {
		n.all = append(n.all, note)
	}
}

func (n *notes) addUnused(why error) {
	const maxLines = 2
	n.add(i18n.M("Not used: %v", i18n.MessageOf(why).FirstLines(maxLines)))
}

func (n *notes) list() []i18n.Message {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clone(n.all)
}
