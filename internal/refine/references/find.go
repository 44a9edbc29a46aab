// Package references finds the documents that a text cites, amends, repeals or
// interprets, and chooses which of the library's each one is.
package references

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/record"
)

const (
	// MaxMentions is the most references kept for one document.
	MaxMentions      = 2000
	maxSentenceRunes = 400
)

var (
	sentenceEnd = regexp.MustCompile(`[。！？]|\p{Ll}{4}\.\s+\p{Lu}`)
	enumerator  = regexp.MustCompile(`^[\s\-–—•]*(?:[（(]?[\d一二三四五六七八九十a-zа-я]{1,3}[）).、．]|_|(?:\S+\s+){0,9}_)`)
	// A mention's strongest relation is the one kept.
	strength = []document.Relation{document.Cites, document.Interprets, document.Amends, document.Repeals}
)

// Find returns the documents that one document mentions, each once, in order.
func Find(d *document.Document) []record.Mention {
	l := languages()[d.Lang]
	if l == nil {
		l = &language{}
	}
	f := finder{language: l, own: Names(d), seen: map[ident.Key]int{}}
	// A report, a comment or a draft may speak of a repeal, but makes none.
	f.binding = d.Kind != document.News && d.Kind != document.Interpretation && !hasPhrase(strings.ToLower(d.Title), l.Draft)
	f.paragraph(d.Title, true)
	if d.Kind == document.Interpretation || strings.HasSuffix(d.Title, "解释") {
		f.interpret(0, len(f.mentions))
	}
	inTitle := len(f.mentions)
	for paragraph := range strings.Lines(d.FullText()) {
		f.paragraph(paragraph, false)
	}
	if d.Kind == document.Interpretation && inTitle == 0 {
		f.interpretNamedIn(d.Title)
	}
	return f.mentions
}

type finder struct {
	*language
	own      []ident.Key
	binding  bool
	mentions []record.Mention
	seen     map[ident.Key]int
	// listing is the relation of the list that an earlier paragraph announced, and lead is that paragraph.
	listing document.Relation
	lead    string
}

func (f *finder) interpret(from, to int) {
	for i := from; i < to; i++ {
		f.mentions[i].Relation = document.Interprets
	}
}

// interpretNamedIn picks the subject of a comment whose title has no quotes:
// the first mention that the title spells out.
func (f *finder) interpretNamedIn(title string) {
	if i := slices.IndexFunc(f.mentions, func(m record.Mention) bool {
		return m.Title != "" && strings.Contains(titleKey(title), titleKey(subject(m.Title)))
	}); i >= 0 {
		f.interpret(i, i+1)
	}
}

func (f *finder) paragraph(text string, isTitle bool) {
	text = strings.TrimSpace(text)
	targets, masked := f.targets(text)
	if text != "" && (len(targets) == 0 || !enumerator.MatchString(masked)) {
		f.listing = ""
	}
	if len(targets) > 0 {
		start := 0
		for _, end := range append(sentenceEnd.FindAllStringIndex(masked, -1), []int{len(masked), len(masked)}) {
			stop := end[1]
			if dot := strings.IndexByte(masked[end[0]:end[1]], '.'); dot >= 0 {
				stop = end[0] + dot + 1
			}
			n, _ := slices.BinarySearchFunc(targets, stop, func(t target, at int) int { return t.start - at })
			f.relate(text[start:stop], masked[start:stop], start, targets[:n], isTitle)
			targets, start = targets[n:], stop
		}
	}
	if !isTitle && announces(masked) {
		f.listing, f.lead = "", excerpt(text)
		for _, c := range findCues(findCues(nil, masked, f.After), masked, f.Before) {
			// The paragraphs after "X is amended as follows:" quote X's new wording; they list nothing.
			if c.relation == document.Repeals && (len(masked) == len(strings.ReplaceAll(masked, "_", "")) || hasPhrase(masked, f.Announces)) {
				f.listing = document.Repeals
			}
		}
	}
}

// relate gives each target of a sentence, which begins at offset in its paragraph, its relation.
func (f *finder) relate(text, masked string, offset int, targets []target, isTitle bool) {
	if len(targets) == 0 {
		return
	}
	s, own := f.sentence(masked, isTitle), excerpt(text)
	for i, t := range targets {
		t.start, t.end = t.start-offset, min(t.end-offset, len(masked))
		// The words between the target and its cue run from "from" to "to".
		relation, from := s.governing(t.start)
		to, quoted := t.start, own
		if following, end := s.following(t.end); relation == "" && following != "" {
			relation, from, to = following, max(from, t.start-60), end
		}
		if relation == "" && f.listing != "" && offset == 0 && (i == 0 || !s.brackets.within(from, to)) {
			relation, quoted = f.listing, excerpt(f.lead+" "+own)
		}
		if relation == document.Repeals && (s.partial.within(from, to) || strings.HasPrefix(strings.TrimLeft(masked[t.end:], "）)"), "第")) {
			relation = document.Amends
		}
		if !f.binding || relation == "" {
			relation = document.Cites
		}
		f.add(t, relation, quoted)
	}
}

// excerpt cuts a sentence to the length that is kept as evidence.
func excerpt(sentence string) string {
	sentence, runes := strings.TrimSpace(sentence), 0
	for at := range sentence {
		if runes++; runes > maxSentenceRunes {
			return sentence[:at] + "…"
		}
	}
	return strings.Clone(sentence)
}

func (f *finder) add(t target, relation document.Relation, sentence string) {
	mention := record.Mention{Reference: document.Reference{Relation: relation, Number: t.number, Title: t.title}}
	keys := Wanted(mention)
	// A document may repeal an earlier one of its own title, but never one of its own number.
	if slices.Contains(f.own, keys[0]) && (relation != document.Repeals || t.number != "") {
		return
	}
	if relation == document.Repeals || relation == document.Amends {
		mention.Sentence = sentence
	}
	i, known := f.seen[keys[0]]
	if !known && len(keys) > 1 { // named before by its title alone
		i, known = f.seen[keys[1]]
		known = known && f.mentions[i].Number == ""
	}
	if !known {
		if len(f.mentions) == MaxMentions {
			return
		}
		i, f.mentions = len(f.mentions), append(f.mentions, mention)
	}
	earlier := &f.mentions[i]
	earlier.Number, earlier.Title = cmp.Or(earlier.Number, t.number), cmp.Or(earlier.Title, t.title)
	if slices.Index(strength, relation) > slices.Index(strength, earlier.Relation) {
		earlier.Relation, earlier.Sentence = relation, mention.Sentence
	}
	for _, key := range keys {
		f.seen[key] = i
	}
}
