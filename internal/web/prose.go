package web

import (
	"cmp"
	"fmt"
	"html/template"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/app"
)

// divisions are the provisions whose first line is a heading.
var divisions = []document.ProvisionType{
	document.BookProvision, document.PartProvision, document.TitleProvision, document.ChapterProvision,
	document.SectionProvision, document.SubsectionProvision, document.AnnexProvision,
}

func isArticle(p document.Provision) bool {
	return p.Type == document.ArticleProvision || p.Type == document.DispositionProvision
}

// typesetter writes one of a document's texts as HTML.
type typesetter struct {
	strings.Builder
	v           *visit
	d           *document.Document
	highlighter app.Highlighter
	// articles maps the labels of the text's articles to their ids.
	articles map[string]string
	// others holds the names by which it refers to documents of the library.
	others []named
}

type named struct{ name, id string }

// Prose sets one of a document's texts as paragraphs: its own for 0, and else an attachment's, counted from 1.
// Each provision can be linked to, and references are links.
func (v *visit) Prose(d *document.Document, which int) template.HTML {
	text := d.Text
	if which > 0 {
		text = d.Attachments[which-1].Text
	}
	provisions := slices.DeleteFunc(slices.Clone(d.Provisions), func(p document.Provision) bool { return p.Attachment != which })
	t := &typesetter{v: v, d: d, highlighter: v.highlighter(), articles: map[string]string{}, others: namedIn(d)}
	for _, p := range provisions {
		if p.Type == document.ArticleProvision {
			t.articles[p.Label], t.articles[p.ID] = p.ID, p.ID
		}
	}
	end := 0
	for _, line := range linesOf(text, provisions) {
		end += utf8.RuneCountInString(line)
		begun := 0
		for begun < len(provisions) && provisions[begun].Start < end {
			begun++
		}
		t.paragraph(strings.TrimSpace(line), provisions[:begun])
		provisions = provisions[begun:]
	}
	return template.HTML(t.String())
}

// linesOf cuts a text after each line, and before each provision that runs on within one.
func linesOf(text string, provisions []document.Provision) (lines []string) {
	from, count := 0, 0
	for at := range text {
		begins := at > 0 && text[at-1] == '\n'
		for ; len(provisions) > 0 && provisions[0].Start <= count; provisions = provisions[1:] {
			begins = begins || strings.TrimSpace(text[from:at]) != ""
		}
		if begins {
			lines, from = append(lines, text[from:at]), at
		}
		count++
	}
	return append(lines, text[from:])
}

// namedIn returns the names of the library's documents that one refers to. A name that stands for several is left out.
func namedIn(d *document.Document) []named {
	const most = 300
	ids := map[string]string{}
	for _, r := range d.References {
		name := cmp.Or(r.Number, r.Title)
		if id, isKnown := ids[name]; isKnown && id != r.ID {
			ids[name] = ""
		} else if len(ids) < most {
			ids[name] = r.ID
		}
	}
	var others []named
	for name, id := range ids {
		if name != "" && id != "" && id != d.ID {
			others = append(others, named{name, id})
		}
	}
	return others
}

// paragraph writes a line, with the provisions that begin in it.
func (t *typesetter) paragraph(line string, begun []document.Provision) {
	const longestHeading = 200
	var first document.Provision
	for i, p := range begun {
		fmt.Fprintf(t, `<span id="%s"></span>`, html.EscapeString(p.ID))
		if i == 0 {
			first = p
		}
	}
	tag := "p"
	if slices.Contains(divisions, first.Type) && len(line) < longestHeading {
		tag = "h2"
	}
	fmt.Fprintf(t, "<%s>", tag)
	if rest, isLabelled := strings.CutPrefix(line, first.Label); isLabelled && isArticle(first) {
		t.label(first)
		line = rest
	}
	done := 0
	for _, l := range t.linksIn(line) {
		if l.start < done {
			continue
		}
		mark(&t.Builder, t.highlighter, line[done:l.start])
		fmt.Fprintf(t, `<a href="%s">`, html.EscapeString(l.target))
		mark(&t.Builder, t.highlighter, line[l.start:l.end])
		t.WriteString("</a>")
		done = l.end
	}
	mark(&t.Builder, t.highlighter, line[done:])
	fmt.Fprintf(t, "</%s>\n", tag)
}

