// Package mention finds the documents that a text cites, rests on, amends, repeals or interprets.
package mention

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/lang/tokens"
)

const (
	// MaxMentions is the most references kept for one document.
	MaxMentions      = 2000
	maxSentenceRunes = 400
)

// Mention is a reference with the sentence that makes it. One with neither number nor title is to the text itself.
type Mention struct {
	document.Reference
	// Sentence is kept for amendments and repeals.
	Sentence string `json:"sentence,omitempty"`
	// Since is the day on which a repeal takes effect, when its sentence names one, or Undated.
	Since string `json:"since,omitempty"`
}

// Undated stands for the day of a repeal that waits for an event, such as another act. It sorts after all days.
const Undated = "undated"

// Changes reports whether a mention amends or repeals its target.
func (m Mention) Changes() bool {
	return m.Relation == document.Amends || m.Relation == document.Repeals
}

var (
	enumerator = pattern.New(`^(?:[\-–—•]|[（(]?(?:[\d一二三四五六七八九十百]{1,4}|[a-zñа-я])(?:\.?[ºª]|[）).、．])|\d{1,4}\s+\p{Han})\s*`)
	// namesFirst matches a paragraph, with its targets blanked, that has few words before one.
	namesFirst = pattern.New(`^(?:\S+\s+){0,12}_`)
	// A mention's strongest relation is the one kept.
	strength = []document.Relation{document.Cites, document.BasedOn, document.Interprets, document.Amends, document.Repeals}
)

// Find returns what a document's title and texts mention, each once, in order.
func Find(d *document.Document, texts []Text) []Mention {
	l := languages()[d.Lang]
	if l == nil {
		l = &language{}
	}
	f := finder{language: l, doc: d, seen: map[seenKey]int{}}
	// A report, a comment or a draft may speak of a repeal, but makes none.
	f.binding = d.Kind != document.News && d.Kind != document.Interpretation && !hasPhrase(strings.ToLower(d.Title), l.Draft)
	f.amending = strings.Contains(d.Title, "修改")

	f.inTitle = true
	f.paragraph(paragraph{text: d.Title})
	f.inTitle = false
	namedInTitle := len(f.mentions)
	if d.Kind == document.Interpretation || strings.HasSuffix(d.Title, "解释") && !f.amending {
		for i := range f.mentions {
			f.mentions[i].Relation = document.Interprets
		}
	}
	for _, text := range texts {
		for _, p := range l.paragraphs(text) {
			f.paragraph(p)
		}
	}
	if d.Kind == document.Interpretation && namedInTitle == 0 {
		f.interpretNamedIn(d.Title)
	}
	return f.mentions
}

type finder struct {
	*language
	doc *document.Document
	// binding is set on a document that can amend and repeal, and amending on one whose title says that it amends.
	binding, amending bool
	inTitle           bool
	mentions          []Mention
	seen              map[seenKey]int
	list              list
	// annexSince is the day on which the repeals that a Russian act lists in its annex take effect.
	annexSince string
	// announced is the act that the last paragraph, announcement, named before it ended in a colon.
	announced    *target
	announcement string
}

// seenKey is a number or a title, with the day and the provision that are meant.
type seenKey struct{ name, date, provision string }

// interpretNamedIn picks the subject of a comment whose title has no quotes:
// the first mention that the title spells out.
func (f *finder) interpretNamedIn(title string) {
	for i, m := range f.mentions {
		if m.Title != "" && strings.Contains(TitleKey(title), TitleKey(m.Title)) {
			f.mentions[i].Relation = document.Interprets
			return
		}
	}
}

func (f *finder) paragraph(p paragraph) {
	f.findOwnProvisions(p)
	f.list.pass(p.text)
	if f.takeRow(p) {
		return
	}
	targets, masked := f.targets(p.text)
	f.amendIfRewritten(p, targets)
	opensWithAct := len(targets) > 0 && targets[0].start < reach/2
	if opensWithAct && p.role == operative && announces(p.text) {
		f.announced, f.announcement = &targets[0], excerpt(p.text)
	}
	isEntry := enumerator.MatchString(p.text) || namesFirst.MatchString(masked)
	if !isEntry && !f.list.survives(p.text) || len(targets) == 0 && headsOtherList(p.text) {
		f.list = list{}
	}
	for start := 0; len(targets) > 0; {
		stop := start + sentenceLength(masked[start:])
		n, _ := slices.BinarySearchFunc(targets, stop, func(t target, at int) int { return t.start - at })
		f.relate(p, masked, start, stop, targets[:n])
		targets, start = targets[n:], stop
	}
	if !f.inTitle && p.role == operative {
		f.noteLead(p.text, masked)
	}
}

