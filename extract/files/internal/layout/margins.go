package layout

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/actalib/acta/extract/pattern"
)

// marginRows is how many rows at the top and at the foot of a page may be running text.
const marginRows = 3

var (
	number = pattern.New(`\d+`)
	// markedNumber is a page number that could be nothing else, such as "— 3 —".
	markedNumber = pattern.New(`(?i)^([-—–－·]+\d{1,4}[-—–－·]+|第\d+页([,，/]?共\d+页)?|共\d+页[,，/]?第\d+页|(page|página|pág\.|стр\.|страница)\d+((of|de|из|/)\d+)?)$`)
	bareNumber   = pattern.New(`^\d{1,4}(/\d{1,4})?$`)
)

// margins returns the indices of the lines in the rows nearest to each edge, outermost first.
func margins(lines []Line) (edges [2][]int) {
	order := make([]int, len(lines))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(lines[a].Top, lines[b].Top) })
	for edge := range edges {
		rows := 0
		for n, i := range order {
			if n == 0 || !lines[i].sharesRow(lines[order[n-1]]) {
				rows++
			}
			if rows > marginRows || n > 4*marginRows {
				break
			}
			edges[edge] = append(edges[edge], i)
		}
		slices.Reverse(order)
	}
	return edges
}

func squeezed(line Line) string {
	return width.Fold.String(strings.Join(strings.Fields(line.Text), ""))
}

// signatures returns what a running line has in common with its fellows: its
// text, or its text with a number that keeps step with the pages.
func signatures(text string, page, edge int) []string {
	prefix := strconv.Itoa(edge) + ":"
	all := []string{prefix + text}
	for _, at := range number.FindAllStringIndex(text, 8) {
		n, _ := strconv.Atoi(text[at[0]:at[1]])
		all = append(all, prefix+text[:at[0]]+"\x00"+strconv.Itoa(n-page)+"\x00"+text[at[1]:])
	}
	return all
}

// dropRunningText removes page numbers, and headers and footers after their
// first appearance, which often names the publication and its date.
func dropRunningText(pages []Page) {
	type sighting struct {
		top           float64
		first, latest int
		pages         int
	}
	edges := make([][2][]int, len(pages))
	sightings := map[string]*sighting{}
	for p, page := range pages {
		edges[p] = margins(page.Lines)
		for edge, indices := range edges[p] {
			for _, i := range indices {
				line := page.Lines[i]
				for _, signature := range signatures(squeezed(line), p, edge) {
					seen := sightings[signature]
					if seen == nil {
						sightings[signature] = &sighting{line.Top, p, p, 1}
						continue
					}
					// Left and right pages may differ, so a line may skip a page.
					if p > seen.latest && p-seen.latest <= 2 && max(line.Top-seen.top, seen.top-line.Top) < line.height() {
						seen.pages++
					}
					seen.top, seen.latest = line.Top, p
				}
			}
		}
	}
	for p, page := range pages {
		drop := map[int]bool{}
		for edge, indices := range edges[p] {
			// Running text is outermost: nothing inside a row of ordinary text counts.
			var body *Line
			for n, i := range indices {
				line, text := page.Lines[i], squeezed(page.Lines[i])
				if body != nil && !body.sharesRow(line) {
					break
				}
				running, repeated := markedNumber.MatchString(text), false
				if len(pages) == 1 && n == 0 && edge == 1 && text == "1" {
					running = true
				}
				numbered := running || bareNumber.MatchString(text)
				for _, signature := range signatures(text, p, edge) {
					if seen := sightings[signature]; seen.pages >= min(3, max(2, len(pages)-1)) {
						running, repeated = true, repeated || seen.first < p
					}
				}
				if !running {
					body = &line
				} else if repeated || numbered {
					drop[i] = true
				}
			}
		}
		kept := page.Lines[:0]
		for i, line := range page.Lines {
			if !drop[i] {
				kept = append(kept, line)
			}
		}
		pages[p].Lines = kept
	}
}
