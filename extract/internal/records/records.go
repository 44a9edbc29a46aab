// Package records finds the rows of a list in the JSON, XML or HTML fragment
// that a page's scripts load, and describes the request that loads each page of it.
package records

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/net/html"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/pattern"
)

// Options say how to read a reply.
type Options struct {
	// Base is the page that shows the list; relative links resolve against it.
	Base string
	// ContentType is the server's header, if there was one.
	ContentType string
	// Link makes the address of a record that has none, as in "/detail?id={id}".
	Link string
	// Further is set for a list's further page, on which a single record is a row too.
	Further bool
}

// List is what a reply holds.
type List struct {
	Items []document.Item
	// Next is the address that the reply itself gives for more.
	Next string
	// Total is how many rows the reply says that the list has, or 0.
	Total int
}

// longestID is the most bytes of a record's own id.
const longestID = 64

// record holds a row's values by their names.
type record map[string]string

// Find returns the reply's best list: the largest, with dated rows counting most.
func Find(reply []byte, options Options) List {
	root, markup := parse(reply, options.ContentType)
	base := page.At(options.Base)
	best := List{Total: root.total(0)}
	bestScore := 0
	for _, group := range root.groups() {
		items, score := itemsOf(group, options, base), 0
		for _, item := range items {
			score += min(len(item.Title), 40)
			if item.Date != "" {
				score += 100
			}
		}
		if score > bestScore {
			best.Items, bestScore = items, score
		}
	}
	for leaf := range root.leaves() {
		hasLink := strings.Contains(leaf.value, "<a ") || strings.Contains(leaf.value, "<A ")
		switch name := strings.ToLower(leaf.name); {
		case name == "nextgroup" && hasLink:
			if anchors := anchorsOf(leaf.value, base); len(anchors) > 0 {
				best.Next = anchors[0].url
			}
		case hasLink:
			markup += leaf.value
		case slices.Contains([]string{"next", "nexturl", "next_url", "next_page_url"}, name) && IsAddress(leaf.value):
			best.Next = base.Resolve(leaf.value)
		}
	}
	if len(best.Items) == 0 {
		best.Items = rowsOf(anchorsOf(markup, base))
	}
	return best
}

// Each list gives the patterns of a column's name, the most telling first.
var (
	urlNames   = patterns(`^(url|link|href)$`, `puburl|docurl|pageurl|permalink`, `url|link|href|enlace|path`, ``)
	titleNames = patterns(`^(doc|article|news|info)?_?title$`, `^title\.`, `titulo|título|headline|subject|biaoti|^bt$|标题`, `title`, `name|nombre`, ``)
	dateNames  = patterns(`pub|release|reltime|display`, `^(date|fecha|time)$`, `date|fecha|日期|rq$`, `time|created|时间|sj$`, ``)

	textNames = patterns(`(^|_|\.)(doc|html)?(content|body|text|texto|contenido|cuerpo|zw|zhengwen|正文|内容)(_?html|_?text|\.rendered)?$`, ``)
	idNames   = patterns(`^_?(id|uuid|guid)$`, `^(doc|document|article|info|record)_?id$`)

	totalName   = pattern.New(`(?i)^(total_?(count|records?|rows|items|elements|results|hits|num|size)?|(records?|rows?|all)_?(count|total)|count|num_?found)$`)
	teaserName  = pattern.New(`summary|abstract|desc|excerpt|teaser|intro|resumen|zhaiyao|摘要`)
	pictureName = pattern.New(`img|image|pic|thumb|icon|logo|cover|photo|avatar|video`)
	addressLike = pattern.New(`^(https?:)?//\S+$|^\.{0,2}/\S+$|^[\w./-]+\.([a-z]?html?|php|jsp|aspx?|do|pdf|docx?)(\?\S*)?$`)
	nextAddress = pattern.New(`^(?:https?:|\.{0,2}/)|\?|/.*\.`)
	assetLike   = pattern.New(`(?i)\.(png|jpe?g|gif|webp|svg|css|js|mp4)(\?|$)`)
	tags        = pattern.New(`</?[a-zA-Z][^<>]*>`)
	placeholder = pattern.New(`\{[^{}]+\}`)
)

