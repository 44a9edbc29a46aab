package paging

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/reader"
)

// claim is what a list's page says of the list's length. Zero stands for not said.
type claim struct {
	items, pages int
	// page is the page's own number, and upto that of its last row.
	page, upto int
}

// A list's own words stand within these distances of its rows, in bytes of text.
const (
	claimBefore = 200
	claimAfter  = 500
)

var claimPattern = engine.Pattern("claim")

// claimOf reads what stands around a page's rows or, failing that, in the settings of its pager's script.
func claimOf(page *reader.Page) claim {
	p := page.Page()
	if p == nil || len(page.Items) == 0 {
		return claim{}
	}
	start, stop := extentOf(p, page.Items)
	c := parseClaim(withoutProse(engine.Head(p.Text[stop:], claimAfter) + "\n;\n" + engine.Tail(p.Text[:start], claimBefore)))
	if c.items == 0 {
		c.items = totalInScripts(p)
	}
	return c
}

// withoutProse leaves out the long sentences, such as an introduction's, whose figures count other things.
func withoutProse(text string) string {
	const longestClaim = 70 // by engine.Size
	lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool {
		isSentence := strings.HasSuffix(line, ".") || strings.HasSuffix(line, "。")
		if !isSentence || engine.Size(line) <= longestClaim {
			return false
		}
		said := parseClaim(line)
		return said.pages == 0 && said.upto == 0
	})
	return strings.Join(lines, "\n")
}

// parseClaim takes the first value that a text gives for each figure.
func parseClaim(text string) (c claim) {
	figures := map[string]*int{"items": &c.items, "pages": &c.pages, "page": &c.page, "upto": &c.upto}
	names := claimPattern.Regexp().SubexpNames()
	for _, match := range claimPattern.FindAllStringSubmatch(text, -1) {
		for i, value := range match {
			if figure := figures[names[i]]; figure != nil && *figure == 0 {
				*figure, _ = strconv.Atoi(thousands.Replace(value)) // an empty group says nothing
			}
		}
	}
	if c.page > c.pages && c.pages > 0 || c.upto > c.items {
		return claim{}
	}
	return c
}

var (
	thousands = strings.NewReplacer(",", "", ".", "")
	// scriptTotal is a pager plug-in's setting for the number of rows. It counts only beside one for the page's size.
	scriptTotal = pattern.New(`(?i)\b(?:total_?(?:count|records?|rows|items|data|size|number)?|(?:record|row|data)s?_?(?:count|total)|count|items)['"]?\s*[:=]\s*(?:parseInt\()?['"]?(\d+)['"]?\s*[,;})\r\n]`)
	scriptSize  = pattern.New(`(?i)\b(?:page_?size|per_?page|items_?on_?page|showdata|limit)['"]?\s*[:=]`)
)

// maxPagerScript is the size above which an inline script is an application, not a pager's settings.
const maxPagerScript = 8 << 10

func totalInScripts(p *engine.Page) int {
	for source := range inlineScripts(p) {
		isPager := strings.Contains(source, "pag") || strings.Contains(source, "Pag")
		if !isPager || !scriptSize.MatchString(source) {
			continue
		}
		if match := scriptTotal.FindStringSubmatch(source); match != nil {
			total, _ := strconv.Atoi(match[1]) // an overlong number says nothing
			return total
		}
	}
	return 0
}

func inlineScripts(p *engine.Page) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, element := range p.Scripts {
			source := element.FirstChild
			if source != nil && len(source.Data) <= maxPagerScript && !yield(source.Data) {
				return
			}
		}
	}
}

// saysLast reports whether the page says that it is the list's last, after so many rows.
func (c claim) saysLast(rows int) bool {
	switch {
	case c.page > 0 && c.pages > 0:
		return c.page == c.pages
	case c.upto > 0:
		return c.upto == c.items
	}
	return c.pages == 1 || c.items > 0 && c.items <= rows
}

// saysMore reports whether the page says that others follow it, after so many rows.
func (c claim) saysMore(rows int) bool {
	hasTotal := c.items > 0 || c.page > 0 && c.pages > 0
	return hasTotal && !c.saysLast(rows)
}

func (c claim) String() string {
	if c.items > 0 {
		return fmt.Sprintf("the list says that it has %d items", c.items)
	}
	return fmt.Sprintf("the list says that it has %d pages", c.pages)
}
