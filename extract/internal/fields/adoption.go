package fields

import (
	"slices"
	"strings"

	"github.com/actalib/acta/extract/internal/lexicon"
)

// adoption is the remark under a Chinese act's title that tells who passed,
// approved, promulgated and amended it, and when.
type adoption struct {
	// events are in the order of time. The entry into force is not among them.
	events []event
	// end is the line after the remark.
	end int
}

// event is one step of an adoption: a date, if it has one, and the words up to the next date.
type event struct{ day, words string }

var (
	adoptionCue = lexicon.Cue("adoption")
	decidingCue = lexicon.Cue("adoption.deciding")
	approvalCue = lexicon.Cue("adoption.approving")
	// takesEffect matches the words after the date of entry into force.
	takesEffect = lexicon.Pattern("effect")
	// actingBody finds the body at the start of an event's words, and bodyNoise what is not part of its name.
	actingBody = lexicon.Pattern("issuer.acting")
	bodyNoise  = lexicon.Pattern("issuer.noise")
)

// adoptionAt reads the remark that starts at a line.
func adoptionAt(lines []string, i int) (adoption, bool) {
	remark, end := remarkAt(lines, i)
	if remark == "" {
		return adoption{}, false
	}
	remark = strings.Trim(withoutSpaces(remark), "（）()")
	a := adoption{events: eventsIn(remark), end: end}
	isBareDate := len(a.events) == 1 && a.events[0].words == ""
	return a, a.lastDay() != "" && (isBareDate || adoptionCue(remark))
}

// remarkAt returns the text in the brackets that open at a line, or else a
// sentence with no full stop that opens with a date and ends in its adoption.
func remarkAt(lines []string, i int) (remark string, end int) {
	const maxLines, longest = 12, 6000
	if i >= len(lines) || len(lines[i]) > longest {
		return "", i
	}
	bracketed := lexicon.HasAnyPrefix(lines[i], "（", "(")
	opening := fullDates(lexicon.Head(lines[i], 40))
	if !bracketed && (len(opening) == 0 || opening[0].Start > 0 || dayOnLine(lines[i]) != "") {
		return "", i
	}
	for end = i + 1; end <= min(i+maxLines, len(lines)); end++ {
		remark += lines[end-1]
		if bracketed && countAny(remark, "）)") >= countAny(remark, "（(") {
			if !lexicon.HasAnySuffix(strings.TrimSuffix(remark, "。"), "）", ")") {
				break // the brackets only open a sentence
			}
			return remark, end
		}
		if !bracketed && (strings.ContainsAny(remark, "。，") || end > i+2) {
			break
		}
		if !bracketed && adoptionCue(lexicon.Tail(remark, 2*lexicon.HanBytes)) {
			return remark, end
		}
	}
	return "", i
}

// eventsIn cuts a remark at its dates, except those within the titles that it quotes.
func eventsIn(remark string) []event {
	var events []event
	day, from := "", 0
	add := func(end int) {
		words := remark[from:end]
		if (day != "" || words != "") && !takesEffect.MatchString(words) {
			events = append(events, event{day, words})
		}
	}
	depth, counted := 0, 0
	for _, date := range fullDates(remark) {
		before := remark[counted:date.Start]
		depth += strings.Count(before, "《") - strings.Count(before, "》")
		counted = date.Start
		if depth <= 0 {
			add(date.Start)
			day, from = date.ISO, date.End
		}
	}
	add(len(remark))
	return events
}

// lastDay returns the day on which this edition was settled.
func (a adoption) lastDay() (day string) {
	for _, e := range a.events {
		day = max(day, e.day)
	}
	return day
}

// issuer returns the body that first passed or amended the act. Failing that it
// is the one that approved it, and then the one that promulgated it.
func (a adoption) issuer() string {
	decides := func(e event) bool { return decidingCue(e.words) && !approvalCue(e.words) }
	approves := func(e event) bool { return approvalCue(e.words) }
	acts := func(event) bool { return true }
	for _, plays := range [...]func(event) bool{decides, approves, acts} {
		for _, e := range a.events {
			if body := e.body(); body != "" && plays(e) {
				return body
			}
		}
	}
	return ""
}

// body returns who acted, without its term, its session or the state's name.
func (e event) body() string {
	match := actingBody.FindStringSubmatch(e.words)
	if match == nil {
		return ""
	}
	body := bodyNoise.ReplaceAllString(match[1], "$1")
	if !isBody(body) {
		return ""
	}
	return body
}

// number returns that of the order that last promulgated the act.
func (a adoption) number() string {
	for _, e := range slices.Backward(a.events) {
		words, _, _ := strings.Cut(e.words, "《")
		if numbers := FindNumbers(words); len(numbers) > 0 {
			return numbers[0].In(words)
		}
	}
	return ""
}

// opensAdoption reports whether a line may be the first of an adoption.
func opensAdoption(line string) bool {
	initial := lexicon.Initial(line)
	if digit, _ := digitOf(initial); digit < 0 && lexicon.IsHan(initial) { // as most lines do, it opens with a word
		return false
	}
	dates := fullDates(line)
	if len(dates) == 0 {
		return false
	}
	return lexicon.HasAnyPrefix(line, "（", "(") || dates[0].Start == 0 && !titleEnd.MatchString(line)
}
