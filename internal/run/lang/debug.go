package lang

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

// DebugCommands returns how a user builds the program with what a debugger needs, and how that is
// then run. There is no build for a script, and neither of the two if the way is not known.
func (p *Program) DebugCommands() (build, run []string) {
	if p.Source == "" {
		return nil, nil
	}
	source := p.Name
	if strings.HasPrefix(source, "-") {
		source = "./" + source
	}
	built := "./" + strings.TrimSuffix(filepath.Base(source), filepath.Ext(source)) + ".debug"
	tool := strings.Fields(p.Language.tools[0])[0]
	switch p.Language.ID {
	case "c", "cpp":
		flags := without(p.recipe.flags, "-static")
		return slices.Concat([]string{tool, source, "-o", built}, without(flags, "-O2"), []string{"-g", "-O0"}), []string{built}
	case "go":
		return []string{tool, "build", "-gcflags=all=-N -l", "-o", built, source}, []string{built}
	case "rust":
		return []string{tool, "-g", "--edition=2021", "-o", built, source}, []string{built}
	case "java":
		class := cmp.Or(publicClass(p.Source), "Main")
		if filepath.Base(source) != class+".java" { // javac would refuse the file's name
			return nil, []string{"java", "-ea", source}
		}
		return []string{tool, "-g", "-d", built, source}, []string{"java", "-ea", "-cp", built, class}
	case "kotlin":
		return []string{tool, source, "-include-runtime", "-d", built + ".jar"}, []string{"java", "-ea", "-jar", built + ".jar"}
	case "python", "pypy":
		return nil, []string{tool, "-X", "dev", source}
	case "javascript":
		return nil, []string{tool, "--inspect", source}
	}
	return nil, nil
}