func patterns(sources ...string) (all []*pattern.Regexp) {
	for _, source := range sources {
		all = append(all, pattern.New(source))
	}
	return all
}

// column returns the best-named column in which at least half of the values fit.
func column(group []record, names []*pattern.Regexp, distinct bool, fits func(name, value string) bool) string {
	const sample = 20
	group = group[:min(len(group), sample)]
	values := map[string][]string{}
	for _, r := range group {
		for name, value := range r {
			if fits(strings.ToLower(name), value) && (!distinct || !slices.Contains(values[name], value)) {
				values[name] = append(values[name], value)
			}
		}
	}
	for _, pattern := range names {
		best, longest := "", 0
		for name, fitting := range values {
			length := len(strings.Join(fitting, ""))
			isBetter := length > longest || length == longest && name < best
			if 2*len(fitting) >= len(group) && pattern.MatchString(strings.ToLower(name)) && isBetter {
				best, longest = name, length
			}
		}
		if best != "" {
			return best
		}
	}
	return ""
}

func titleColumn(group []record) string {
	return column(group, titleNames, false, func(_, value string) bool {
		return len(value) < 600 && lexicon.Size(value) >= 2 && !addressLike.MatchString(value) && strings.Trim(value, "0123456789-:/. TZ") != ""
	})
}

// TextField names the field of a row that holds its document's whole text.
const TextField = "text"

// recordRoute follows the list's address in that of a record which has no page of its own.
const recordRoute = "#/record/"

// IsRecord reports whether an address stands for a record with no page of its own.
func IsRecord(address string) bool { return strings.Contains(address, recordRoute) }

func urlColumn(group []record) string {
	return column(group, urlNames, true, func(name, value string) bool {
		isPicture := assetLike.MatchString(value) || pictureName.MatchString(strings.ReplaceAll(name, "topic", ""))
		return addressLike.MatchString(value) && !isPicture
	})
}

// textColumn returns the column that holds each record's whole text, unlike a teaser.
func textColumn(group []record, title string) string {
	const shortest, shortestUnnamed = 40, 300
	return column(group, textNames, false, func(name, value string) bool {
		if name == strings.ToLower(title) || teaserName.MatchString(name) || IsTeaser(value) {
			return false
		}
		return lexicon.Size(value) >= shortestUnnamed || textNames[0].MatchString(name) && lexicon.Size(value) >= shortest
	})
}

// IsTeaser reports whether a text breaks off.
func IsTeaser(text string) bool {
	end := lexicon.Tail(text, 40)
	return strings.Contains(end, "…") || strings.Contains(end, "...")
}

func itemsOf(group []record, options Options, base *page.Page) (items []document.Item) {
	title := titleColumn(group)
	if title == "" {
		return nil
	}
	link, text := options.Link, textColumn(group, title)
	if name := urlColumn(group); link == "" && name != "" {
		link = "{" + name + "}"
	}
	holdsDocuments := text != "" && (len(group) > 1 || options.Further)
	if link == "" && !holdsDocuments {
		return nil
	}
	date := column(group, dateNames, false, func(name, value string) bool { return dateOf(name, value, "") != "" })
	id := column(group, idNames, true, func(_, value string) bool { return len(value) <= longestID })
	for _, r := range group {
		item := document.Item{Title: plain(r[title]), Date: dateOf(strings.ToLower(date), r[date], r[title])}
		item.URL = base.Resolve(r.fill(link))
		if link == "" {
			name := cmp.Or(r[id], fmt.Sprintf("%x", sha256.Sum256([]byte(item.Title+item.Date)))[:16])
			item.URL = base.Resolve(recordRoute + url.PathEscape(name))
		}
		if r[text] != "" {
			item.Fields = map[string][]string{TextField: {Paragraphs(r[text])}}
		}
		if item.URL != "" {
			items = append(items, item)
		}
	}
	return items
}

