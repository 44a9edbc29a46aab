package app

import (
	"maps"
	"slices"
	"strconv"
)

// digitRuns returns where each run of digits in a text begins and ends.
func digitRuns(text string) (runs [][2]int) {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			continue
		}
		if len(runs) == 0 || runs[len(runs)-1][1] != i {
			runs = append(runs, [2]int{i, i})
		}
		runs[len(runs)-1][1]++
	}
	return runs
}

// counterOf returns the place of a number's counter, which counts within one year. That of 12/2024 stands before the
// year, and that of 〔2024〕12号 is last. A number without a year, such as № 12, is given again each year and by each body.
func counterOf(number string) (counter [2]int, found bool) {
	runs := digitRuns(number)
	isYear := func(run [2]int) bool {
		digits := number[run[0]:run[1]]
		return len(digits) == 4 && (digits[:2] == "19" || digits[:2] == "20")
	}
	for i := 1; i < len(runs); i++ {
		if isYear(runs[i]) && number[runs[i-1][1]:runs[i][0]] == "/" {
			return runs[i-1], true
		}
	}
	if last := len(runs) - 1; last > 0 && isYear(runs[last-1]) {
		return runs[last], true
	}
	return counter, false
}

const maxCounterDigits = 6

// A source follows a series when it holds one in maxSpread of the numbers between
// its first and its last. With fewer it only quotes from another body's series.
const maxSpread = 3

// gaps returns the numbers that are missing from the series that a source follows.
func gaps(numbers []string) []Gap {
	series := map[string][]int{}
	for _, number := range numbers {
		counter, found := counterOf(number)
		start, end := counter[0], counter[1]
		if found && end-start <= maxCounterDigits {
			n, _ := strconv.Atoi(number[start:end]) // they are digits
			name := number[:start] + "#" + number[end:]
			series[name] = append(series[name], n)
		}
	}
	found := []Gap{}
	for _, name := range slices.Sorted(maps.Keys(series)) {
		counters := slices.Compact(slices.Sorted(slices.Values(series[name])))
		span := counters[len(counters)-1] - counters[0] + 1
		// A number that is often repeated is that of several bodies.
		isShared := len(series[name]) >= 2*len(counters)
		if span > len(counters) && span <= maxSpread*len(counters) && !isShared {
			found = append(found, Gap{Series: name, Missing: missingAmong(counters)})
		}
	}
	return found
}

func missingAmong(counters []int) (missing []string) {
	for i := 1; i < len(counters); i++ {
		from, to := counters[i-1]+1, counters[i]-1
		switch {
		case from == to:
			missing = append(missing, strconv.Itoa(from))
		case from < to:
			missing = append(missing, strconv.Itoa(from)+"-"+strconv.Itoa(to))
		}
	}
	return missing
}
