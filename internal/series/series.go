// Package series finds the numbers that are missing from a series of document numbers.
package series

import (
	"strconv"

	"github.com/RoaringBitmap/roaring/v2"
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

// Of returns a number's counter and its series, which is the number with # in the place of the counter.
func Of(number string) (name string, counter uint32, found bool) {
	place, found := counterOf(number)
	start, end := place[0], place[1]
	if !found || end-start > maxCounterDigits {
		return "", 0, false
	}
	n, _ := strconv.ParseUint(number[start:end], 10, 32) // they are a few digits
	return number[:start] + "#" + number[end:], uint32(n), true
}

// Series is what a source holds of one series.
type Series struct {
	Name string
	Held roaring.Bitmap
	// Repeats says how many more times than once a counter is held.
	Repeats map[uint32]int
}

// Add counts a counter n more times, or fewer when n is negative.
func (s *Series) Add(counter uint32, n int) {
	if s.Held.Contains(counter) {
		n += 1 + s.Repeats[counter]
	}
	s.Held.Remove(counter)
	delete(s.Repeats, counter)
	if n > 0 {
		s.Held.Add(counter)
	}
	if n > 1 {
		if s.Repeats == nil {
			s.Repeats = map[uint32]int{}
		}
		s.Repeats[counter] = n - 1
	}
}

// A source follows a series when it holds one in maxSpread of the numbers between
// its first and its last. With fewer it only quotes from another body's series.
const maxSpread = 3

// HasGaps reports whether the source follows the series, and lacks some of its numbers.
func (s *Series) HasGaps() bool {
	if s.Held.IsEmpty() {
		return false
	}
	held, repeats := int(s.Held.GetCardinality()), 0
	for _, n := range s.Repeats {
		repeats += n
	}
	span := int(s.Held.Maximum()-s.Held.Minimum()) + 1
	// A number that is often repeated is that of several bodies.
	isShared := repeats >= held
	return span > held && span <= maxSpread*held && !isShared
}

// Missing returns the counters that are lacking between the lowest and the highest, such as "7" and "9-12".
func (s *Series) Missing() (missing []string) {
	from := int(s.Held.Minimum())
	for counter := range roaring.Values(&s.Held) {
		switch to := int(counter) - 1; {
		case from == to:
			missing = append(missing, strconv.Itoa(from))
		case from < to:
			missing = append(missing, strconv.Itoa(from)+"-"+strconv.Itoa(to))
		}
		from = int(counter) + 1
	}
	return missing
}
