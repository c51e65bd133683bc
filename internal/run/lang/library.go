package lang

import (
	"regexp"
	"strings"
)

// saysNoLibrary matches errors that can only mean that a library is missing. One group has its name.
var saysNoLibrary = regexp.MustCompile(strings.Join([]string{
	`fatal error: (\S+): No such file`,            // GCC
	`fatal error: '(\S+)' file not found`,         // Clang
	`Error: No module named '([\w.]+)'`,           // Python
	`Cannot find (?:module|package) '([@\w]\S*)'`, // Node, unless it names a path
	`cannot find package "(\S+)"`,                 // Go
	"can't find crate for `(\\w+)`",               // Rust
}, "|"))

// saysUnknownName matches errors that a misspelt name gets too. One group has the name.
var saysUnknownName = regexp.MustCompile(strings.Join([]string{
	"(?:unresolved import|unlinked crate|undeclared crate or module) `(\\w+)`", // Rust
	`package ([\w.]+) does not exist`,                                          // Java
	`[Uu]nresolved reference:? '?(\w+)`,                                        // Kotlin
	"type or namespace name [`'](\\w+)' could not be found",                    // C#
}, "|"))

// MissingLibrary returns the name of a header, a module, a package or a crate that a source needs and
// this machine lacks, or "". It goes by what the compiler or the runtime has said.
func MissingLibrary(said, source string) string {
	nameIn := func(match []string) string { return strings.Join(match[1:], "") }
	if match := saysNoLibrary.FindStringSubmatch(said); match != nil {
		return nameIn(match)
	}
	for _, match := range saysUnknownName.FindAllStringSubmatch(said, -1) {
		if name := nameIn(match); usesAsLibrary(source, name) {
			return name
		}
	}
	return ""
}

// usesAsLibrary reports whether a source imports a name, or calls a macro of a Rust crate by that name.
func usesAsLibrary(source, name string) bool {
	name = regexp.QuoteMeta(name)
	imports := `\b(?:use|using|import(?:\s+static)?)\s+` + name + `\b`
	callsMacro := `\b` + name + `::\w+!`
	return regexp.MustCompile(imports + "|" + callsMacro).MatchString(source)
}
