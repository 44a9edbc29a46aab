package standin

import (
	"slices"
	"strings"
	"unicode"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/ident"
)

const (
	// sampleBytes is how much of a text is compared.
	sampleBytes = 12 << 10
	// stemLetters is how much of a word is compared, so that its ending does not count. Shorter words say too little.
	stemLetters, shortestWord = 5, 4
)

// terms returns what a text is compared by: pairs of Chinese characters, the stems of longer words, and numbers.
func terms(text string) []string {
	var found []string
	for word := range strings.FieldsFuncSeq(engine.Head(text, sampleBytes), isSeparator) {
		letters := []rune(engine.Fold(word))
		switch {
		case slices.ContainsFunc(letters, engine.IsHan):
			for i := 1; i < len(letters); i++ {
				found = append(found, string(letters[i-1:i+1]))
			}
		case len(letters) >= shortestWord:
			found = append(found, string(letters[:min(len(letters), stemLetters)]))
		case len(letters) > 1 && unicode.IsDigit(letters[0]):
			found = append(found, string(letters))
		}
	}
	return found
}

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// coverage returns the share of a title's terms that a text has; all of them when the title has none.
func coverage(title, text string) float64 {
	wanted := terms(title)
	if len(wanted) == 0 {
		return 1
	}
	folded, found := engine.Fold(engine.Head(text, sampleBytes)), 0
	for _, term := range wanted {
		if strings.Contains(folded, term) {
			found++
		}
	}
	return float64(found) / float64(len(wanted))
}

// Shares of a text's clauses. An edit leaves most of them whole, and a page that shares a few words with the text has none.
const goodShare, mostShare = 0.25, 0.6

// Keeps reports whether a page still has a good part of a text that was once read in it.
func Keeps(page, text string) bool { return keptShare(page, text) >= goodShare }

// keptShare returns the share of a text's clauses that a page has; all of them when there are none.
func keptShare(page, text string) float64 {
	folded := engine.Fold(page)
	all, kept := 0, 0
	for clause := range strings.FieldsFuncSeq(engine.Head(text, sampleBytes), endsClause) {
		clause = engine.Fold(clause)
		all += len(clause)
		if strings.Contains(folded, clause) {
			kept += len(clause)
		}
	}
	if all == 0 {
		return 1
	}
	return float64(kept) / float64(all)
}

// linesBeyond returns the lines of a text that an earlier one has not, whole or cut short.
func linesBeyond(text, earlier string) string {
	known := engine.Fold(earlier)
	lines := slices.DeleteFunc(strings.Split(engine.Head(text, sampleBytes), "\n"), func(line string) bool {
		return engine.Size(line) >= tellingSize && strings.Contains(known, engine.Fold(line))
	})
	return strings.Join(lines, "\n")
}

func endsClause(r rune) bool { return strings.ContainsRune("\n.,;:。，；：", r) }

// volatile is what a stand-in says of each request: its time, address and reference.
var volatile = pattern.New(`(?i)https?://\S+|/[\w./-]*\w\.\w+|\d+:\d\d(:\d\d)?|\d+(\.\d+){3}|[a-z0-9-]*\d[a-z0-9-]{7,}|[a-z][a-z0-9-]{6,}\d[a-z0-9-]*`)

// bodyKey identifies a body, whatever the request that it answered.
func bodyKey(text string) ident.Key {
	var steady strings.Builder
	for word := range strings.SplitAfterSeq(text, " ") { // few words have a match, and those are quickly ruled out
		steady.WriteString(volatile.ReplaceAllString(word, ""))
	}
	return ident.KeyOf(engine.Fold(steady.String()))
}

// gistOf identifies a text by its longest clause that has no figure and no address.
func gistOf(text string) ident.Key {
	longest := ""
	for clause := range strings.FieldsFuncSeq(text, endsClause) {
		if len(clause) > len(longest) && !strings.ContainsAny(clause, "0123456789/") {
			longest = clause
		}
	}
	return WordsKey(longest)
}

// IsSameBody reports whether two pages say the same, but for what they say of their requests.
func IsSameBody(a, b string) bool { return bodyKey(a) == bodyKey(b) }

// WordsKey identifies a text by its letters alone.
func WordsKey(text string) ident.Key {
	return ident.KeyOf(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, engine.Head(text, sampleBytes)))
}
