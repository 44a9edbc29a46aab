package page

import (
	"hash/maphash"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/lexicon"
)

// Hint is a set of roles that an element's tag, class, id or role suggests.
type Hint uint32

// The roles, in the order of HintNames.
const (
	Menu Hint = 1 << iota
	Header
	Footer
	Sidebar
	Widget
	Comment
	Share
	Related
	Advert
	Notice
	Crumb
	Pager
	Body
	Prose
	Title
	Lead
	Byline
	Author
	Date
	Modified
	Caption
	Tags
	Unseen
	Listing
	Contents
	Article
	Main
	Form
	Quote
	Media
)

// HintNames names the roles as the lexicon does.
var HintNames = [...]string{
	"menu", "header", "footer", "sidebar", "widget", "comment", "share", "related", "advert", "notice", "crumb", "pager", "body", "prose", "title",
	"lead", "byline", "author", "date", "modified", "caption", "tags", "unseen", "list", "contents", "article", "main", "form", "quote", "media",
}

// Chrome holds the roles of a site's frame around the content.
const Chrome = Menu | Footer | Sidebar | Comment | Share | Advert | Notice | Crumb

var hintWords = sync.OnceValue(func() map[string]Hint {
	words := map[string]Hint{}
	for _, line := range lexicon.Lines("hint") {
		for _, word := range line.Entries {
			words[word] |= 1 << (slices.Index(HintNames[:], line.Key) + 1) >> 1 // none for a plain word
		}
	}
	return words
})

var stateWords = lexicon.Table("state")

func tagHint(tag atom.Atom) Hint {
	switch tag {
	case atom.Nav, atom.Menu:
		return Menu
	case atom.Header:
		return Header
	case atom.Footer:
		return Footer
	case atom.Aside:
		return Sidebar
	case atom.Figcaption:
		return Caption
	case atom.Figure:
		return Media
	case atom.Time:
		return Date
	case atom.Dialog:
		return Notice
	case atom.Article:
		return Article
	case atom.Main:
		return Main
	case atom.Form, atom.Label, atom.Button:
		return Form
	case atom.Blockquote, atom.Pre:
		return Quote
	}
	return 0
}

// hintCache remembers hints by a hash of what gave them, since the pages of a site repeat their class names.
type hintCache [8192]struct {
	hash  uint64
	hints Hint
}

var (
	hintCaches = sync.Pool{New: func() any { return new(hintCache) }}
	hintSeed   = maphash.MakeSeed()
)

// of returns the hints of a class attribute's names, or of an id.
func (c *hintCache) of(names string) Hint {
	for names != "" && lexicon.IsDigit(names[len(names)-1]) { // "item-17" says what "item-18" does
		names = names[:len(names)-1]
	}
	if names == "" {
		return 0
	}
	hash := maphash.String(hintSeed, names)
	slot := &c[hash%uint64(len(c))]
	if slot.hash == hash {
		return slot.hints
	}
	var hints Hint
	if strings.Contains(names, " ") {
		for name := range strings.SplitSeq(names, " ") {
			hints |= c.of(name)
		}
	} else {
		hints = nameHints(names)
	}
	slot.hash, slot.hints = hash, hints
	return hints
}

// nameHints reads the words of one name: "mainNav-body" has three.
// Two words in a row also count as one.
func nameHints(name string) Hint {
	var hints Hint
	var buffer [64]byte
	words := hintWords()
	pair, split := buffer[:0], 0
	for i := 0; i <= len(name); i++ {
		c := byte(' ')
		if i < len(name) {
			c = name[i]
		}
		letter := isLetter(c)
		if word := pair[split:]; len(word) > 0 && (!letter || c <= 'Z' && name[i-1] >= 'a') {
			if split == 0 && c == '-' && lexicon.Look(stateWords(), string(word)) != "" {
				// "category-menu" and "has-sidebar" describe something else than this element.
				return hints
			}
			hints |= wordHints(words, word)
			if split > 0 {
				hints |= words[string(pair)]
			}
			pair = pair[:copy(pair, word)]
			split = len(pair)
		}
		if letter {
			pair = append(pair, c|0x20)
		}
	}
	return hints
}

func wordHints(words map[string]Hint, word []byte) Hint {
	hints, known := words[string(word)]
	if known {
		return hints
	}
	for n := 2; n <= len(word)-2 && len(word) < 24; n++ {
		head, headKnown := words[string(word[:n])]
		tail, tailKnown := words[string(word[n:])]
		if n >= 5 && len(word)-n >= 4 || tailKnown {
			hints |= head
		}
		if len(word)-n >= 5 || headKnown {
			hints |= tail
		}
	}
	return hints
}
