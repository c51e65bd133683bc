package page

import "github.com/refute/refute/internal/i18n"

// wordsIn returns the page's fixed texts, by the names that the scripts use.
func wordsIn(l i18n.Locale) map[string]string {
	return map[string]string{
		"toTable":        l.T("Back to the table"),
		"copy":           l.T("Copy"),
		"copied":         l.T("Copied"),
		"notCopied":      l.T("Could not copy"),
		"save":           l.T("Save"),
		"noOutput":       l.T("(no output)"),
		"unfold":         l.T("Show all of it"),
		"nextDifference": l.T("Next difference (n)"),
		"conversation":   l.T("Conversation:"),
		"description":    l.T("The description of the input"),
		"search":         l.T("Search"),
		"sameGroup":      l.T("The same wrong outputs:"),
		"graph":          l.T("The graph in the input"),
		"grid":           l.T("The grid in the input"),

		"replay":  l.T("Replay"),
		"first":   l.T("First step"),
		"back":    l.T("Previous step"),
		"play":    l.T("Play"),
		"pause":   l.T("Pause"),
		"next":    l.T("Next step"),
		"last":    l.T("Last step"),
		"part":    l.T("Jump to where they part"),
		"step":    l.T("Step"),
		"turn":    l.T("Turn"),
		"keys":    l.T("In the replay, arrow keys step, Space plays, Home and End jump."),
		"best":    l.T("Show the best play"),
		"compare": l.T("Compare with the fault"),

		"right":   l.T("right play"),
		"faulty":  l.T("faulty play"),
		"playing": l.T("still playing"),
		"ending":  l.T("ends here"),
		"ended":   l.T("has ended"),
		"differs": l.T("differs from the other play"),
	}
}