// sentenceLength measures a text's first sentence. A full stop after a short word, as in "art. 5", ends none.
func sentenceLength(masked string) int {
	const minWordRunes = 4
	wordRunes := 0
	for i, r := range masked {
		switch {
		case r == '。', r == '！', r == '？':
			return i + utf8.RuneLen(r)
		case r == '.' && wordRunes >= minWordRunes && strings.HasPrefix(masked[i:], ". "):
			if next, _ := utf8.DecodeRuneInString(masked[i+len(". "):]); unicode.IsLetter(next) {
				return i + 1
			}
		}
		wordRunes++
		if r != '_' && !unicode.IsLetter(r) {
			wordRunes = 0
		}
	}
	return len(masked)
}

// relate gives each target of a sentence, which runs from start to stop in its paragraph, its relation.
func (f *finder) relate(p paragraph, masked string, start, stop int, targets []target) {
	if len(targets) == 0 {
		return
	}
	s := f.sentence(masked[start:stop], f.inTitle)
	own := excerpt(p.text[start:stop])
	namedDay := sync.OnceValue(func() string { return f.startOfRepeal(s.masked) })
	for i, t := range targets {
		at := stretch{t.start - start, min(t.end, stop) - start}
		relation, words := s.relationOf(at)
		quoted := own
		isInBrackets := i > 0 && s.brackets.within(words.start, at.start)
		mayBeEntry := relation == "" && start == 0 && !isInBrackets
		switch {
		case mayBeEntry && f.list.relation != "":
			relation, quoted = f.list.relation, excerpt(f.list.lead+" "+own)
			t.since = f.list.since
		case mayBeEntry && f.amending && i == 0 && amendedHeading.MatchString(masked[:t.start]):
			relation = document.Amends
		}
		if relation == document.Repeals {
			next := stop
			if i+1 < len(targets) {
				next = targets[i+1].start
			}
			relation = f.extentOfRepeal(s, at, words, next-start)
			if t.provision != "" || i == 0 && partsOf.MatchString(masked[:t.start]) {
				relation = document.Amends
			}
			t.since = cmp.Or(namedDay(), t.since)
		}
		f.add(t, f.allowed(relation, p, t), quoted)
	}
}

// partsOf matches what stands before the act in an entry such as "b) De la Ley 2/1992, los artículos 50 a 55".
var partsOf = pattern.New(`^\S{0,4}\s*(?:de la|del|en la|en el) $`)

// amendIfRewritten has a paragraph such as "Uno. El artículo 5 queda redactado…" amend the act that the one before has announced.
func (f *finder) amendIfRewritten(p paragraph, targets []target) {
	announced := f.announced
	f.announced = nil
	canAmend := p.role == operative && f.binding
	if announced == nil || len(targets) > 0 || !canAmend {
		return
	}
	if hasPhrase(strings.ToLower(p.text), f.After[document.Amends]) {
		f.add(*announced, document.Amends, excerpt(f.announcement+" "+p.text))
	}
}

// amendedHeading matches what stands before the act that an item of an amending decision is about.
var amendedHeading = pattern.New(`^[（(]?[一二三四五六七八九十百]{1,4}[、）)]\s*[将对在]?$`)

// allowed lowers a relation to what a paragraph can do.
func (f *finder) allowed(relation document.Relation, p paragraph, t target) document.Relation {
	switch {
	case relation == "", !f.binding, p.role == aside, t.inQuotation:
		return document.Cites
	case relation == document.BasedOn:
		if p.opening || strings.Contains(p.text, "制定本") {
			return relation
		}
		return document.Cites
	case p.role == preamble:
		return document.Cites
	}
	return relation
}

// excerpt cuts a sentence to the length that is kept as evidence.
func excerpt(sentence string) string {
	sentence = strings.TrimSpace(sentence)
	runes := 0
	for at := range sentence {
		runes++
		if runes > maxSentenceRunes {
			return sentence[:at] + "…"
		}
	}
	return strings.Clone(sentence)
}

