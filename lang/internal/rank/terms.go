package rank

import (
	"sync"
	"unicode/utf8"

	"github.com/actalib/acta/lang/internal/parse"
)

// Terms numbers the distinct lemmas of a text and its title.
type Terms struct {
	text *parse.Text
	// ids holds, for each sentence, each token's number, or none.
	ids   [][]int32
	count int
	// inTitle is the number of terms in the title, which are numbered first.
	inTitle int32

	// The rest is working memory, which is kept from one text to the next.
	numbers map[string]int32
	allIDs  []int32
	edges   []edge
	phrases phraseTable
}

const none = -1

var released = sync.Pool{New: func() any { return &Terms{numbers: map[string]int32{}} }}

// NewTerms prepares a text for ranking.
func NewTerms(text *parse.Text) *Terms {
	t := released.Get().(*Terms)
	t.text = text
	for n, sentence := range text.Sentences {
		start := len(t.allIDs)
		for i := range sentence {
			t.allIDs = append(t.allIDs, t.number(&sentence[i]))
		}
		t.ids = append(t.ids, t.allIDs[start:])
		if n < text.InTitle {
			t.inTitle = int32(len(t.numbers))
		}
	}
	t.count = len(t.numbers)
	return t
}

func (t *Terms) number(token *parse.Token) int32 {
	if !token.Content() || isOneCharacter(token.Lemma) {
		return none
	}
	id, known := t.numbers[token.Lemma]
	if !known {
		id = int32(len(t.numbers))
		t.numbers[token.Lemma] = id
	}
	return id
}

func isOneCharacter(word string) bool {
	return len(word) <= utf8.UTFMax && utf8.RuneCountInString(word) < 2
}

// Release lets a later NewTerms reuse the memory. The terms must not be used again.
func (t *Terms) Release() {
	clear(t.numbers)
	*t = Terms{ids: t.ids[:0], numbers: t.numbers, allIDs: t.allIDs[:0], edges: t.edges, phrases: t.phrases}
	released.Put(t)
}
