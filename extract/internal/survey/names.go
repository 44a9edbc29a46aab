package survey

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
)

var (
	// bylineWords gives each word its part in a byline: by, label, verb, joint, particle, after or body.
	bylineWords = lexicon.Table("byline")
	buttonWords = lexicon.Table("button")
)

// AuthorIn returns the name or names in a byline, or "". It leaves out the "by"
// before them, and the date, handle, post or site that follows.
func (s *Survey) AuthorIn(text string) string {
	text = withoutBy(strings.Join(strings.Fields(lexicon.Head(text, 300)), " "))
	if strings.Contains(text, "://") {
		return ""
	}
	if name := signedIn(text); name != "" {
		return name
	}
	if dates := s.Calendar.Find(text); len(dates) > 0 {
		text = text[:dates[0].Start]
	}
	if at := strings.IndexAny(text, "@|•·~(（【】©"); at > 1 {
		text = text[:at]
	}
	words := strings.Fields(strings.TrimRight(text, ": "))
	for i, word := range words {
		if first, _ := utf8.DecodeRuneInString(word); i > 0 && (unicode.IsDigit(first) || s.endsName(word)) {
			words = words[:i]
			break
		}
	}
	for len(words) > 1 && isLink(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	name := s.leadingPersons(strings.Trim(strings.Join(words, " "), " ,;:/·•-–—(»>"))
	if !s.isName(name) {
		return ""
	}
	return name
}

var namesPart = lexicon.Lazy(` ?[,;/] ?| [-–—] |$`)

// leadingPersons cuts a list that starts with persons where it goes on with their post or body.
func (s *Survey) leadingPersons(list string) string {
	start, end := 0, 0
	for _, sign := range namesPart().FindAllStringIndex(list, -1) {
		if !s.isPerson(strings.TrimPrefix(list[start:sign[0]], "and ")) {
			break
		}
		start, end = sign[1], sign[0]
	}
	return cmp.Or(list[:end], list)
}

var signature = lexicon.Pattern("signed")

// signedIn returns the reporter that a Chinese text names, as in （记者 张三）.
func signedIn(text string) string {
	if strings.ContainsFunc(text, lexicon.IsHan) {
		if groups := signature().FindStringSubmatch(text); groups != nil {
			return strings.TrimSpace(cmp.Or(groups[1:]...))
		}
	}
	return ""
}

// withoutBy cuts "by", "written by" and their like from the start of a text.
func withoutBy(text string) string {
	if label, name, found := strings.Cut(text, "："); found && lexicon.Look(bylineWords(), label) == "label" {
		return name
	}
	for rest, n := text, 0; n < 3; n++ {
		word, after, _ := strings.Cut(rest, " ")
		switch lexicon.Look(bylineWords(), word) {
		case "by", "label":
			return after
		case "verb":
			rest = after
		default:
			return text
		}
	}
	return text
}

// endsName reports whether a word goes on with something else than the names before it.
func (s *Survey) endsName(word string) bool {
	switch lexicon.Look(bylineWords(), word) {
	case "after", "verb":
		return true
	}
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsLower(first) && lexicon.Look(datelineWords(), word) != "" && !isLink(word) || strings.HasSuffix(word, ":") || strings.HasPrefix(word, "//")
}

// isLink reports whether a word may stand between names, or within one, in lower case.
func isLink(word string) bool {
	meaning := lexicon.Look(bylineWords(), word)
	return word == "&" || word == "/" || word == strings.ToLower(word) && (meaning == "joint" || meaning == "by")
}

func (s *Survey) isName(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return len(name) > 1 && len(name) < 120 && !strings.ContainsAny(name, "@|:：?!{<【") && strings.Count(name, " ") < 14 && !unicode.IsDigit(first) &&
		(lexicon.Size(name) < 40 || !lexicon.IsHan(first)) && lexicon.Fold(name) != "" && cmp.Or(lexicon.Look(bylineWords(), name), "body") == "body" &&
		s.Names.Known(name) == "" && !fields.SaysNone(name) && lexicon.Look(buttonWords(), name) == ""
}

// isPhrase reports whether words are part of a sentence, which a name with a small word in it is not.
func isPhrase(words string) bool {
	small := 0
	for i, word := range strings.Fields(words) {
		if first, _ := utf8.DecodeRuneInString(word); unicode.IsLower(first) && !isLink(word) && !strings.Contains(word, ".") {
			small++
		} else if i > 0 && word == strings.ToLower(word) && lexicon.Look(bylineWords(), word) == "by" && small > 0 {
			return true
		}
	}
	return small > 1
}

// isPerson reports whether a name looks like one or more persons' full names, and not an account's or a body's.
func (s *Survey) isPerson(name string) bool {
	words := strings.Fields(name)
	for _, word := range words {
		first, _ := utf8.DecodeRuneInString(word)
		if lexicon.IsHan(first) {
			return utf8.RuneCountInString(word) <= 4 && !s.namesSite(name) && !fields.NamesBody(name) && !strings.ContainsAny(word, "网網报報社")
		}
		if !unicode.IsUpper(first) && !isLink(word) || lexicon.Look(bylineWords(), word) == "body" || strings.ContainsAny(word, "0123456789") {
			return false
		}
	}
	return len(words) > 1 && !isLink(words[0]) && !s.namesSite(name)
}

// namesSite reports whether a name is the site's own, or its domain.
func (s *Survey) namesSite(name string) bool {
	folded, site := lexicon.Fold(name), lexicon.Fold(s.Site)
	return folded == site || len(site) > 3 && strings.Contains(folded, site) && len(folded) < len(site)+8 || s.Page.HostEndsIn([]string{folded + ".", strings.ToLower(name)}) ||
		strings.Contains(lexicon.Head(s.Page.URL, 40), folded+".") || strings.Contains(name, "www.")
}
