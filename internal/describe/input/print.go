package input

import (
	"strings"

	"github.com/refute/refute/internal/describe/syntax"
	"github.com/refute/refute/internal/describe/value"
)

// Text returns the clean form of a whole input: single spaces, LF, a final newline.
func (t *Table) Text() string {
	var p printer
	p.table(t)
	return strings.Join(append(p.parts, string(p.text)), "")
}

// A printer sets aside each part that it has filled, since a large text is slow to grow.
type printer struct {
	parts     []string
	text      []byte
	isMidLine bool
}

func (p *printer) table(t *Table) {
	if arrayField(t.Repeat) != nil {
		for _, v := range t.Columns[0] {
			p.value(v)
		}
		return
	}
	for i := range t.Rows {
		row := Row{t, i}
		for _, item := range t.Body(i) {
			p.item(row, item)
		}
	}
	if t.Repeat.LastLine != "" {
		p.text = append(append(p.text, t.Repeat.LastLine...), '\n')
	}
}

func (p *printer) value(v value.Value) {
	const partBytes = 32 << 10
	if len(p.text) >= partBytes {
		p.parts = append(p.parts, string(p.text))
		p.text = p.text[:0]
	}
	p.startToken()
	p.text = v.Append(p.text)
}

func (p *printer) item(row Row, item syntax.Item) {
	switch item := item.(type) {
	case *syntax.Field:
		for _, v := range item.Vars {
			p.value(*row.Cell(v))
		}
	case syntax.Literal:
		p.startToken()
		p.text = append(p.text, item.Text...)
	case *syntax.Repeat:
		p.table(row.Inner(item))
	case syntax.EndOfLine:
		p.text = append(p.text, '\n')
		p.isMidLine = false
	}
}

func (p *printer) startToken() {
	if p.isMidLine {
		p.text = append(p.text, ' ')
	}
	p.isMidLine = true
}
