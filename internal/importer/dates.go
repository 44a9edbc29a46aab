package importer

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/fields"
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
func dateOrderOf(path string) dateOrder {
	allowed := eitherOrder
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return allowed // a pipe can be read only once
	}
	_ = read(path, func(row Row) bool { // the import itself reports the file's faults
		for _, name := range dateFields {
			orders, _ := ordersOf(*row.Document.Field(name))
			allowed &= orders
		}
		return allowed != 0
	})
	return allowed
}

// dayOf returns a date as YYYY-MM-DD. It asks for the file's order only when the date leaves it open.
func dayOf(date string, order func() dateOrder) (string, error) {
	if _, open := ordersOf(date); open && order() == monthFirst {
		for _, found := range (engine.Calendar{MonthFirst: true}).Find(date) {
			return found.ISO, nil
		}
	} else if open && order() != dayFirst {
		return "", fmt.Errorf("in %q either number may be the month, and the file's other dates do not settle it", date)
	}
	day, ok := fields.Date(date)
	if !ok && date != "" {
		return "", fmt.Errorf("%.40q is not a date", date)
	}
	return day, nil
}