// fill puts a record's values into a link, and returns "" if it lacks one.
func (r record) fill(link string) string {
	whole := true
	address := placeholder.ReplaceAllStringFunc(link, func(name string) string {
		value := r[name[1:len(name)-1]]
		whole = whole && value != ""
		return value
	})
	if !whole {
		return ""
	}
	return address
}

// Paragraphs returns a text that may be HTML with one paragraph a line.
func Paragraphs(markup string) string {
	if tags.MatchString(markup) {
		if parsed, err := page.Parse([]byte(markup), "", "text/html; charset=utf-8"); err == nil {
			markup = parsed.Text
		}
	}
	return strings.TrimSpace(markup)
}

// total returns the number that a reply gives beside its rows for all of them.
func (n *node) total(depth int) (total int) {
	const deepest = 4
	repeats := map[string]int{}
	for _, child := range n.children {
		repeats[child.name]++
	}
	for _, child := range n.children {
		count, err := strconv.Atoi(child.value)
		switch {
		case err == nil && totalName.MatchString(child.name):
			total = max(total, count)
		case repeats[child.name] == 1 && depth < deepest && !child.isRow():
			total = max(total, child.total(depth+1))
		}
	}
	return total
}

// isRow reports whether a node is a list's only row, whose counts are its own.
func (n *node) isRow() bool {
	return slices.ContainsFunc(n.children, func(child *node) bool { return titleNames[0].MatchString(child.name) })
}

func plain(markup string) string {
	return page.Squeeze(html.UnescapeString(tags.ReplaceAllString(markup, "")))
}

// dateOf also reads Unix times in columns named like dates.
func dateOf(name, value, title string) string {
	stamp, err := strconv.ParseInt(value, 10, 64)
	if err == nil && !slices.ContainsFunc(dateNames[:len(dateNames)-1], func(p *pattern.Regexp) bool { return p.MatchString(name) }) {
		return ""
	}
	if err != nil || len(value) != 10 && len(value) != 13 {
		if len(value) > 40 || addressLike.MatchString(value) {
			return ""
		}
		day, _ := fields.Date(value)
		return day
	}
	if len(value) == 13 {
		stamp /= 1000
	}
	moment := time.Unix(stamp, 0).UTC()
	return moment.Add(zoneOffset(moment, title)).Format(time.DateOnly)
}

// zoneOffset guesses the zone of a Unix time: Beijing's or Moscow's by its row's script, or else UTC. A site that
// knows only the day gives its own midnight, which in Europe is a full hour or two before UTC's.
func zoneOffset(moment time.Time, title string) time.Duration {
	const day = 24 * time.Hour
	untilMidnight := day - moment.Sub(moment.Truncate(day))
	switch {
	case strings.ContainsFunc(title, lexicon.IsHan):
		return 8 * time.Hour
	case strings.ContainsFunc(title, func(r rune) bool { return unicode.Is(unicode.Cyrillic, r) }):
		return 3 * time.Hour
	case untilMidnight == time.Hour, untilMidnight == 2*time.Hour:
		return untilMidnight
	}
	return 0
}

// LearnLink returns the Options.Link that gives a reply's records the addresses
// that a browser showed for them, or "" if there is none.
func LearnLink(reply []byte, contentType string, shown []document.Item) string {
	root, _ := parse(reply, contentType)
	addresses := map[string]string{}
	for _, item := range shown {
		addresses[lexicon.Fold(item.Title)] = item.URL
	}
	votes, best := map[string]int{}, ""
	for _, group := range root.groups() {
		title := titleColumn(group)
		for _, r := range group {
			address := addresses[lexicon.Fold(plain(r[title]))]
			for name, value := range r {
				if at := strings.LastIndex(address, value); at > 0 && value != "" {
					link := address[:at] + "{" + name + "}" + address[at+len(value):]
					votes[link]++
					if votes[link] > votes[best] || votes[link] == votes[best] && link < best {
						best = link
					}
				}
			}
		}
	}
	if votes[best] < 2 {
		return ""
	}
	return best
}

// IsAddress tells the address of a next page from a cursor, which in Base64 may have a slash too.
func IsAddress(next string) bool { return nextAddress.MatchString(next) }
