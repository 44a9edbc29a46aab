package layout

import (
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/weburl"
)

// candidates returns the links of a home page that may lead to a list which has moved, the likeliest first.
func (l List) candidates(former string, links []engine.Link) []string {
	const most, longestName = 12, 60
	links = slices.DeleteFunc(slices.Clone(links), func(link engine.Link) bool {
		address := canonical(link.URL)
		isRow := slices.ContainsFunc(l.Rows, func(row document.Item) bool { return row.URL == address })
		return isRow || address == former || weburl.IsRoot(address) || engine.Size(link.Text) > longestName
	})
	words := wordsOfPath(former)
	slices.SortStableFunc(links, func(a, b engine.Link) int { return l.likelihood(b, words) - l.likelihood(a, words) })
	var addresses []string
	for _, link := range links[:min(len(links), most)] {
		addresses = append(addresses, canonical(link.URL))
	}
	return addresses
}

// wordsOfPath returns the words in an address that may name its column.
func wordsOfPath(address string) []string {
	path := strings.TrimPrefix(address, weburl.Origin(address))
	words := strings.FieldsFunc(path, func(r rune) bool { return strings.ContainsRune("/.?=&_-", r) })
	return slices.DeleteFunc(words, func(word string) bool { return len(word) <= 2 || word == "html" || word == "index" })
}

// likelihood is higher for a short link that has the list's name, or words of its former address.
func (l List) likelihood(link engine.Link, words []string) int {
	const forName, forWord, lettersAPoint = 10, 2, 20
	score := -engine.Size(link.Text) / lettersAPoint
	name := engine.Fold(link.Text)
	if name != "" && strings.Contains(engine.Fold(l.Title), name) {
		score += forName
	}
	for _, word := range words {
		if strings.Contains(link.URL, word) {
			score += forWord
		}
	}
	return score
}

// isIn reports whether some items are this list: a third of its rows are among them, by address or by title.
func (l List) isIn(items []document.Item) bool {
	met := 0
	for _, row := range l.Rows {
		isRow := func(item document.Item) bool {
			return canonical(item.URL) == row.URL || row.Title != "" && item.Title == row.Title
		}
		if slices.ContainsFunc(items, isRow) {
			met++
		}
	}
	return met > 0 && 3*met >= len(l.Rows)
}
