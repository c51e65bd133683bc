package edit

import "strings"

// A Dialect is what must be known of a language to edit its sources. In its templates, @ stands
// for the code that is edited, and # for a second operand.
type Dialect struct {
	// skipped and literal are the patterns of a comment, and of a string or a character.
	skipped, literal string
	// operators are those of several characters that commonOperators lacks.
	operators string
	keywords  string
	// numberTypes and otherTypes are the built-in types of a language that writes a type before a name.
	numberTypes, otherTypes string

	isIndented        bool // a block is a run of indented lines
	lineEndsStatement bool
	and, or, not      string

	// wrappers go round a number, and listWrappers round a sequence.
	wrappers, listWrappers []string
	// bounds join two numbers.
	bounds []string
	// casts make a calculation wider. wideSuffix does that to a literal.
	casts      []string
	wideSuffix string
	// widerTypes are pairs of a narrow type and a wide one.
	widerTypes [][2]string
	// infinities are large literals, the narrow ones first.
	infinities []string
	// jumps and listStatements are statements that may have been forgotten.
	jumps, listStatements []string
	// sameText compares two strings, in a language where == does not.
	sameText string
}

const (
	slashComments = `//[^\n]*|/\*(?s:.*?)\*/`
	// otherDirectives are all but #define, whose body is code.
	otherDirectives = `#[ \t]*(?:include|import|pragma|if|el|endif|undef|line|error|region|endregion)(?:\\\r?\n|[^\n])*`

	doubleQuoted = `"(?:\\(?s:.)|[^"\\\n])*"`
	singleQuoted = `'(?:\\(?s:.)|[^'\\\n])*'`
	oneCharacter = `'(?:\\[^'\n]*|\\'|[^'\\\n])'`
	tripleQuoted = `"""(?s:.*?)"""`
	backQuoted   = "`[^`]*`"

	commonKeywords  = "if else for while break continue return "
	keywordsOfBrace = commonKeywords + "do switch case default goto try catch finally throw new class struct enum union " +
		"const static public private protected "
)

var plainC = Dialect{
	skipped: slashComments + "|" + otherDirectives, literal: doubleQuoted + "|" + singleQuoted,
	operators:   "-> ::",
	keywords:    keywordsOfBrace + "typedef extern inline register volatile",
	numberTypes: "int long short unsigned signed float double size_t int32_t int64_t uint32_t uint64_t __int64 __int128",
	otherTypes:  "char bool void",
	and:         "&&", or: "||", not: "!",
	wrappers: []string{"abs(@)", "llabs(@)"},
	casts:    []string{"(long long)@", "(double)@"}, wideSuffix: "LL",
	widerTypes: [][2]string{{"int", "long long"}, {"long", "long long"}, {"short", "int"}, {"char", "int"}, {"float", "double"}},
	infinities: []string{"2000000000", "1000000000000000000LL", "4000000000000000000LL"},
	jumps:      []string{"break;", "continue;", "return 0;", "return;"},
}

var cpp = plainC.with(func(d *Dialect) {
	d.literal = `R"\((?s:.*?)\)"|` + d.literal
	d.keywords += " using namespace template typename constexpr operator delete friend"
	d.otherTypes += " auto"
	d.wrappers = []string{"abs(@)", "max(0, @)", "max(0LL, @)"}
	d.bounds = []string{"min(@, #)", "max(@, #)"}
	d.listStatements = []string{"sort(@.begin(), @.end());", "@.clear();"}
})

var java = Dialect{
	skipped: slashComments + `|@\w+`, literal: tripleQuoted + "|" + doubleQuoted + "|" + singleQuoted,
	operators:   "-> :: >>>",
	keywords:    keywordsOfBrace + "import package final abstract interface record extends implements throws instanceof assert",
	numberTypes: "int long short byte float double Integer Long Double",
	otherTypes:  "char boolean void var",
	and:         "&&", or: "||", not: "!",
	wrappers: []string{"Math.abs(@)", "Math.max(0, @)"},
	bounds:   []string{"Math.min(@, #)", "Math.max(@, #)"},
	casts:    []string{"(long) @", "(double) @"}, wideSuffix: "L",
	widerTypes: [][2]string{{"int", "long"}, {"Integer", "Long"}, {"nextInt", "nextLong"}, {"parseInt", "parseLong"}, {"float", "double"}},
	infinities: []string{"2000000000", "1000000000000000000L", "4000000000000000000L"},
	jumps:      []string{"break;", "continue;", "return;"},

	listStatements: []string{"java.util.Arrays.sort(@);", "java.util.Collections.sort(@);", "@.clear();"},
	sameText:       "@.equals(#)",
}

var csharp = java.with(func(d *Dialect) {
	d.skipped, d.operators = slashComments+"|"+otherDirectives, "=> ??"
	d.keywords = keywordsOfBrace + "using namespace foreach in out ref readonly"
	d.otherTypes += " bool string"
	d.wrappers, d.bounds = []string{"Math.Abs(@)", "Math.Max(0, @)"}, []string{"Math.Min(@, #)", "Math.Max(@, #)"}
	d.widerTypes = [][2]string{{"int", "long"}, {"float", "double"}}
	d.listStatements, d.sameText = []string{"Array.Sort(@);", "@.Sort();"}, ""
})

