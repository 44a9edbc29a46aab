// Package fields reads dates and the numbers of official documents in plain text.
package fields

import "github.com/actalib/acta/extract/internal/fields"

// Span is a stretch of a text, from byte Start up to byte End.
type Span = fields.Span

// Date returns the first date in a text, as YYYY-MM-DD.
func Date(text string) (iso string, ok bool) { return fields.Date(text) }

// FindNumbers returns where a text has document numbers, such as 国发〔2024〕3号 or Ley 39/2015.
func FindNumbers(text string) []Span { return fields.FindNumbers(text) }

// NumberKey returns a form of a document number that is equal for all its spellings.
func NumberKey(number string) string { return fields.NumberKey(number) }
