package search

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/tokenize"
	"github.com/actalib/acta/lang/tokens"
)

const (
	// maxCorrections is how many of a query's words may be mistyped.
	maxCorrections = 3
	// Shorter words and Chinese phrases are too like others to be corrected, and longer ones are no words.
	shortestWord, longestWord     = 4, 24
	shortestPhrase, longestPhrase = 3, 12
	// samplesRead is how many documents are read to learn how a word or phrase is written.
	samplesRead = 4
	// stemsTried is how many of the stems near a mistyped word are looked up in documents.
	stemsTried = 5
)

// Suggest returns a query's text with the words that no document has put right, or "" when it has no such words or they resemble none.
func (e *Engine) Suggest(ctx context.Context, text string) (string, error) {
	parsed, err := parse(text)
	if err != nil {
		return "", err
	}
	return current(ctx, e, func() (string, error) {
		corrected, corrections := text, 0
		for _, wanted := range slices.Concat(parsed.groups...) {
			for _, word := range wordsOf(wanted.text) {
				counts, err := e.index.Count(ctx, e.groupsMatch([][]phrase{{{text: word}}}, false))
				if err != nil {
					return "", err
				}
				if counts[0] > 0 {
					continue
				}
				right, err := e.correct(ctx, word)
				corrections++
				if err != nil || right == "" || corrections > maxCorrections {
					return "", err
				}
				corrected = strings.Replace(corrected, word, right, 1)
			}
		}
		if corrected == text {
			return "", nil
		}
		return corrected, nil
	})
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) && !unicode.IsDigit(r) })
}

func (e *Engine) correct(ctx context.Context, word string) (string, error) {
	terms, length := tokenize.Terms(word), len([]rune(word))
	isChinese := len(terms) == length && tokenize.IsHan(word)
	switch {
	case isChinese && length >= shortestPhrase && length <= longestPhrase:
		return e.correctPhrase(ctx, terms)
	case len(terms) == 1 && length >= shortestWord && length <= longestWord && !strings.ContainsFunc(word, unicode.IsDigit):
		return e.correctWord(ctx, word)
	}
	return "", nil
}

// correctWord returns the commonest word that is one slip of the finger away, as a document spells it.
func (e *Engine) correctWord(ctx context.Context, word string) (string, error) {
	edited := edits([]rune(tokens.Key(word)))
	near, err := e.stemsFound(ctx, edited)
	if err != nil {
		return "", err
	}
	// The index has only stems, so the documents tell which of them is that of a word so near.
	for _, stem := range near[:min(len(near), stemsTried)] {
		texts, err := e.sample(ctx, index.Phrase{Terms: []string{stem.text}})
		if err != nil {
			return "", err
		}
		highlighter := e.Highlighter(`"` + stem.word + `"`)
		for _, text := range texts {
			for mark := range highlighter.Marks(text) {
				written := strings.ToLower(text[mark.Start:mark.End])
				if slices.Contains(edited, tokens.Key(written)) {
					return written, nil
				}
			}
		}
	}
	// Those documents may have other forms of it. A slip within the stem leaves the user's own ending.
	for _, stem := range near {
		ending, isPrefix := strings.CutPrefix(stem.word, stem.text)
		if isPrefix && ending != "" && strings.HasSuffix(tokens.Key(word), ending) {
			return stem.word, nil
		}
	}
	return "", nil
}

// foundStem is a stem, one word that has it, and how many documents do.
type foundStem struct {
	text, word string
	documents  int
}

// stemsFound returns those stems of some words that the index has, the commonest first.
func (e *Engine) stemsFound(ctx context.Context, words []string) ([]foundStem, error) {
	var stems []foundStem
	var matches []index.Match
	seen := map[string]bool{}
	for _, word := range words {
		stem := tokenize.Stem(word)
		if !seen[stem] {
			seen[stem] = true
			stems = append(stems, foundStem{text: stem, word: word})
			matches = append(matches, index.Phrase{Terms: []string{stem}})
		}
	}
	counts, err := e.index.Count(ctx, matches...)
	for i, count := range counts {
		stems[i].documents = count
	}
	stems = slices.DeleteFunc(stems, func(stem foundStem) bool { return stem.documents == 0 })
	slices.SortStableFunc(stems, func(a, b foundStem) int { return b.documents - a.documents })
	return stems, err
}

// edits returns every word that one letter left out, swapped, changed or added makes of another.
func edits(word []rune) []string {
	alphabet := "abcdefghijklmnopqrstuvwxyz"
	if unicode.Is(unicode.Cyrillic, word[0]) {
		alphabet = "абвгдежзийклмнопрстуфхцчшщъыьэюя"
	}
	var edited []string
	for i := range len(word) + 1 {
		before, after := string(word[:i]), word[i:]
		if len(after) > 1 {
			edited = append(edited, before+string(after[1])+string(after[0])+string(after[2:]))
		}
		if len(after) > 0 {
			edited = append(edited, before+string(after[1:]))
		}
		for _, letter := range alphabet {
			edited = append(edited, before+string(letter)+string(after))
			if len(after) > 0 {
				edited = append(edited, before+string(letter)+string(after[1:]))
			}
		}
	}
	return edited
}

// correctPhrase returns the commonest phrase that has one character changed, added, left out or swapped. For each
// character in turn, it reads some documents that have the rest, and sees what stands in its place or before it.
func (e *Engine) correctPhrase(ctx context.Context, terms []string) (string, error) {
	var near []string
	for wrong, char := range terms {
		before, after := strings.Join(terms[:wrong], ""), strings.Join(terms[wrong+1:], "")
		var rest index.All
		for _, piece := range [][]string{terms[:wrong], terms[wrong+1:]} {
			if len(piece) > 0 {
				rest = append(rest, index.Phrase{Terms: piece})
			}
		}
		texts, err := e.sample(ctx, rest)
		if err != nil {
			return "", err
		}
		changed := regexp.MustCompile(before + `\p{Han}` + after)
		added := regexp.MustCompile(before + `\p{Han}` + char + after)
		for _, text := range texts {
			near = append(near, changed.FindAllString(text, samplesRead)...)
			near = append(near, added.FindAllString(text, samplesRead)...)
		}
		if after == "" {
			continue
		}
		near = append(near, before+terms[wrong+1]+char+strings.Join(terms[wrong+2:], ""))
		if before != "" && len(terms) > shortestPhrase {
			near = append(near, before+after)
		}
	}
	slices.Sort(near)
	near = slices.Compact(near)
	matches := make([]index.Match, len(near))
	for i, text := range near {
		matches[i] = phraseMatch(text, false)
	}
	counts, err := e.index.Count(ctx, matches...)
	if err != nil || slices.Max(counts) == 0 {
		return "", err
	}
	return near[slices.Index(counts, slices.Max(counts))], nil
}

// sample returns the titles and texts of a few documents that a match finds, those that have most of it first.
func (e *Engine) sample(ctx context.Context, match index.Match) ([]string, error) {
	request := index.Request{Match: match, Order: index.ByRelevance, Named: index.Any{}, Titled: index.Any{}, Limit: samplesRead}
	parts, _ := match.(index.All)
	for _, part := range parts {
		if wanted, isPhrase := part.(index.Phrase); isPhrase {
			request.Scored = append(request.Scored, wanted)
		}
	}
	found, err := e.index.Search(ctx, request)
	if err != nil {
		return nil, err
	}
	documents, err := index.Documents(ctx, e.store, found.Rows)
	var texts []string
	for i := range documents {
		texts = append(append(texts, documents[i].Doc.Title), index.Texts(&documents[i])...)
	}
	return texts, err
}
