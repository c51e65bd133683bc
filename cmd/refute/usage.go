package main

import (
	"errors"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/refute/refute/internal/i18n"
)

func usageError(cmd *cobra.Command, err error) error {
	return i18n.Errorf("%w\nUsage: %s\nHelp:  %s --help", err, cmd.UseLine(), cmd.CommandPath())
}

// missingArgument names the one at a place, by the command's line of usage.
func missingArgument(cmd *cobra.Command, place int) error {
	name := strings.Trim(strings.Fields(cmd.Use)[1+place], "(.")
	return usageError(cmd, i18n.Errorf("the argument %s is missing", name))
}

// flagError says an error of package pflag in words that can be translated.
func flagError(cmd *cobra.Command, err error) error {
	if unknown, is := errors.AsType[*pflag.NotExistError](err); is {
		err = i18n.Errorf("unknown flag: %s", spelling(unknown.GetSpecifiedName(), unknown.GetSpecifiedShortnames()))
	} else if bare, is := errors.AsType[*pflag.ValueRequiredError](err); is {
		err = i18n.Errorf("flag needs an argument: %s", spelling(bare.GetSpecifiedName(), bare.GetSpecifiedShortnames()))
	} else if garbled, is := errors.AsType[*pflag.InvalidSyntaxError](err); is {
		err = i18n.Errorf("bad flag syntax: %s", garbled.GetSpecifiedFlag())
	} else if invalid, is := errors.AsType[*pflag.InvalidValueError](err); is {
		flag := invalid.GetFlag()
		err = i18n.Errorf("invalid argument %q for %q flag (allowed: %v)", invalid.GetValue(), "--"+flag.Name, valuesOf(flag))
	}
	return usageError(cmd, err)
}

// spelling is a flag as the user typed it.
func spelling(name, shorthands string) string {
	if shorthands != "" {
		return "-" + name
	}
	return "--" + name
}

func valuesOf(flag *pflag.Flag) i18n.Message {
	switch flag.Value.Type() {
	case "bool":
		return i18n.M("true or false")
	case "duration":
		return i18n.M("a time such as 2s or 500ms")
	case "uint64":
		return i18n.M("an integer, 0 or more")
	}
	return i18n.M("an integer")
}

// Cobra's own errors have no types, so these two are known by their words.
var (
	unknownCommand = regexp.MustCompile(`(?s)^unknown command (".*") for (".*?")(?:\n\nDid you mean this\?\n(.*))?$`)
	exclusiveFlags = regexp.MustCompile(`^if any flags in the group \[.*\] are set none of the others can be; ` +
		`\[(.*)\] were all set$`)
)

// cobraError returns an error of cobra's in a form that can be translated, and any other as it is.
func cobraError(err error) error {
	if groups := exclusiveFlags.FindStringSubmatch(err.Error()); groups != nil {
		names := strings.Fields(groups[1])
		return i18n.Errorf("give only one of these: %s", "--"+strings.Join(names, ", --"))
	}
	groups := unknownCommand.FindStringSubmatch(err.Error())
	if groups == nil {
		return err
	}
	typed, parent, suggestions := groups[1], groups[2], groups[3]
	err = i18n.Errorf("unknown command %s for %s", typed, parent)
	if suggestions != "" {
		return i18n.Errorf("%w\n\nDid you mean this?\n%s", err, suggestions)
	}
	return err
}