// isSelf reports whether a target is the document itself. A document may repeal
// an earlier one of its own title, but never one of its own number.
func (f *finder) isSelf(t target, relation document.Relation) bool {
	if t.number != "" {
		return f.doc.Kind != document.Interpretation && fields.NumberKey(t.number) == fields.NumberKey(f.doc.Number)
	}
	if t.title == "" || relation == document.Repeals {
		return false
	}
	if t.date != "" && f.doc.Lang == "es" {
		return t.date == f.doc.Issued && f.inTitle
	}
	return TitleKey(t.title) == TitleKey(f.doc.Title)
}

func (f *finder) add(t target, relation document.Relation, sentence string) {
	if f.isSelf(t, relation) {
		return
	}
	m := Mention{Reference: document.Reference{Relation: relation, Number: t.number, Title: t.title, Date: t.date, Provision: t.provision}}
	if m.Changes() {
		m.Sentence = sentence
	}
	if relation == document.Repeals {
		m.Since = t.since
	}
	keys := keysOf(t)
	i, known := f.seen[keys[0]]
	if !known && len(keys) > 1 { // named before by its title alone
		i, known = f.seen[keys[1]]
		known = known && f.mentions[i].Number == ""
	}
	if known && differ(f.mentions[i].Date, t.date) {
		keys[0].date = t.date // another act of the same name
		i, known = f.seen[keys[0]]
		keys = keys[:1]
	}
	if !known {
		// Citations make way for what changes other acts.
		room := MaxMentions
		if !m.Changes() {
			room /= 2
		}
		if len(f.mentions) >= room {
			return
		}
		i = len(f.mentions)
		f.mentions = append(f.mentions, m)
	}
	earlier := &f.mentions[i]
	earlier.Number = cmp.Or(earlier.Number, t.number)
	earlier.Title = cmp.Or(earlier.Title, t.title)
	earlier.Date = cmp.Or(earlier.Date, t.date)
	if slices.Index(strength, relation) > slices.Index(strength, earlier.Relation) {
		earlier.Relation, earlier.Sentence = relation, m.Sentence
	}
	earlier.Since = cmp.Or(earlier.Since, m.Since) // a title may announce the repeal that the text dates
	for _, key := range keys {
		f.seen[key] = i
	}
}

// keysOf returns the names of a target, the surest first.
func keysOf(t target) []seenKey {
	var keys []seenKey
	if t.number != "" {
		keys = append(keys, seenKey{name: "number " + fields.NumberKey(t.number), provision: t.provision})
	}
	if t.title != "" || t.number == "" {
		keys = append(keys, seenKey{name: tokens.Key(t.title), provision: t.provision})
	}
	return keys
}

func differ(a, b string) bool { return a != "" && b != "" && a != b }

var (
	// editionNote matches what stands in brackets after a title, but for the number of a part, as in 解释（二）.
	editionNote = pattern.New(`\s*[（(](?:\d{4}[^（()）]*|已?(?:失效|废止|修订|修正|修改)[^（()）]*)[）)]$`)
	coverNote   = pattern.New(`(?:印发|发布|公布|颁布)[《〈]?([^《》]{4,}?)[》〉]?的(?:通知|公告|令)$`)
)

// TitleKey is equal for the ways in which an act's title is written. A covering
// notice has the key of the text that it issues, and the body before 关于 is left out.
func TitleKey(title string) string {
	if strings.HasSuffix(title, "）") || strings.HasSuffix(title, ")") {
		title = editionNote.ReplaceAllString(title, "")
	}
	if strings.Contains(title, "的") {
		if inner := coverNote.FindStringSubmatch(title); inner != nil {
			title = inner[1]
		}
	}
	_, subject := SplitTitle(title)
	return strings.ReplaceAll(tokens.Key(subject), "中华人民共和国", "")
}

// SplitTitle divides a Chinese title such as 国务院关于…的决定 into the body that it names, if any, and the rest.
func SplitTitle(title string) (body, subject string) {
	at := strings.Index(title, "关于")
	if at < 0 || strings.ContainsAny(title[:at], "《〈") {
		return "", title
	}
	return strings.TrimSpace(title[:at]), title[at:]
}
