package input

import "github.com/refute/refute/internal/describe/syntax"

// Text returns the clean form of a whole input: single spaces, LF, a final newline.
func (t *Table) Text() string {
	var p printer
	p.table(t)
	return string(p.text)
}

type printer struct {
	text      []byte
	isMidLine bool
}

func (p *printer) table(t *Table) {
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

func (p *printer) item(row Row, item syntax.Item) {
	switch item := item.(type) {
	case *syntax.Field:
		for _, v := range item.Vars {
			p.startToken()
			p.text = row.Cell(v).Append(p.text)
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
