package fields

import (
	"strings"
	"time"

	"github.com/actalib/acta/extract/internal/lexicon"
)

const oneDay = 24 * time.Hour

var (
	dayWords    = lexicon.Table("days")
	agoWords    = lexicon.Table("ago")
	timeUnits   = lexicon.Table("unit")
	unitLengths = map[string]time.Duration{"minute": time.Minute, "hour": time.Hour, "day": oneDay, "week": 7 * oneDay}
)

// readRelative matches "yesterday", "3 days ago" or "hace 3 días" at t[i].
func (c Calendar) readRelative(s string, t tokens, i int) match {
	var age time.Duration
	var end int
	if t[i].isNumber() {
		age, end = readAgo(s, t, i)
	} else {
		age, end = readDayWord(s, t, i)
	}
	if end == 0 {
		return match{}
	}
	year, month, day := c.Now.Add(-age).Date()
	return match{year, int(month), day, end}
}

// readDayWord matches "yesterday" alone or beside a time: in a sentence it is no dateline.
func readDayWord(s string, t tokens, i int) (age time.Duration, end int) {
	const longestDateline = 14 // tokens
	if len(t) > longestDateline {
		return 0, 0
	}
	days, end := lookUp(dayWords(), s, t, i)
	if days == "" {
		return 0, 0
	}
	alone := end-i == len(t)
	if !alone && !strings.Contains(s, ":") {
		return 0, 0
	}
	return time.Duration(days[0]-'0') * oneDay, end
}

// readAgo matches a number and a unit of time, with "ago" before or after them.
func readAgo(s string, t tokens, i int) (age time.Duration, end int) {
	unit, afterUnit := lookUp(timeUnits(), s, t, i+1)
	if unit == "" || t[i].digits > 3 {
		return 0, 0
	}
	age = time.Duration(t[i].value) * unitLengths[unit]
	if ago, afterAgo := lookUp(agoWords(), s, t, afterUnit); ago != "" {
		return age, afterAgo
	}
	if ago, _ := lookUp(agoWords(), s, t, max(i-1, 0)); ago != "" {
		return age, afterUnit
	}
	return 0, 0
}

// lookUp returns the meaning of the word at t[i], which may be two Han characters, and where it ends.
func lookUp(table map[string]string, s string, t tokens, i int) (meaning string, end int) {
	if i+1 < len(t) && len(t[i].text) == lexicon.HanBytes {
		meaning = table[s[t[i].Start:t[i+1].End]]
		if meaning != "" {
			return meaning, i + 2
		}
	}
	return lexicon.Look(table, t.at(i).text), i + 1
}
