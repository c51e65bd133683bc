package main

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/refute/refute/internal/i18n"
)

// headings are the words of cobra's usage template. One that ends another comes after it.
var headings = []string{
	"Usage:", "Examples:", "Available Commands:", "Global Flags:", "Flags:",
	`Use "{{.CommandPath}} [command] --help" for more information about a command.`,
}

// inLocale gives a command tree its help in a locale.
func inLocale(root *cobra.Command, locale i18n.Locale) *cobra.Command {
	if locale != i18n.English {
		rewriteHelp(root, locale.Text)
	}
	return root
}

// rewriteHelp passes every text of the help through say.
func rewriteHelp(root *cobra.Command, say func(english string) string) {
	// cobra would add these later, in English.
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	root.InitDefaultVersionFlag()

	rewriteCommand(root, say)
	rewriteTemplate(root, say)
	rewriteUnknownTopic(root, say("Unknown help topic"))
}

func rewriteCommand(cmd *cobra.Command, say func(string) string) {
	cmd.Short = say(cmd.Short)
	if cmd.Long != "" {
		cmd.Long = say(cmd.Long)
	}
	cmd.InitDefaultHelpFlag()
	cmd.Flag("help").Usage = "help for this command" // in place of a text for each command
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) { flag.Usage = say(flag.Usage) })
	for _, sub := range cmd.Commands() {
		rewriteCommand(sub, say)
	}
}

func rewriteTemplate(root *cobra.Command, say func(string) string) {
	template := root.UsageTemplate()
	for _, heading := range headings {
		template = strings.ReplaceAll(template, heading, say(heading))
	}
	// pflag writes a flag's default behind its usage.
	const beforeDefault = " (default "
	defaults := strings.NewReplacer(beforeDefault, say(beforeDefault))
	cobra.AddTemplateFunc("sayDefaults", defaults.Replace)
	root.SetUsageTemplate(strings.ReplaceAll(template, ".FlagUsages", ".FlagUsages | sayDefaults"))
}

// rewriteUnknownTopic replaces what `refute help` says of a command that does not exist.
func rewriteUnknownTopic(root *cobra.Command, complaint string) {
	help, _, err := root.Find([]string{"help"})
	cobra.CheckErr(err)
	showHelp := help.Run
	help.Run = func(cmd *cobra.Command, args []string) {
		if _, _, err := root.Find(args); err == nil {
			showHelp(cmd, args)
			return
		}
		cmd.Printf("%s: %q\n", complaint, strings.Join(args, " "))
		cobra.CheckErr(root.Usage())
	}
}
