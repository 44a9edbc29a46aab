package importer

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/lang/tokens"
)

var dateFields = []string{"date", "issued"}

// dateOrder is a set of the orders in which a date such as 02/04/2024 can be read.
type dateOrder uint8

const (
	dayFirst dateOrder = 1 << iota
	monthFirst
	eitherOrder = dayFirst | monthFirst
)

var slashedDate = regexp.MustCompile(`^(\d\d?)[/-](\d\d?)[/-](?:\d\d){1,2}\b`)

// ordersOf returns the orders that a date allows, and whether they give different days.
func ordersOf(date string) (orders dateOrder, open bool) {
	parts := slashedDate.FindStringSubmatch(strings.TrimSpace(date))
	if parts == nil {
		return eitherOrder, false
	}
	first, _ := strconv.Atoi(parts[1]) // both are digits
	second, _ := strconv.Atoi(parts[2])
	switch {
	case first > 12 && second <= 12:
		return dayFirst, false
	case second > 12 && first <= 12:
		return monthFirst, false
	}
	return eitherOrder, first != second && first <= 12
}

// dateOrderOf reads a file once more, for the orders that all of its dates allow.
func dateOrderOf(in input, format rowFormat) dateOrder {
	allowed := eitherOrder
	if in.isPipe {
		return allowed
	}
	content, closer, err := in.content()
	if err != nil {
		return allowed
	}
	defer closer.Close()
	_ = format(content, func(row Row) bool { // the import itself reports the file's faults
		for _, name := range dateFields {
			date := *row.Document.Field(name)
			if !startsWithYear(date, isChinese(&row.Document)) {
				orders, _ := ordersOf(date)
				allowed &= orders
			}
		}
		return allowed != 0
	})
	return allowed
}

func isChinese(d *document.Document) bool {
	return strings.ContainsFunc(cmp.Or(d.Title, d.Text), tokens.IsHan)
}

var threeShortNumbers = regexp.MustCompile(`^\d\d[/.-]\d\d?[/.-]\d\d?\b`)

// startsWithYear reports whether a date such as 24-03-05 does. In Chinese the year always comes first.
func startsWithYear(date string, chinese bool) bool {
	return chinese && threeShortNumbers.MatchString(strings.TrimSpace(date))
}

// dayOf returns a date as YYYY-MM-DD. It asks for the file's order only when the date leaves it open.
func dayOf(date string, chinese bool, order func() dateOrder) (string, error) {
	_, isOpen := ordersOf(date)
	var calendar engine.Calendar
	switch {
	case date == "":
		return "", nil
	case startsWithYear(date, chinese):
		calendar.YearFirst = true
	case isOpen && order() == monthFirst:
		calendar.MonthFirst = true
	case isOpen && order() != dayFirst:
		return "", fmt.Errorf("in %q either number may be the month, and the file's other dates do not settle it", date)
	}
	if calendar.YearFirst || calendar.MonthFirst {
		for _, found := range calendar.Find(date) {
			return found.ISO, nil
		}
	}
	day, ok := fields.Date(date)
	if !ok {
		return "", fmt.Errorf("%.40q is not a date", date)
	}
	return day, nil
}