// label writes an article's number as a link to it, after the tools that stand in the margin.
func (t *typesetter) label(p document.Provision) {
	escape := html.EscapeString
	fmt.Fprintf(t, `<span class="tools" lang="%s"><button type="button" class="plain" data-copy="%s" data-done="%s">%s</button> <a href="/documents/%s/elsewhere?at=%s">%s</a>`,
		t.v.Lang, escape(app.Cite(t.d, p.Label)), escape(t.v.T("copied")), escape(t.v.T("copy_citation")),
		url.PathEscape(t.d.ID), url.QueryEscape(p.ID), escape(t.v.T("elsewhere")))
	if t.v.Admin() {
		fmt.Fprintf(t, ` <a href="/collections?document=%s&amp;at=%s">%s</a>`, url.QueryEscape(t.d.ID), url.QueryEscape(p.ID), escape(t.v.T("collect")))
	}
	fmt.Fprintf(t, `</span><a class="label" href="#%s">%s</a>`, url.PathEscape(p.ID), escape(p.Label))
}

type link struct {
	start, end int
	target     string
}

// ownArticle finds a reference to an article of the same act: its label in Chinese, and else its number.
var ownArticle = regexp.MustCompile(`本(?:法|条例|办法|规定|细则|解释)(第[一二三四五六七八九十百千零\d]+条(?:之[一二三四五六七八九十]+)?)` +
	`|(?i)(?:artículo|стать\pL+) (\d+(?:\.\d+)?)(?: de (?:esta|este|la presente|el presente) | настоящего )`)

// linksIn returns the references in a line, in order and the longer first. They may overlap.
func (t *typesetter) linksIn(line string) []link {
	var links []link
	for _, at := range ownArticle.FindAllStringSubmatchIndex(line, -1) {
		start, end := max(at[2], at[4]), max(at[3], at[5])
		number, _, _ := strings.Cut(line[start:end], ".")
		isParagraph := t.d.Lang == "es" // artículo 20.2 is a paragraph, but статья 158.1 an article of its own
		id := t.articles[line[start:end]]
		if id == "" && (isParagraph || number == line[start:end]) {
			id = t.articles["art_"+number]
		}
		if id != "" {
			links = append(links, link{start, end, "#" + url.PathEscape(id)})
		}
	}
	for _, other := range t.others {
		start := strings.Index(line, other.name)
		if start >= 0 && standsAlone(line, start, start+len(other.name)) {
			links = append(links, link{start, start + len(other.name), "/documents/" + url.PathEscape(other.id)})
		}
	}
	slices.SortFunc(links, func(a, b link) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	return links
}

// standsAlone reports whether a stretch of a line is not part of a longer name or number.
func standsAlone(line string, start, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(line[:start])
	after, _ := utf8.DecodeRuneInString(line[end:])
	return !unicode.IsDigit(before) && !unicode.IsLetter(after) && !unicode.IsDigit(after)
}

// contentsEntry is a line of a table of contents.
type contentsEntry struct {
	document.Provision
	// Depth counts the divisions that hold it.
	Depth int
}

// contentsOf lists a document's divisions or, when it has none, its articles. A short text has no table.
func contentsOf(d *document.Document) []contentsEntry {
	const fewest = 8
	var parts, articles []contentsEntry
	depths := map[string]int{"": -1}
	for _, p := range d.Provisions {
		switch {
		case slices.Contains(divisions, p.Type):
			depths[p.ID] = depths[p.Parent] + 1
			parts = append(parts, contentsEntry{p, depths[p.ID]})
		case isArticle(p):
			articles = append(articles, contentsEntry{p, 0})
		}
	}
	if len(parts)+len(articles) < fewest {
		return nil
	}
	if len(parts) > 1 {
		return parts
	}
	return articles
}
