package syntax

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/refute/refute/internal/i18n"
)

// output parses how outputs are compared.
func (p *parser) output() {
	output := &p.description.Output
	switch {
	case p.acceptWord("nocase"):
		output.NoCase = true
	case p.acceptWord("any"):
		output.Any = true
	case p.acceptWord("float"):
		if !p.seesDigit() {
			p.unexpected(i18n.M("the error that is allowed, as in: output float 1e-6"))
		}
		output.IsFloat = true
		output.Tolerance, _ = strconv.ParseFloat(p.count().Value.String(), 64) // at worst it is infinite
	default:
		p.unexpected(i18n.M("float 1e-6, nocase or any"))
	}
}

var (
	timeAndUnit   = regexp.MustCompile(`^(\d+(?:\.\d+)?) *(ms|s)\b`)
	memoryAndUnit = regexp.MustCompile(`(?i)^(\d{1,6}) *([MG])i?B\b`)
)

const maxMemoryMB = 1 << 16

// limits parses a time and perhaps a memory.
func (p *parser) limits() {
	p.description.TimeLimit = p.timeLimit()
	if !p.atEndOfItem() {
		p.description.MemoryMB = p.memoryLimitMB()
	}
}

func (p *parser) timeLimit() time.Duration {
	place := p.place()
	parts := timeAndUnit.FindStringSubmatch(p.rest())
	if parts == nil {
		p.unexpected(i18n.M("a time and perhaps a memory, as in: limits 1s 256MB"))
	}
	written, number, unit := parts[0], parts[1], parts[2]
	p.at += len(written)
	limit, err := time.ParseDuration(number + unit)
	if err != nil || limit < time.Millisecond || limit > time.Hour {
		p.fail(place, i18n.M("the time limit is %s (allowed: 1ms to 3600s)", written))
	}
	return limit
}

func (p *parser) memoryLimitMB() int {
	place := p.place()
	parts := memoryAndUnit.FindStringSubmatch(p.rest())
	if parts == nil {
		p.unexpected(i18n.M("a memory, such as 256MB"))
	}
	written, number, unit := parts[0], parts[1], parts[2]
	p.at += len(written)
	megabytes, _ := strconv.Atoi(number) // six digits fit
	if strings.EqualFold(unit, "G") {
		megabytes <<= 10
	}
	if megabytes < 1 || megabytes > maxMemoryMB {
		p.fail(place, i18n.M("the memory limit is %s (allowed: 1MB to 64GB)", written))
	}
	return megabytes
}
