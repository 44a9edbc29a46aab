package names

import (
	"slices"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	lex "github.com/actalib/acta/lang/internal/lexicon"
	"github.com/actalib/acta/lang/internal/parse"
)

// Owner returns the body that a site's name holds, one line for each part of
// that name. A registered body is preferred, then the longest name.
func Owner(text *parse.Text, register *Register) (owner document.Entity) {
	marked := false // a site's own title has capitals too, so some word must mark a body
	for i, s := range text.Sentences {
		for len(s) > 0 && (s[0].Is(lex.Site|lex.Stop) || s[0].Shape == parse.Punctuation) && !listed(s).Has(lex.Organization) {
			s = s[1:]
		}
		for len(s) > 0 && endsAsSite(s) && !listed(s).Has(lex.Organization) {
			s = s[:len(s)-1]
		}
		// The first word of a name has its capital by right, whatever stood before it.
		if len(s) > 0 && s[0].Shape == parse.Lower && s[0].Is(lex.OrganizationHead) {
			s[0].Shape = parse.Title
		}
		marked = marked || slices.ContainsFunc(s, func(t parse.Token) bool {
			return t.Is(lex.OrganizationHead|lex.OrganizationKind|lex.Organization) || t.Shape == parse.Han
		})
		text.Sentences[i] = s
	}
	candidates := Find(text, register, false)
	for _, s := range text.Sentences {
		if whole(s) {
			candidates = append(candidates, document.Entity{Text: text.Base(s), Type: document.Organization})
		}
	}
	for _, c := range candidates {
		linked, ownerLinked := c.IRI != "", owner.IRI != ""
		isBetter := linked && !ownerLinked || linked == ownerLinked && len(c.Text) > len(owner.Text)
		if c.Type == document.Organization && (marked || linked) && isBetter {
			owner = c
		}
	}
	return owner
}

// whole reports whether a part of a site's name is a body's name from end to
// end, which running text would leave in doubt: "Правительство Москвы", "柘城县人民政府".
func whole(s parse.Sentence) bool {
	if len(s) < 2 || len(s) > maxName || slices.ContainsFunc(s, func(t parse.Token) bool { return t.Is(lex.Site) && t.Shape != parse.Han }) {
		return false
	}
	if last := &s[len(s)-1]; last.Shape == parse.Han {
		// A place that no dictionary knows still shows by its ending, such as 市 or 县.
		placed := slices.ContainsFunc(s[1:min(len(s), 4)], func(t parse.Token) bool {
			first, _ := utf8.DecodeRuneInString(t.Word)
			return t.Shape == parse.Han && t.Language.Tags(string(first)).Has(lex.PlaceHead)
		})
		return ending(last).Has(lex.OrganizationHead) && (placed || s[0].Is(lex.Proper|lex.OrganizationKind))
	}
	head := 0
	for attribute(s.At(head)) {
		head++
	}
	named := slices.ContainsFunc(s[1:], func(t parse.Token) bool { return t.Capital() }) // unlike "Centro de descargas"
	return s.At(head).Is(lex.StateBody) || s.At(head).Is(lex.OrganizationHead) && (named || head > 0)
}

// endsAsSite reports whether the last word names the site rather than its owner.
func endsAsSite(s parse.Sentence) bool {
	last := &s[len(s)-1]
	return last.Is(lex.Site) || last.Word == "政府" && s.At(len(s)-2).Is(lex.Organization|lex.OrganizationHead)
}
