package record

import (
	"encoding/binary"
	"unicode/utf8"
)

// writer joins numbers and texts, each text after its length.
type writer []byte

func (w *writer) number(n int) { *w = binary.AppendVarint(*w, int64(n)) }

func (w *writer) text(text string) {
	text = asStored(text)
	w.number(len(text))
	*w = append(*w, text...)
}

// textAfter writes how many bytes a text shares with the start of another, and the rest.
func (w *writer) textAfter(other, text string) {
	shared := 0
	for shared < min(len(other), len(text)) && text[shared] == other[shared] && text[shared] < utf8.RuneSelf {
		shared++
	}
	w.number(shared)
	w.text(text[shared:])
}

// asStored replaces each byte that is no UTF-8, as JSON does in a document's other fields.
func asStored(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return string([]rune(text))
}

// reader reads what a writer wrote. Once it is damaged, its values mean nothing.
type reader struct {
	// The texts that are read share the memory of rest.
	rest    string
	damaged bool
}

func (r *reader) number() int {
	n, width := binary.Varint([]byte(r.rest[:min(len(r.rest), binary.MaxVarintLen64)]))
	if width <= 0 {
		r.damaged = true
		return 0
	}
	r.rest = r.rest[width:]
	return int(n)
}

// upTo reads a number that must lie between zero and a limit.
func (r *reader) upTo(limit int) int {
	n := r.number()
	if n < 0 || n > limit {
		r.damaged = true
		return 0
	}
	return n
}

// count reads the length of a text or a list, whose every member takes a byte at least.
func (r *reader) count() int { return r.upTo(len(r.rest) - 1) }

func (r *reader) text() string {
	n := r.count()
	if n > len(r.rest) {
		r.damaged = true
		return ""
	}
	text := r.rest[:n]
	r.rest = r.rest[n:]
	return text
}

func (r *reader) textAfter(other string) string {
	shared := other[:r.upTo(len(other))]
	return shared + r.text()
}

func readList[T any](r *reader, read func() T) []T {
	n := r.count()
	if n == 0 {
		return nil
	}
	list := make([]T, n)
	for i := range list {
		list[i] = read()
	}
	return list
}
