package names

import (
	lex "github.com/actalib/acta/lang/internal/lexicon"
	"github.com/actalib/acta/lang/internal/parse"
)

func attribute(t *parse.Token) bool {
	return t.Is(lex.Adjective|lex.Participle) && !t.Is(lex.Stop) && russian(t)
}

// russianPhrase returns a name that begins at i and goes on in lower case, as
// Russian names of bodies and regions do: "Московская область", "министерство обороны".
func russianPhrase(s parse.Sentence, i int) (mention, bool) {
	if s.At(i-1).Word == "«" {
		for end := i + 1; end <= min(len(s)-1, i+5); end++ {
			if s[end].Word == "»" {
				m := mention{sentence: s, from: i, to: end}
				return m, s[i].Capital() && s.At(i-2).Word != ":"
			}
		}
	}
	head := i
	for head < i+4 && attribute(s.At(head)) && !s[head].Is(lex.Given) {
		head++
	}
	noun := s.At(head)
	capital := s[i].Capital() && (!opens(s, i) || head > i)
	headsPlace := noun.Is(lex.PlaceHead) || noun.Is(lex.Place) && noun.Capital() && !opens(s, i)
	switch {
	case head > i && !capital:
	case head > i && (headsPlace || listed(s[i:min(len(s), head+1)]).Has(lex.Place)):
		return certain(s, i, min(len(s), head+1), place), true
	case noun.Is(lex.OrganizationHead):
		end := genitiveEnd(s, head+1)
		if s.At(end).Word == "«" && noun.Is(lex.OrganizationKind) && !capital {
			break
		}
		// At the start of a sentence a capital says little, and in a bare heading nothing.
		governs := end > head+1
		opensProse := s[i].Capital() && end < len(s)
		if capital || governs && (noun.Is(lex.StateBody) || opensProse) {
			return certain(s, i, end, organization), true
		}
	}
	return mention{}, false
}

// genitiveEnd returns where the words that depend on a head end: "внутренних дел", "по делам молодёжи".
// A place after them is left to be a name of its own.
func genitiveEnd(s parse.Sentence, from int) int {
	end, governed := from, false
	for i := from; i < len(s) && i < from+maxName/2; i++ {
		t := &s[i]
		isPlainWord := t.Shape == parse.Lower || t.Shape == parse.Title && ordinary(t) && !attribute(t)
		switch {
		case t.Is(lex.WideLink) && (t.Word != "и" || end > from && s.At(i+1).Is(lex.Genitive)):
			governed = t.Word != "и"
		case !isPlainWord, t.Is(lex.Stop), !governed && !t.Is(lex.Genitive):
			return end
		case t.Is(lex.Noun):
			end, governed = i+1, false
		case !t.Is(lex.Adjective):
			return end
		}
	}
	return end
}
