package lang

import (
	"os"

	"github.com/refute/refute/internal/i18n"
)

// A Program is a built source, or a command, that is ready to be run from a scratch folder.
type Program struct {
	Language *Language
	// Name is the path of its source, and Source is the text that was compiled, after any
	// cleaning. A command has neither.
	Name, Source string

	Argv     []string
	Env      []string
	Writable []string // folders that it may write to, besides the scratch folder
	// Server, if not nil, is the command line of a server: a process that starts once and then runs
	// the program for each request. The caller appends the most bytes that a run may print.
	// The protocol is described in assets/forkserver.py.
	Server []string
	// HasLinkedServer is set if the server is part of the program's own executable. It then takes no
	// argument, passes none to a run, and serves only with [ServerVariable] in its environment.
	HasLinkedServer bool

	// Scripts are files, and Links are symbolic links, that the scratch folder must hold, by name.
	Scripts, Links map[string]string
	// UsersDir is the folder that the Links lead into, if they all do.
	UsersDir string
	// Files are those that the source may use in place of stdin and stdout.
	Files []FileUse
	// Notes tell the user what was forgiven, which a judge may not forgive.
	Notes []i18n.Message
	// HasShortStack is set if this machine cannot give it the stack that a judge does.
	HasShortStack bool

	recipe       recipe
	temporaryDir string
}

// ServerVariable is in the environment of a server.
const ServerVariable = "REFUTE_SERVER=1"

// Discard removes the files of a temporary build, which must not be run afterwards. It does
// nothing to any other program.
func (p *Program) Discard() {
	_ = os.RemoveAll(p.temporaryDir) // what is left goes when the cache is closed
}
