package app

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
)

// A series counts within one year. The counter of 〔2024〕12号 is the last number; that of 12/2024 stands before the year.
// A number without a year, such as № 12, is given again each year and by each body, so it makes no series.
var counted = []*regexp.Regexp{
	regexp.MustCompile(`^(.*?)(\d{1,6})(/(?:19|20)\d\d\b.*)$`),
	regexp.MustCompile(`^(.*(?:19|20)\d\d\D+)(\d{1,6})(\D*)$`),
}

// A source follows a series when it holds one in maxSpread of the numbers between
// its first and its last. With fewer it only quotes from another body's series.
const maxSpread = 3

// gaps returns the numbers that are missing from the series that a source follows.
func gaps(numbers []string) []Gap {
	series := map[string][]int{}
	for _, number := range numbers {
		for _, pattern := range counted {
			if parts := pattern.FindStringSubmatch(number); parts != nil {
				n, _ := strconv.Atoi(parts[2]) // six digits at most
				name := parts[1] + "#" + parts[3]
				series[name] = append(series[name], n)
				break
			}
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
