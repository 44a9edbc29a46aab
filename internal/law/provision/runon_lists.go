package provision

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/lang/tokens"
)

// This file finds the paragraphs and items within a line that has lost its breaks.

// innerPlaces returns where the paragraphs and items of such a line begin, in order.
// The line holds one article at most, whose label is passed over.
func innerPlaces(l Line, labelBytes int) []int {
	var lists listFinder
	var quotes quoteCount
	var places []int
	previous := ' '
	for at, r := range l.Text {
		beginsWord := !isBlank(r) && (isBlank(previous) || isChineseMark(previous) || r == '（')
		previous = r
		if !beginsWord || at < labelBytes {
			continue
		}
		before := l.Text[:at]
		quotes.readUpTo(before)
		if quotes.isOpen() {
			continue
		}
		if b, isBullet := readBullet(l.Text[at:]); isBullet {
			lists.add(placedBullet{b, at}, l.Text)
		}
		if followsChineseParagraph(before) || strings.HasSuffix(before, ". ") && beginsSignature(l.Text[at:]) {
			places = append(places, at)
		}
	}
	places = append(places, lists.places(l.Text)...)
	slices.Sort(places)
	for i := range places {
		places[i] += l.Start
	}
	return slices.Compact(places)
}

func isChineseMark(r rune) bool { return r == '。' || r == '；' || r == '：' }

// followsChineseParagraph reports whether a text ends in a full stop and a space. Chinese has no space between sentences.
func followsChineseParagraph(before string) bool {
	trimmed := strings.TrimRightFunc(before, isBlank)
	return len(trimmed) < len(before) && strings.HasSuffix(trimmed, "。")
}

type placedBullet struct {
	bullet
	at int
}

// listFinder believes the bullets of a line that count on from 1. The others only cite a paragraph or an item.
type listFinder struct {
	// first holds, for each style, a 1 that awaits its 2, and last the bullet that was last believed.
	first, last [letterBracket + 1]*placedBullet
	believed    []placedBullet
}

func (f *listFinder) add(b placedBullet, text string) {
	before, after := text[:b.at], text[b.at+len(b.label):]
	first, last := f.first[b.style], f.last[b.style]
	switch {
	case !endsClause(before):
		// A heading has no full stop to part it from its list.
		if b.value == 1 && first == nil && opensSentence(after) {
			f.first[b.style] = &b
		}
	case b.name == "1" || b.value == 1 && b.style == letterBracket:
		f.first[b.style] = &b
	case first != nil && b.follows(first.bullet) && b.value <= 2:
		f.believed = append(f.believed, *first, b)
		f.first[b.style], f.last[b.style] = nil, &b
	case last != nil && b.follows(last.bullet):
		f.believed = append(f.believed, b)
		f.first[b.style], f.last[b.style] = nil, &b
	}
}

// places returns where the items begin in their line.
func (f *listFinder) places(text string) (places []int) {
	for _, b := range f.believed {
		places = append(places, b.at)
	}
	last := f.last[chineseBracket]
	if last == nil || !strings.HasPrefix(text, "第") || strings.HasSuffix(text[:last.at], " ") {
		return places
	}
	// Not even a space is left of the article's line breaks. Only a list that its first sentence leads is surely in paragraph 1.
	if strings.Contains(text[:slices.Min(places)], "。") {
		return nil
	}
	if item, rest, _ := strings.Cut(text[last.at:], "。"); rest != "" {
		places = append(places, last.at+len(item)+len("。"))
	}
	return places
}

// clauseEnd matches what stands before an item of a list, but not before the second of "letras a), b) y c)".
var clauseEnd = pattern.New(`(?:[.:;。：；»”]|[^)],|[,;] [yoи]|[.;]\)|[）)]\s|^)\s*$`)

func endsClause(before string) bool {
	const lastBytes = 16
	return clauseEnd.MatchString(strings.ReplaceAll(before[max(0, len(before)-lastBytes):], "　", " "))
}

// opensSentence reports whether the words after a bullet begin a sentence, and do not go on with a citation such as （一）项.
func opensSentence(after string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(after, isBlank))
	return unicode.IsUpper(first) || tokens.IsHan(first) && first != '项'
}
