package i18n

// singulars has the English of formats that count something, for a count of 1. The count is the
// first argument. Korean has no such form.
var singulars = map[string]string{
	"%d cases":                                          "%d case",
	"%d cases, and %d stored ones to go":                "%d case, and %d stored ones to go",
	"%d cases catch %d of the %d known faults.":         "%d case catches %d of the %d known faults.",
	"%d cases were compared with the reference.":        "%d case was compared with the reference.",
	"%d cases were compared with their stored answers.": "%d case was compared with its stored answer.",
	"%d more cases do not fit the description.":         "%d more case does not fit the description.",
	"It had passed %d cases.":                           "It had passed %d case.",
	"The interactor accepted %d cases.":                 "The interactor accepted %d case.",
	"Wrote %d cases to %s.":                             "Wrote %d case to %s.",

	"%d cases catch %d of the %d wrong mutants of the reference that were found.":    "%d case catches %d of the %d wrong mutants of the reference that were found.",
	"%d cases were compared with the reference, up to size %d.":                      "%d case was compared with the reference, of size %d.",
	"%d cases were not legal, and were left out. The first: %v":                      "%d case was not legal, and was left out: %v",
	"%d cases, up to size %d, were only timed: the reference has no answer to them.": "%d case, of size %d, was only timed: the reference has no answer to it.",
	"%d stored cases earn no point, since they have no answer or are not legal.":     "%d stored case earns no point, since it has no answer or is not legal.",
	"It passed %d cases (seed %d). That is evidence, not a proof.":                   "It passed %d case (seed %d). That is evidence, not a proof.",
	"It passed %d cases of problem %s (seed %d). That is evidence, not a proof.":     "It passed %d case of problem %s (seed %d). That is evidence, not a proof.",
	"The reference was too slow on %d cases, which were left out.":                   "The reference was too slow on %d case, which was left out.",
}

// englishFormat returns the message's format, or its singular form if the message counts one thing.
func (m Message) englishFormat() string {
	if singular, hasSingular := singulars[m.format]; hasSingular && m.args[0] == 1 {
		return singular
	}
	return m.format
}
