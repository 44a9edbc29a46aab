package references

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/lang/tokens"
)

var (
	editionNote = regexp.MustCompile(`\s*[（(]\d{4}[^（()）]*[）)]$`)
	coverNote   = regexp.MustCompile(`(?:印发|发布|公布|颁布)[《〈]?(.{4,}?)[》〉]?的(?:通知|公告|令)$`)
	// A number like this is one body's in the whole country; 第10号 and Decreto 12/2024 are anyone's.
	uniqueNumber = regexp.MustCompile(`\p{Han}{2}\s*[〔\[【（(﹝]\s*\d{4}|-Ф[ЗК]`)
)

func titleKey(title string) string {
	return strings.TrimPrefix(tokens.Key(editionNote.ReplaceAllString(title, "")), "中华人民共和国")
}

// subject returns the title of the text that a covering notice issues, or else the title itself.
func subject(title string) string {
	if inner := coverNote.FindStringSubmatch(title); inner != nil {
		return inner[1]
	}
	return title
}

// NumberName is the name of the documents with a number, in any of its spellings.
func NumberName(number string) ident.Key { return ident.KeyOf("number " + fields.NumberKey(number)) }

func names(number, title string) []ident.Key {
	var keys []ident.Key
	if number != "" {
		keys = append(keys, NumberName(number))
	}
	if title != "" {
		keys = append(keys, ident.KeyOf("title "+titleKey(subject(title))))
	}
	return keys
}

// Names returns the names that a document answers to.
func Names(d *document.Document) []ident.Key {
	if d.Kind == document.Interpretation {
		return names("", d.Title) // its number is as a rule its subject's
	}
	return names(d.Number, d.Title)
}

// Wanted returns the names to look a mention up by, the surest first.
func Wanted(m record.Mention) []ident.Key { return names(m.Number, m.Title) }

// Choose returns the id of the document that a mention means, or "" when none
// or several could be meant. The mention takes effect on the day since.
func Choose(from *document.Document, m record.Mention, since string, cards []record.Summary) string {
	changes := m.Relation == document.Repeals || m.Relation == document.Amends
	issuer := tokens.Key(from.Issuer)
	// closeness is 2 for the same issuer, 1 for the same region, 0 when unknown and -1 for a stranger.
	closeness := func(c record.Summary) int {
		switch {
		case c.Region != "" && from.Region != "" && c.Region != from.Region:
			return -1
		case issuer != "" && tokens.Key(c.Issuer) == issuer:
			return 2
		case c.Region != "" && from.Region != "":
			return 1
		}
		return 0
	}
	cards = slices.DeleteFunc(cards, func(c record.Summary) bool {
		sameNumber := m.Number != "" && fields.NumberKey(m.Number) == fields.NumberKey(c.Number)
		sameTitle := m.Title != "" && strings.Contains(titleKey(c.Title), titleKey(subject(m.Title)))
		sure := sameNumber && (sameTitle || uniqueNumber.MatchString(m.Number))
		return c.ID == from.ID || !sameNumber && m.Number != "" && c.Number != "" || !sure && !sameTitle && m.Title != "" ||
			!sure && changes && closeness(c) < 0 ||
			!sure && m.Relation == document.Repeals && since != "" && c.Day >= since // what came later was not repealed
	})
	if len(cards) == 0 {
		return ""
	}
	best := closeness(slices.MaxFunc(cards, func(a, b record.Summary) int { return closeness(a) - closeness(b) }))
	cards = slices.DeleteFunc(cards, func(c record.Summary) bool { return closeness(c) < best })
	if best <= 0 && slices.ContainsFunc(cards, func(c record.Summary) bool {
		return c.Region != cards[0].Region || titleKey(c.Title) != titleKey(cards[0].Title)
	}) {
		return ""
	}
	// What is left are editions of one text: take the last before the mention, or else the first after it.
	slices.SortFunc(cards, func(a, b record.Summary) int { return cmp.Or(cmp.Compare(a.Day, b.Day), cmp.Compare(a.ID, b.ID)) })
	chosen := cards[0]
	for _, c := range cards {
		if from.Day() == "" || c.Day < from.Day() || c.Day == from.Day() && !changes {
			chosen = c
		}
	}
	return chosen.ID
}
