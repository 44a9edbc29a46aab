package rank

import (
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
}

const none = -1

// NewTerms prepares a text for ranking.
func NewTerms(text *parse.Text) *Terms {
	t := &Terms{text: text}
	numbers := make(map[string]int32, len(text.Source)/24)
	for n, sentence := range text.Sentences {
		ids := make([]int32, len(sentence))
		for i := range sentence {
			token := &sentence[i]
			if ids[i] = none; !token.Content() || utf8.RuneCountInString(token.Lemma) < 2 {
				continue
			}
			id, ok := numbers[token.Lemma]
			if !ok {
				id = int32(len(numbers))
				numbers[token.Lemma] = id
			}
			ids[i] = id
		}
		if t.ids = append(t.ids, ids); n < text.InTitle {
			t.inTitle = int32(len(numbers))
		}
	}
	t.count = len(numbers)
	return t
}
