package store

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/lang/tokens"
)

// passageBytes keeps a passage, with the last term that it takes, within one page of the table.
const passageBytes = 7000

func (postgresDialect) index(ctx context.Context, q Queries, document int64, terms *Terms, replace bool) error {
	if replace {
		if err := q.exec(ctx, "DELETE FROM passages WHERE document = $1", document); err != nil {
			return err
		}
	}
	if terms == nil {
		return nil
	}
	texts, vectors := passages(terms.Title)
	titles := len(texts)
	bodyTexts, bodyVectors := passages(terms.Body)
	bodyVectors[0] += terms.Characters
	return q.exec(ctx, `INSERT INTO passages SELECT $1, n <= $2, text, vector::TSVECTOR
		FROM unnest($3::TEXT[], $4::TEXT[]) WITH ORDINALITY AS given (text, vector, n)`, document, titles, append(texts, bodyTexts...), append(vectors, bodyVectors...))
}

// passages cuts terms into stretches that overlap by the longest phrase, and gives each as text and as a tsvector literal.
func passages(all string) (texts, vectors []string) {
	for terms := strings.Fields(all); ; {
		var text []byte
		var vector strings.Builder
		seen, n := make(map[string]bool, min(len(terms), 2000)), 0
		for ; n < len(terms) && len(text) < passageBytes; n++ {
			text = appendTerm(text, terms, n)
			if !seen[terms[n]] {
				seen[terms[n]] = true
				vector.WriteString(terms[n])
				vector.WriteByte(' ')
			}
		}
		texts, vectors = append(texts, string(text)+" "), append(vectors, vector.String())
		if n == len(terms) {
			return texts, vectors
		}
		terms = terms[n-MaxPhrase:]
	}
}

// pair splits a term that is two Chinese characters.
func pair(term string) (first, second string, ok bool) {
	r, size := utf8.DecodeRuneInString(term)
	return term[:size], term[size:], tokens.IsHan(r) && size < len(term)
}

// appendTerm writes terms[n] after a space or, when it overlaps the pair before it, only its second character.
func appendTerm(text []byte, terms []string, n int) []byte {
	if first, second, ok := pair(terms[n]); ok && n > 0 {
		if _, last, ok := pair(terms[n-1]); ok && last == first {
			return append(text, second...)
		}
	}
	return append(append(text, ' '), terms[n]...)
}

// needle is what a passage's text holds exactly when the passage has the phrase.
func needle(phrase []string) string {
	var text []byte
	for n := range phrase {
		text = appendTerm(text, phrase, n)
	}
	if _, _, ok := pair(phrase[0]); ok {
		text = text[1:]
	}
	if _, _, ok := pair(phrase[len(phrase)-1]); !ok {
		text = append(text, ' ')
	}
	return string(text)
}

func (postgresDialect) match(ctx context.Context, q Queries, phrase []string, titleOnly bool) (string, error) {
	query, args := "SELECT coalesce(string_agg(document::TEXT, ','), '') FROM passages WHERE terms @@ $1::TEXT::TSQUERY", []any{strings.Join(phrase, " & ")}
	if len(phrase) > 1 {
		query, args = query+" AND strpos(text, $2) > 0", append(args, needle(phrase))
	}
	if titleOnly {
		query += " AND title"
	}
	return scalar[string](ctx, q, query, args...)
}

// score weighs how often a document has the phrase by how rare the phrase is, as BM25 does.
func (postgresDialect) score(ctx context.Context, q Queries, phrase []string) ([]Score, error) {
	sought := needle(phrase)
	if first, _ := utf8.DecodeRuneInString(phrase[0]); len(phrase) == 1 && tokens.IsHan(first) {
		sought = phrase[0]
	}
	return all(ctx, q, (*Score).columns, `SELECT document, times / (times + 1.2) * ln(1 + 10000.0 / count(*) OVER ())::FLOAT8 FROM (
		SELECT document, sum(octet_length(text) - octet_length(replace(text, $2, '')))::FLOAT8 / octet_length($2) AS times
		FROM passages WHERE terms @@ $1::TEXT::TSQUERY GROUP BY document) AS counted WHERE times > 0`, strings.Join(phrase, " & "), sought)
}
