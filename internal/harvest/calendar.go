package harvest

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/weburl"
)

// This file tells a calendar that makes up a text for every day from an archive of daily bulletins.
// Nobody has published anything decades ahead, so it asks for two such days, once in a run.

// A day is far when it is farYears ahead. farSteps of a calendar's own link lead there, even if each is one day.
const farYears, farSteps = 10, 20_000

// madeUpWords stands for what any page of such a calendar says.
var madeUpWords = ident.KeyOf("made up")

var (
	yearInText   = pattern.New(`(?:^|\D)([12]\d{3})(?:\D|$)`)
	signedNumber = pattern.New(`(?:=-)?\d+`)
)

// isMadeUp reports whether a page is named after its day or month, and its site has a page with words of its own for any.
func (v *visit) isMadeUp(ctx context.Context, p *page) bool {
	task := &v.task
	isNamed := hasTitle(task.Row) || hasTitle(document.Item{Title: task.Path.Text})
	isStep := task.Path.Text != "" || task.Path.Variant // a link led to it, as from the day before
	if p.Page() == nil || isNamed || !isStep || len(p.Attachments) > 0 {
		return false
	}
	year := yearOf(p.Title)
	if year == 0 {
		return false
	}
	far := farAddresses(task.Key, stepsOf(p.Page(), task.Key), year)
	if len(far) == 0 {
		return false
	}
	key := wordingKey{v.run.ID, ident.KeyOf(weburl.Shape(task.Key))}
	filler := onceInRun(v.calendars, key, func() int { return v.fillerSize(ctx, far) })
	// A day on which something was published has more to say than a far one.
	return engine.Size(p.Text) < 2*filler
}

// fillerSize returns the size of the longer of two far days' texts, or 0 if the calendar makes up none.
func (v *visit) fillerSize(ctx context.Context, far []string) int {
	first := v.farText(ctx, far[0])
	if first == "" {
		return 0
	}
	second := v.farText(ctx, far[1])
	if !saysMoreThan(second, first) {
		return 0
	}
	return max(engine.Size(first), engine.Size(second))
}

func yearOf(text string) int {
	match := yearInText.FindStringSubmatch(text)
	if match == nil {
		return 0
	}
	year, _ := strconv.Atoi(match[1]) // it has four digits
	return year
}

// stepsOf returns a page's links that differ from its address only in figures, and name no document.
func stepsOf(parsed *engine.Page, address string) (steps []string) {
	mask := func(address string) string {
		return strings.ReplaceAll(signedNumber.ReplaceAllString(address, "=0"), "==", "=")
	}
	own := mask(address)
	for _, link := range parsed.Links {
		step := parsed.Resolve(link.Href)
		if step != address && mask(step) == own && !hasTitle(document.Item{Title: parsed.TextOf(link.Element)}) {
			steps = append(steps, step)
		}
	}
	return steps
}

// farAddresses returns two addresses far ahead of a calendar's page, or none: its own with a later year, or with its counter run on.
func farAddresses(address string, steps []string, year int) []string {
	if len(steps) == 0 {
		return nil
	}
	origin := weburl.Origin(address)
	route := strings.TrimPrefix(address, origin)
	if own := strconv.Itoa(year); strings.Contains(route, own) {
		ahead := func(years int) string {
			return origin + strings.ReplaceAll(route, own, strconv.Itoa(time.Now().Year()+years))
		}
		return []string{ahead(2 * farYears), ahead(2*farYears + 1)}
	}
	theirs := signedNumber.FindAllString(strings.TrimPrefix(steps[0], origin), -1)
	for i, at := range signedNumber.Regexp().FindAllStringIndex(route, -1) {
		start := at[0] + strings.Count(route[at[0]:at[1]], "=")
		own, err := strconv.Atoi(route[start:at[1]])
		if err != nil || i >= len(theirs) {
			return nil
		}
		other, _ := strconv.Atoi(strings.TrimPrefix(theirs[i], "=")) // an overlong number leads to no page
		if step := max(other-own, own-other); step > 0 {
			ahead := func(steps int) string { return origin + route[:start] + strconv.Itoa(own+steps*step) + route[at[1]:] }
			return []string{ahead(farSteps), ahead(farSteps + 1)}
		}
	}
	return nil
}

// farText returns the text of a page that is named after a far day, or "".
func (v *visit) farText(ctx context.Context, address string) string {
	response, err := v.client.Do(ctx, raw.Request{URL: address}, nil, v.policy)
	if err != nil {
		return ""
	}
	input := engine.Input{URL: address, ContentType: response.Header.Get("Content-Type"), Body: response.Body}
	reading, err := v.Reader.Automatic().ReadAlone(ctx, input, nil)
	if err != nil || yearOf(reading.Title) < time.Now().Year()+farYears {
		return ""
	}
	return reading.Text
}

// saysMoreThan reports whether one day's text differs from another's in more than the names of a weekday and a month.
func saysMoreThan(text, other string) bool {
	const runsOfNames = 40 // those that the two names touch
	known := map[string]bool{}
	for _, run := range runsOf(other) {
		known[run] = true
	}
	fresh := slices.DeleteFunc(runsOf(text), func(run string) bool { return known[run] })
	slices.Sort(fresh)
	return len(slices.Compact(fresh)) > runsOfNames
}

// runsOf returns every few letters in a row of a text.
func runsOf(text string) (runs []string) {
	const length = 6
	letters := slices.DeleteFunc([]rune(engine.Head(text, ownBytes)), func(r rune) bool { return !unicode.IsLetter(r) })
	for i := length; i <= len(letters); i++ {
		runs = append(runs, string(letters[i-length:i]))
	}
	return runs
}
