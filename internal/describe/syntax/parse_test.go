package syntax_test

import (
	"strings"
	"testing"
	"time"

	"github.com/refute/refute/internal/describe/syntax"
)

func parse(t *testing.T, description string) *syntax.Description {
	t.Helper()
	d, err := syntax.Parse("x", description)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

var kindNames = map[syntax.RepeatKind]string{
	syntax.Times: "times", syntax.Until: "until", syntax.Lines: "lines", syntax.Group: "of", syntax.Array: "array",
}

// outlineOf writes the items of a repeat. A $ ends a line of the input, and a | parts two bodies.
func outlineOf(r *syntax.Repeat) string {
	var words []string
	for i, body := range r.Bodies {
		if i > 0 {
			words = append(words, "|")
		}
		for _, item := range body {
			switch item := item.(type) {
			case *syntax.Field:
				for _, v := range item.Vars {
					words = append(words, v.Name)
				}
			case *syntax.Repeat:
				words = append(words, kindNames[item.Kind]+"("+outlineOf(item)+")")
			case *syntax.Condition:
				words = append(words, "{"+item.Text+"}")
			case syntax.Literal:
				words = append(words, "'"+item.Text+"'")
			case syntax.EndOfLine:
				words = append(words, "$")
			}
		}
	}
	return strings.Join(words, " ")
}

func TestTheTreeOfADescription(t *testing.T) {
	for _, row := range []struct{ why, description, want string }{
		{"a comma stays on the line", "n m in 1..9, k in 1..n", "n m k $"},
		{"a semicolon ends the line", "n in 1..9; a[n] in 0..1", "n $ array(a) $"},
		{"CRLF and comments", "// first\r\nn in 1..9 // a size\r\n\r\nblank", "n $ $"},
		{"lines takes one row", "2 lines: x in 1..9; y in 1..9", "lines(x $) y $"},
		{"times takes the rest of the line", "2 times: x in 1..9; y in 1..9", "times(x $ y $)"},
		{"a block ends with its indent", "2 times:\n\tx in 1..9\n    y in 1..9\nz in 1..9", "times(x $ y $) z $"},
		{"two forms of a row", "2 lines: 1, x in 1..9\n or \"pop  all\"", "lines('1' x $ | 'pop all' $)"},
		{"a group", "k in 1..9, k of (x in 1..9, c in [LR])", "k of(x c) $"},
		{"rows to the end", "until EOF: x in 1..9", "until(x $)"},
		{"and parts conditions, or does not", "x in 1..9 where x < 3 or x > 5 and x != 1", "x $ {x < 3 or x > 5} {x != 1}"},
		{"a total leaves its repeat", "2 times: n in 1..9; where n > 1, sum(n) < 9", "times(n $ {n > 1}) {sum(n) < 9}"},
		{"a count of characters stays", "2 times: s in [ab]{3} where count(s, a) = 1", "times(s $ {count(s, a) = 1})"},
	} {
		if got := outlineOf(parse(t, row.description).Root); got != row.want {
			t.Errorf("%s: got %s, want %s", row.why, got, row.want)
		}
	}
}

func TestConstantsAreExact(t *testing.T) {
	for _, row := range []struct{ why, expression, want string }{
		{"a product goes before a sum", "1+2*3", "7"},
		{"a difference goes from the left", "9-3-2", "4"},
		{"a power goes from the right", "2^3^2", "512"},
		{"a power goes before a minus", "-2^2", "-4"},
		{"a quotient is rounded down", "-7/2", "-4"},
		{"a remainder goes with that quotient", "-7%2", "1"},
		{"a point with an exponent", "2.5e3", "2500"},
		{"no float is involved", "1e20+1", "100000000000000000001"},
	} {
		high := parse(t, "x in -9.."+row.expression).Fields[0].Choices[0].High
		if high.Op != syntax.Constant || high.Value.String() != row.want {
			t.Errorf("%s: %s is %v, want %s", row.why, row.expression, high.Value, row.want)
		}
	}
}

func TestWhichNamesAreSizes(t *testing.T) {
	for _, row := range []struct{ why, description, want string }{
		{"a count", "n k in 1..9; a[n] in 1..9", "n"},
		{"the length of a text", "n in 1..9; s in [ab]{n}", "n"},
		{"the bound of a size", "limit in 1..9, n in 1..limit; a[n] in 1..9", "limit n"},
		{"the bound of a value is none", "k in 1..9; a[3] in 1..k", ""},
		{"the vertices of a graph", "n in 3..9; 2 lines: u v in 1..n simple", "n"},
		{"a text is none", "s in [ab]{1..9}; t in [ab]{len(s)}", ""},
	} {
		var sizes []string
		for _, v := range parse(t, row.description).Root.Vars {
			if v.IsSize {
				sizes = append(sizes, v.Name)
			}
		}
		if got := strings.Join(sizes, " "); got != row.want {
			t.Errorf("%s: got %q, want %q", row.why, got, row.want)
		}
	}
}

func TestTheCharactersOfAField(t *testing.T) {
	for _, row := range []struct{ why, pattern, want string }{
		{"they keep their order", "[.#a-c]", ".#abc"},
		{"one that comes twice counts once", "[aba]", "ab"},
		{"a minus at the end is itself", "[a-]", "a-"},
		{"an escaped bracket", `[\]\\]`, `]\`},
		{"beyond ASCII", "[α-γ]", "αβγ"},
		{"a number brings the digits", `"#"<1..3>`, "#0123456789"},
	} {
		if got := string(parse(t, "s in "+row.pattern).Fields[0].Chars()); got != row.want {
			t.Errorf("%s: got %q, want %q", row.why, got, row.want)
		}
	}
}

func TestSettings(t *testing.T) {
	for _, row := range []struct {
		why, line string
		time      time.Duration
		memoryMB  int
		output    syntax.Output
	}{
		{"the defaults", "", 2 * time.Second, 512, syntax.Output{}},
		{"a time alone", "limits 0.5s", 500 * time.Millisecond, 512, syntax.Output{}},
		{"other units", "limits 250 ms 2GiB", 250 * time.Millisecond, 2048, syntax.Output{}},
		{"a tolerance", "output float 1e-6", 2 * time.Second, 512, syntax.Output{IsFloat: true, Tolerance: 1e-6}},
		{"outputs add up", "output nocase; output any", 2 * time.Second, 512, syntax.Output{NoCase: true, Any: true}},
	} {
		d := parse(t, "n in 1..9; "+row.line)
		if d.TimeLimit != row.time || d.MemoryMB != row.memoryMB || d.Output != row.output {
			t.Errorf("%s: got %v, %d MB and %+v", row.why, d.TimeLimit, d.MemoryMB, d.Output)
		}
	}
}
