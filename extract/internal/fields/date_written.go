package fields

// readWritten matches a written date at t[i].
func (c Calendar) readWritten(t tokens, i int) match {
	if !t[i].isNumber() {
		return readMonthDayYear(t, i)
	}
	if continuesFigure(t, i) {
		return match{}
	}
	switch {
	case t.at(i+1).unit() != "":
		return readWithUnits(t, i)
	case startsThreeFigures(t, i):
		return c.readFigures(t, i)
	case t[i].isYear():
		return readYearMonthDay(t, i)
	case t[i].isDay():
		return readDayMonthYear(t, i)
	}
	return match{}
}

// startsThreeFigures reports whether a number is joined to two more by one sign.
func startsThreeFigures(t tokens, i int) bool {
	sign := t.at(i + 1)
	return sign.isDateSign() && t.at(i+2).isDay() && t.at(i+3).text == sign.text && t.at(i+4).isNumber()
}

// continuesFigure reports whether a number stands inside a version, a price or a time.
func continuesFigure(t tokens, i int) bool {
	figure, sign := t.at(i-2), t.at(i-1)
	if sign.text != "." && sign.text != ":" {
		return false
	}
	return figure.isNumber() && figure.touches(sign) && sign.touches(t[i])
}

// readWithUnits matches 2026年3月5日 and 3月5日.
func readWithUnits(t tokens, i int) match {
	year := 0
	if t[i].isYear() && t.at(i+1).unit() == "year" {
		year = t[i].value
		i += 2
	}
	month, day := t.at(i), t.at(i+2)
	if !month.isDay() || t.at(i+1).unit() != "month" || !day.isDay() {
		return match{}
	}
	m := match{year: year, month: month.value, day: day.value, end: i + 3}
	if t.at(m.end).unit() == "day" {
		m.end++
	} else if year == 0 {
		return match{}
	}
	return m
}

// readFigures orders three numbers that are joined by one sign.
func (c Calendar) readFigures(t tokens, i int) match {
	first, sign, second, third := t[i], t[i+1].text, t[i+2], t[i+4]
	end := i + 5
	hourFollows := third.digits == 4 && t.at(end).text == ":" // with no space, as in 2026-03-0510:30
	mayOpenWithYear := c.YearFirst && first.digits == 2 && second.value <= 12
	var year int
	switch {
	case first.isYear() && third.isDay():
		return match{first.value, second.value, third.value, end}
	case first.isYear() && hourFollows:
		return match{first.value, second.value, third.value / 100, end}
	case mayOpenWithYear && third.isDay() && hasShortYear(t, i):
		return match{fullYear(first.value), second.value, third.value, end}
	case !first.isDay():
		return match{}
	case third.isYear():
		year = third.value
	case hasShortYear(t, i):
		year = fullYear(third.value)
	default:
		return match{}
	}
	monthFirst := c.MonthFirst && sign != "." && first.value <= 12
	if monthFirst || second.value > 12 {
		return match{year, first.value, second.value, end}
	}
	return match{year, second.value, first.value, end}
}

// hasShortYear tells 5/3/26 and 05.03.26 from a version, a section's number or a telephone's.
func hasShortYear(t tokens, i int) bool {
	sign := t[i+1].text
	padded := t[i].digits == 2 && t[i+2].digits == 2
	goesOn := t.at(i+5).text == sign && t.at(i+6).isNumber()
	return t[i+4].digits == 2 && (sign == "/" || padded) && !goesOn
}

// fullYear puts a year of two digits in its century.
func fullYear(short int) int {
	const pivot = 60
	if short > pivot {
		return 1900 + short
	}
	return 2000 + short
}

// readYearMonthDay matches "2026 March 5".
func readYearMonthDay(t tokens, i int) match {
	monthAt := t.skipFillers(i + 1)
	month := t.at(monthAt).month()
	if month == 0 {
		return match{}
	}
	dayAt := t.skipFillers(monthAt + 1)
	isHour := t.at(dayAt+1).text == ":"
	hasOwnYear := t.at(t.skipFillers(dayAt + 1)).isYear()
	if !t.at(dayAt).isDay() || isHour || hasOwnYear {
		return match{}
	}
	return match{t[i].value, month, t[dayAt].value, dayAt + 1}
}

// readDayMonthYear matches "5 de marzo de 2026", with or without the year.
func readDayMonthYear(t tokens, i int) match {
	monthAt := t.skipFillers(i + 1)
	month := t.at(monthAt).month()
	if month == 0 {
		return match{}
	}
	year, end := readYear(t, monthAt+1)
	return match{year, month, t[i].value, end}
}

// readMonthDayYear matches "March 5, 2026", with or without the year.
func readMonthDayYear(t tokens, i int) match {
	dayAt := i + 1
	switch t.at(dayAt).text {
	case ".", "-", "/":
		dayAt++
	}
	isHour := t.at(dayAt+1).text == ":" && t.at(dayAt+2).digits == 2
	if !t.at(dayAt).isDay() || isHour {
		return match{}
	}
	month := t[i].month()
	if month == 0 {
		return match{}
	}
	hasOwnMonth := t.at(t.skipFillers(dayAt+1)).month() > 0
	if hasOwnMonth {
		return match{}
	}
	year, end := readYear(t, dayAt+1)
	return match{year, month, t[dayAt].value, end}
}

// readYear reads the year that may follow a day and a month at t[i].
func readYear(t tokens, i int) (year, end int) {
	j := t.skipFillers(i)
	next := t.at(j)
	isApostrophe := next.text == "'" || next.text == "’"
	followsHyphen := j == i+1 && t[i].text == "-" && t[i].touches(next)
	switch {
	case next.isYear():
		return next.value, j + 1
	case isApostrophe && t.at(j+1).digits == 2:
		return 2000 + t[j+1].value, j + 2
	case followsHyphen && next.digits == 2:
		return 2000 + next.value, j + 1
	case next.isNumber() && t.at(j+1).text == ":": // "Nov 19 10:00:00 UTC 2019"
		for k := j + 3; k < min(j+7, len(t)); k++ {
			if t[k].isYear() {
				return t[k].value, k + 1
			}
		}
	}
	return 0, i
}
