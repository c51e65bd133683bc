package folder

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/refute/refute/internal/custom"
	"github.com/refute/refute/internal/engine"
	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/run/lang"
)

// A submissionSetting is what submissions.yaml says of the submissions that match a pattern.
type submissionSetting struct {
	pattern, language, entry string
	// mayFail is set if they are permitted a verdict other than AC.
	mayFail bool
}

var submissionRules = []rule{
	// These say what the package's own tools expect of a submission, also on some tests only.
	{"authors model_solution required score message use_for_time_limit {sample,secret}{,/**} **/*[*{]*", doesNotMatter},
}

// readSubmissions finds a package's example submissions. The accepted ones are its references.
func (l *loader) readSubmissions() {
	var all []submissionSetting
	for _, folder := range l.find("submissions") {
		all = append(all, l.readSubmissionSettings(l.takeFile(folder, "submissions.yaml"))...)
	}
	settingOf := func(name string) (merged submissionSetting) {
		_, inner, _ := strings.Cut(name, "/")
		for _, s := range all {
			if matches(s.pattern, inner) || matches(s.pattern, path.Dir(inner)) {
				merged.language, merged.entry = cmp.Or(s.language, merged.language), cmp.Or(s.entry, merged.entry)
				merged.mayFail = merged.mayFail || s.mayFail
			}
		}
		return merged
	}
	sourceOf := func(name string) source {
		s := source{name: name, entry: settingOf(name).entry}
		s.setLanguage(settingOf(name).language)
		return s
	}

	var right, others []string
	for _, name := range l.find("submissions/*/*") {
		if matches("submissions/accepted/*", name) && !settingOf(name).mayFail {
			right = append(right, name)
		} else {
			others = append(others, name)
		}
	}
	l.addReferences(right, sourceOf)
	l.addSolutions(others, sourceOf)
	l.includeInReferences()
}

func (l *loader) readSubmissionSettings(name string) (all []submissionSetting) {
	file := l.readYAML(name)
	for _, pattern := range slices.Sorted(maps.Keys(file.keys)) {
		s := file.section(pattern)
		isFailure := func(verdict string) bool { return verdict != "AC" }
		all = append(all, submissionSetting{
			pattern:  strings.TrimSuffix(pattern, "/"),
			language: s.take("language").text,
			entry:    s.take("entrypoint").text,
			mayFail:  slices.ContainsFunc(s.take("permitted").words(), isFailure),
		})
		s.leaveOutTheRest(submissionRules...)
	}
	return all
}

// readIncluded reads the files that a package adds to every submission. A language's own
// folder takes the place of the default one.
func (l *loader) readIncluded() {
	folders := map[string]string{} // by the id of the language
	for _, folder := range l.find("include/default") {
		for _, id := range lang.IDs() {
			folders[id] = folder
		}
	}
	for _, folder := range slices.DeleteFunc(l.find("include/*"), func(name string) bool { return !l.isFolder(name) }) {
		for _, id := range idsOf(path.Base(folder)) {
			folders[id] = folder
		}
		l.markUsed(folder) // the files for a language that refute lacks do not matter
	}

	l.Included = map[string]lang.ExtraFiles{}
	unsupported := map[string][]string{} // the ids of languages, by their folder
	for _, language := range lang.Languages {
		folder, hasOne := folders[language.ID]
		if !hasOne {
			continue
		}
		files := l.filesIn(folder)
		included := l.readExtraFiles(folder, files)
		if len(included) < len(files) || hasDriver(included, language) {
			unsupported[folder] = append(unsupported[folder], language.ID)
		} else {
			l.Included[language.ID] = included
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(unsupported)) {
		why := i18n.M("refute cannot add a main program, a compiled file or a very large one to a submission")
		l.leaveOut(l.path(folder), effect{why: why, affects: engine.AllVerdicts, languages: unsupported[folder]})
	}
}

// hasDriver reports whether one of the included files is where the program starts.
func hasDriver(included lang.ExtraFiles, language *lang.Language) bool {
	for name, text := range included {
		isScript := language.Reads(".py") || language.Reads(".js")
		isMain := matches("{main,__main__}", stem(name)) || !isScript && mainFunction.MatchString(text)
		if language.Reads(name) && isMain {
			return true
		}
	}
	return false
}

// includeInReferences builds the references as submissions are built. It drops those for which that cannot be done.
func (l *loader) includeInReferences() {
	l.Candidates = slices.DeleteFunc(l.Candidates, func(p custom.Program) bool {
		return slices.ContainsFunc(l.Limitations, func(limitation engine.Limitation) bool {
			return limitation.Languages != nil && limitation.Concerns(engine.CE, p.Language.ID)
		})
	})
	for i, p := range l.Candidates {
		extra := lang.ExtraFiles{}
		maps.Copy(extra, p.Extra)
		maps.Copy(extra, l.Included[p.Language.ID])
		l.Candidates[i].Extra = extra
	}
}
