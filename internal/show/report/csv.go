package report

import (
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/refute/refute/internal/i18n"
	"github.com/refute/refute/internal/submission"
	"github.com/refute/refute/internal/term"
)

// CheckCSVTarget refuses a path at which a sheet would replace something else. An empty path passes.
func CheckCSVTarget(path string) error {
	if HoldsSomethingElse(path, ".csv") {
		return i18n.Errorf("%s exists and is not a CSV file (give --csv a name that ends in .csv)", path)
	}
	return nil
}

// csvHeadings are in the order of [Writer.cellsOf].
var csvHeadings = []string{
	"submission", "verdict", "passed", "total", "faults", "time_ms", "memory_mb",
	"counterexample", "notes", "error", "group",
}

// CSV is the table of a class as Excel opens it: with a byte order mark, by which it knows
// UTF-8, and with CRLF. The headings are JSON's names.
func (w *Writer) CSV(reports []*submission.Report) string {
	var text strings.Builder
	text.WriteString("\ufeff")
	sheet := csv.NewWriter(&text)
	sheet.UseCRLF = true
	rows := [][]string{csvHeadings}
	for _, r := range reports {
		rows = append(rows, w.cellsOf(r))
	}
	_ = sheet.WriteAll(rows) // a builder takes anything
	return text.String()
}

func (w *Writer) cellsOf(r *submission.Report) []string {
	var passed, total, milliseconds, memory, counterexample, failure, group string
	if r.Score != nil {
		passed, total = strconv.Itoa(r.Score.Passed), strconv.Itoa(r.Score.Total)
	}
	if hasRun(r) {
		milliseconds, memory = fmt.Sprint(r.CPU.Milliseconds()), fmt.Sprint(megabytes(r.MemoryKB))
	}
	if c := r.Counterexample; c != nil {
		counterexample = pathOrInput(c)
	}
	if r.Err != nil {
		failure = w.SayError(r.Err)
	}
	if r.Group > 0 {
		group = strconv.Itoa(r.Group)
	}
	var notes []string
	for _, note := range r.Notes {
		notes = append(notes, w.Say(note))
	}
	return []string{
		asText(r.Name), string(r.Verdict), passed, total, FaultIDs(r), milliseconds, memory,
		asText(counterexample), asText(strings.Join(notes, " ")), asText(failure), group,
	}
}

// asText keeps a spreadsheet from taking a cell for a formula.
func asText(cell string) string {
	const formulaStarts = "=+-@＝＋－＠"
	cell = term.Line(cell)
	first, _ := utf8.DecodeRuneInString(strings.TrimSpace(cell))
	if strings.ContainsRune(formulaStarts, first) {
		return "'" + cell
	}
	return cell
}
