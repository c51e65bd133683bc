package input_test

import (
	"fmt"
	"testing"

	"github.com/refute/refute/internal/describe/input"
	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// rootRow returns the one row of a copy of a valid case's tree, and a context that is in it.
func rootRow(d *syntax.Description, text string) (input.Row, *input.Context) {
	row, context := input.Row{Table: read(d, text).Root().Clone()}, input.NewContext(d)
	context.Enter(row)
	return row, context
}

func TestWhatAnExpressionComesTo(t *testing.T) {
	const description = "a[4] in -9..9; s in [a-z]{1..9}; 2 lines: g[2] in 0..9"
	const text = "3 -1 4 -1\nbanana\n1 2\n3 4\n"
	for _, row := range []struct{ why, expression, want string }{
		{"an index counts from 1", "a[3]", "4"},
		{"an index is an expression", "a[a[1]+1]", "-1"},
		{"an index picks a character", "s[3]", "n"},
		{"the row comes before the column", "g[2][1]", "3"},
		{"the length of a list and of a text", "10*len(a)+len(s)", "46"},
		{"a sum of terms", "sum(abs(a)*2)", "18"},
		{"a sum of a grid", "sum(g)", "10"},
		{"a sum of one row", "sum(g[2])", "7"},
		{"the ends of a list", "max(a)-min(a)", "5"},
		{"the least of several", "min(7, a[1], a[3])", "3"},
		{"a count of one value", "count(a, -1)", "2"},
		{"a count of a range", "count(g, 2..4)", "3"},
		{"a count of a character", "count(s, n)", "2"},
	} {
		d := parse(t, description+"; k in 0..9 not "+row.expression)
		_, context := rootRow(d, text+"9\n")
		got, err := context.Eval(d.Fields[len(d.Fields)-1].Not[0])
		if err != nil || got.String() != row.want {
			t.Errorf("%s: %s is %v (%v), want %s", row.why, row.expression, got, err, row.want)
		}
	}
}

func TestSolveChangesANameSoThatACountComesOut(t *testing.T) {
	for _, row := range []struct {
		why, count string
		rows       int
		isSolved   bool
		want       string // the values of n and m afterwards
	}{
		{"one less", "n-1", 5, true, "6 2"},
		{"the last name goes first", "n*m", 6, true, "2 3"},
		{"an earlier name, if the last cannot do it", "n+2*m", 7, true, "3 2"},
		{"no value gives an odd count", "2*n", 15, false, "2 2"},
		{"a constant has no name", "4", 3, false, "2 2"},
	} {
		d := parse(t, "n m in 1..9; k in 0.."+row.count)
		root, context := rootRow(d, "2 2\n0\n")
		isSolved := context.Solve(d.Fields[1].Choices[0].High, row.rows)
		if got := root.Tuple(d.Fields[0]).String(); isSolved != row.isSolved || got != row.want {
			t.Errorf("%s: got %v and %s, want %v and %s", row.why, isSolved, got, row.isSolved, row.want)
		}
	}
}

func TestEditingACloneLeavesTheCaseAlone(t *testing.T) {
	d := parse(t, "3 lines: 1, a[2] in 1..9\n or \"pop\"")
	const text = "1 2 3\npop\n1 4 5\n"
	c := read(d, text)
	clone := c.Root().Clone()
	lines := input.Row{Table: clone}.Inner(d.Root.Inner[0])
	lines.Select([]int{1, 2, 0})
	lines.RowsOf(d.Fields[0])[0].SetTuple(d.Fields[0], input.Tuple{value.Int(9)})
	if got := input.Check(d, clone); got.Validate() != nil || got.String() != "pop\n1 9 5\n1 2 3\n" {
		t.Errorf("the clone is %q (%v)", got, got.Validate())
	}
	if got := c.Root().Text(); got != text {
		t.Errorf("the case has become %q", got)
	}
}

func TestCheckRefusesATreeThatIsReadBackAsAnother(t *testing.T) {
	d := parse(t, "a in [x]{0..1}, b in [x]{0..1}")
	root, _ := rootRow(d, "x x\n")
	root.SetTuple(d.Fields[0], input.Tuple{value.Text("")}) // the x of b is then read as that of a
	const want = "empty values or spaces make the text stand for another input"
	if got := fmt.Sprint(input.Check(d, root.Table).Validate()); got != want {
		t.Errorf("got %s", got)
	}
}

func TestWhichTuplesAreTheSame(t *testing.T) {
	pair := func(a, b int64) input.Tuple { return input.Tuple{value.Int(a), value.Int(b)} }
	for _, row := range []struct {
		why           string
		isSimple      bool
		added, target input.Tuple
		want          bool
	}{
		{"order matters in a point", false, pair(1, 2), pair(2, 1), false},
		{"but not in an edge of a simple graph", true, pair(1, 2), pair(2, 1), true},
		{"a negative value leaves the other alone", false, pair(1, -1), pair(2, -1), false},
		{"values above 32 bits do not wrap", false, pair(0, 1<<32), pair(0, 0), false},
		{"such values are found", false, pair(0, 1<<32), pair(0, 1<<32), true},
	} {
		set := input.NewTupleSet(&syntax.Field{Traits: syntax.Traits{Simple: row.isSimple}}, 0)
		set.Add(row.added)
		if got := set.Has(row.target); got != row.want {
			t.Errorf("%s: got %v", row.why, got)
		}
	}
}
