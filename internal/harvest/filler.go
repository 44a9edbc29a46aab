package harvest

import (
	"slices"
	"strings"
	"unicode"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/standin"
	"github.com/actalib/acta/internal/weburl"
)

// This file tells a whole site's documents from the pages that only fill a calendar or a search.

// substanceSize is that of the shortest text that is worth a crawl's while, by engine.Size.
const substanceSize = 150

func hasSubstance(p *page) bool {
	letters := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, engine.Head(p.Text, 20*substanceSize))
	return engine.Size(letters) >= substanceSize || len(p.Attachments)+len(p.Pictures) > 0
}

// isGridPage reports whether a page is a cell of a calendar or of a search's facets:
// no row names it, it says next to nothing, and its links vary its own address.
func (v *visit) isGridPage(p *page) bool {
	task, parsed := &v.task, p.Page()
	if task.Path.Words != 0 && task.Path.Words == v.leads.dayWords && !hasTitle(task.Row) {
		return true
	}
	isFiller := !hasSubstance(p) || p.Date == "" && engine.Size(p.Text) < 4*substanceSize && len(p.Attachments) == 0
	if !isFiller || hasTitle(task.Row) || v.isStart(task.Key) || parsed == nil {
		return false
	}
	// A menu's links have one shape too, but their words name pages.
	isNamed := standin.IsLabel(task.Path.Text, p.Title) && !task.Path.Narrows
	shape := weburl.Shape(task.Key)
	return slices.ContainsFunc(parsed.Links, func(link engine.Anchor) bool {
		text, address := parsed.TextOf(link.Element), parsed.Resolve(link.Href)
		isInMenu := parsed.Elements[link.Element].Within&(engine.Menu|engine.Header|engine.Footer) != 0
		isWords := strings.ContainsFunc(text, unicode.IsLetter) && !strings.ContainsFunc(text, unicode.IsDigit)
		isNamedPage := isNamed && (isWords || p.Date != "")
		if hasTitle(document.Item{Title: text}) || isNamedPage || isWords && isInMenu {
			return false
		}
		return address != task.Key && weburl.Shape(address) == shape
	})
}

// hasTitle reports whether a row names a document, unlike a day's number or a month's name.
func hasTitle(row document.Item) bool {
	const fewestLetters = 18
	letters := 0
	for _, r := range row.Title {
		if unicode.IsLetter(r) {
			letters += engine.Size(string(r))
		}
	}
	return letters >= fewestLetters || row.Date != "" && letters >= fewestLetters/2
}

var (
	number = pattern.New(`\d+`)
	// sentenceEnd leaves out the full stops inside a date.
	sentenceEnd = pattern.New(`[.!?](?:\s|$)|[。！？\n]`)
)

// dayWordsOf identifies a short page whose title has a date by its sentences that do not name that day. It is 0 for other pages.
// The days of a calendar differ in their weekdays and months, and so would all seem to have words of their own.
func dayWordsOf(p *page) ident.Key {
	isShort := engine.Size(engine.Head(p.Text, 20*substanceSize)) < 4*substanceSize
	if !isShort || p.PageType != document.Detail || len(p.Attachments)+len(p.Pictures) > 0 {
		return 0
	}
	if _, hasDate := fields.Date(p.Title); !hasDate {
		return 0
	}
	day := number.FindAllString(p.Title, -1)
	sentences := slices.DeleteFunc(sentenceEnd.Regexp().Split(p.Text, -1), func(sentence string) bool {
		numbers := number.FindAllString(sentence, -1)
		return len(numbers) > 0 && !slices.ContainsFunc(numbers, func(n string) bool { return !slices.Contains(day, n) })
	})
	return ident.KeyOf("day\n" + strings.Join(sentences, "\n"))
}
