package mcp

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/app"
)

// Replies are short, since an assistant reads all of each.
const (
	defaultLimit = 10
	maxLimit     = 50
	// A passage is cut after passageRunes characters, and a page of a document has pageRunes.
	passageRunes = 1200
	pageRunes    = 6000
)

type paging struct {
	Limit  int `json:"limit,omitempty" jsonschema:"How many to return: 10 unless given, and at most 50"`
	Offset int `json:"offset,omitempty" jsonschema:"How many to pass over: the next_offset of the reply before"`
}

func (p paging) checked() (limit, offset int, err error) {
	if p.Limit < 0 || p.Limit > maxLimit || p.Offset < 0 {
		return 0, 0, callError(fmt.Sprintf("limit must be between 1 and %d, and offset not negative; page through more with offset", maxLimit))
	}
	return cmp.Or(p.Limit, defaultLimit), p.Offset, nil
}

// extent says how much there is, and where the next page begins.
type extent struct {
	Total      int `json:"total"`
	NextOffset int `json:"next_offset,omitempty" jsonschema:"Present when there is more"`
}

func extentOf(total, end int) extent {
	if end >= total {
		return extent{Total: total}
	}
	return extent{total, end}
}

// pageOf returns one page of a list.
func pageOf[T any](all []T, p paging) ([]T, extent, error) {
	limit, offset, err := p.checked()
	offset = min(offset, len(all))
	end := min(offset+limit, len(all))
	return append([]T{}, all[offset:end]...), extentOf(len(all), end), err
}

// card is what an assistant needs to cite a document.
type card struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	Citation string `json:"citation"`
	URL      string `json:"url"`
	Status   string `json:"status" jsonschema:"in_force, pending, superseded, repealed, expired or unknown"`
	Date     string `json:"date,omitempty"`
	Place    string `json:"place,omitempty"`
}

const unknownStatus = "unknown"

func cardOf(d *document.Document) card {
	c := card{
		ID: d.ID, Title: d.Title, Citation: app.Cite(d, ""), URL: d.URL, Status: unknownStatus,
		Date: d.Day(), Place: cmp.Or(strings.Join(d.Jurisdiction, " "), d.Region),
	}
	if d.Validity != nil {
		c.Status = cmp.Or(string(d.Validity.Status), unknownStatus)
	}
	return c
}

// shortened returns a passage that names its force even when that is unknown, and is cut if it is long.
func shortened(p app.Passage) app.Passage {
	p.Status, p.Text = cmp.Or(p.Status, unknownStatus), cut(p.Text, passageRunes)
	return p
}

func cut(text string, most int) string {
	runes := []rune(text)
	if len(runes) <= most {
		return text
	}
	return string(runes[:most]) + "… [cut; the tool show gives the rest]"
}