var python = Dialect{
	skipped: `#[^\n]*`, literal: `(?i:[rbuf]{0,2})(?:` + tripleQuoted + `|'''(?s:.*?)'''|` + doubleQuoted + "|" + singleQuoted + ")",
	operators: "** // **= //= -> :=",
	keywords: commonKeywords + "elif and or not in is def class lambda import from as with try except finally raise " +
		"pass global nonlocal del assert yield",
	isIndented: true, lineEndsStatement: true,
	and: "and", or: "or", not: "not ",
	wrappers:     []string{"abs(@)", "max(0, @)", "int(@)"},
	listWrappers: []string{"sorted(@)", "set(@)", "reversed(@)", "@[1:]", "@[:-1]"},
	bounds:       []string{"min(@, #)", "max(@, #)"},
	infinities:   []string{"10**18", "10**30"},
	jumps:        []string{"break", "continue", "exit()", "return"},

	listStatements: []string{"@.sort()", "@.reverse()", "@.clear()"},
}

var javaScript = Dialect{
	skipped: slashComments, literal: doubleQuoted + "|" + singleQuoted + "|" + backQuoted,
	operators: "=== !== => ** >>> ?? ...", keywords: keywordsOfBrace + "let var function of in import typeof",
	lineEndsStatement: true,
	and:               "&&", or: "||", not: "!",
	wrappers:   []string{"Math.abs(@)", "Math.max(0, @)", "Math.floor(@)", "Number(@)"},
	bounds:     []string{"Math.min(@, #)", "Math.max(@, #)"},
	infinities: []string{"Infinity"},
	jumps:      []string{"break;", "continue;", "return;"},

	listStatements: []string{"@.sort((a, b) => a - b);"},
}

var golang = Dialect{
	skipped: slashComments, literal: doubleQuoted + "|" + singleQuoted + "|" + backQuoted,
	operators: ":= &^ <- ...", keywords: commonKeywords + "package import func var const type struct map range switch case default defer",
	lineEndsStatement: true,
	and:               "&&", or: "||", not: "!",
	wrappers: []string{"max(0, @)"}, bounds: []string{"min(@, #)", "max(@, #)"},
	widerTypes: [][2]string{{"int32", "int64"}, {"float32", "float64"}},
	infinities: []string{"1000000000000000000"},
	jumps:      []string{"break", "continue", "return"},
}

var kotlin = Dialect{
	skipped: slashComments, literal: tripleQuoted + "|" + doubleQuoted + "|" + singleQuoted,
	operators: "-> .. ..< ?: ?. !! ::", keywords: keywordsOfBrace + "fun val var in when until downTo step import package object",
	lineEndsStatement: true,
	and:               "&&", or: "||", not: "!",
	wrappers: []string{"Math.abs(@)", "maxOf(0, @)"}, bounds: []string{"minOf(@, #)", "maxOf(@, #)"},
	casts: []string{"@.toLong()"}, wideSuffix: "L",
	widerTypes: [][2]string{{"Int", "Long"}, {"toInt", "toLong"}, {"IntArray", "LongArray"}},
	infinities: []string{"2000000000", "1000000000000000000L"},
	jumps:      []string{"break", "continue", "return"},
}

var rust = Dialect{
	skipped: slashComments + `|#!?\[[^\n]*\]`, literal: doubleQuoted + "|" + oneCharacter,
	operators: "-> => :: .. ..=", keywords: commonKeywords + "fn let mut in loop match use struct impl enum const static pub as",
	and: "&&", or: "||", not: "!",
	wrappers: []string{"(@).abs()", "(@).max(0)"}, bounds: []string{"(@).min(#)", "(@).max(#)"},
	widerTypes: [][2]string{{"i32", "i64"}, {"u32", "u64"}, {"f32", "f64"}},
	infinities: []string{"1000000000000000000"},
	jumps:      []string{"break;", "continue;", "return;"},

	listStatements: []string{"@.sort();"},
}

var dialects = map[string]*Dialect{
	"c": &plainC, "cpp": &cpp, "java": &java, "csharp": &csharp, "python": &python, "pypy": &python,
	"javascript": &javaScript, "go": &golang, "kotlin": &kotlin, "rust": &rust,
}

// DialectOf returns the dialect of a language's id, or nil.
func DialectOf(languageID string) *Dialect { return dialects[languageID] }

// with returns a changed copy.
func (d Dialect) with(change func(*Dialect)) Dialect {
	change(&d)
	return d
}

// declaresTypes reports whether each variable is declared with a type before its name.
func (d *Dialect) declaresTypes() bool { return d.numberTypes != "" }

// fill puts operands in the places of a template.
func fill(template, first, second string) string {
	return strings.NewReplacer("@", first, "#", second).Replace(template)
}

// A wordSet is a few words, for looking up.
type wordSet map[string]bool

func words(list string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}
