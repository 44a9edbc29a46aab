package survey

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/pattern"
)

var (
	bylineWords = lexicon.Table("byline")
	buttonWords = lexicon.Table("button")
)

// roleInByline returns a word's part in a byline: by, label, verb, joint, after, body, or "".
func roleInByline(word string) string { return lexicon.Look(bylineWords(), word) }

func meansBy(word string) bool {
	role := roleInByline(word)
	return role == "by" || role == "label"
}

func isLowerCase(text string) bool { return text == strings.ToLower(text) }

// AuthorIn returns the name or names in a byline, or "". It leaves out the "by"
// before them, and the date, handle, post or site that follows.
func (s *Survey) AuthorIn(text string) string {
	const longest = 300 // bytes
	text = withoutBy(strings.Join(strings.Fields(lexicon.Head(text, longest)), " "))
	if strings.Contains(text, "://") {
		return ""
	}
	if name := reporterIn(text); name != "" {
		return name
	}
	if dates := s.Calendar.Find(text); len(dates) > 0 {
		text = text[:dates[0].Start]
	}
	if at := strings.IndexAny(text, "@|•·~(（【】©"); at > 1 {
		text = text[:at]
	}
	name := strings.Trim(wordsOfNames(text), " ,;:/·•-–—(»>")
	name = s.leadingPersons(name)
	if !s.isName(name) {
		return ""
	}
	return name
}

// wordsOfNames returns a text up to the first word that goes on with something else than names.
func wordsOfNames(text string) string {
	words := strings.Fields(strings.TrimRight(text, ": "))
	for i, word := range words {
		if i > 0 && endsNames(word) {
			words = words[:i]
			break
		}
	}
	for len(words) > 1 && isJoint(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	return strings.Join(words, " ")
}

func endsNames(word string) bool {
	role, initial := roleInByline(word), lexicon.Initial(word)
	switch {
	case role == "after", role == "verb", unicode.IsDigit(initial):
		return true
	case strings.HasSuffix(word, ":"), strings.HasPrefix(word, "//"):
		return true
	}
	return unicode.IsLower(initial) && lexicon.Look(datelineWords(), word) != "" && !isJoint(word)
}

var nameSeparator = pattern.New(` ?[,;/] ?| [-–—] |$`)

// leadingPersons cuts a list that starts with persons where it goes on with their post or body.
func (s *Survey) leadingPersons(list string) string {
	start, end := 0, 0
	for _, separator := range nameSeparator.FindAllStringIndex(list, -1) {
		if !s.isPerson(strings.TrimPrefix(list[start:separator[0]], "and ")) {
			break
		}
		end, start = separator[0], separator[1]
	}
	return cmp.Or(list[:end], list)
}

var reporterCredit = lexicon.Pattern("signed")

// reporterIn returns the reporter that a Chinese text names, as in （记者 张三）.
func reporterIn(text string) string {
	if !lexicon.HasHan(text) {
		return ""
	}
	groups := reporterCredit.FindStringSubmatch(text)
	if groups == nil {
		return ""
	}
	return strings.TrimSpace(cmp.Or(groups[1:]...))
}

// withoutBy cuts "by", "written by" and their like from the start of a text.
func withoutBy(text string) string {
	const maxWords = 3
	label, name, found := strings.Cut(text, "：")
	if found && roleInByline(label) == "label" {
		return name
	}
	rest := text
	for range maxWords {
		word, after, _ := strings.Cut(rest, " ")
		if meansBy(word) {
			return after
		}
		if roleInByline(word) != "verb" {
			break
		}
		rest = after
	}
	return text
}

// isJoint reports whether a word may stand between names, or within one, in lower case.
func isJoint(word string) bool {
	if word == "&" || word == "/" {
		return true
	}
	role := roleInByline(word)
	return (role == "joint" || role == "by") && isLowerCase(word)
}

// isName reports whether a text could be the name of persons, an account or a body.
func (s *Survey) isName(name string) bool {
	const longest, maxWords, chineseSize = 120, 14, 40
	initial := lexicon.Initial(name)
	switch {
	case len(name) < 2, len(name) >= longest, strings.Count(name, " ") >= maxWords:
		return false
	case lexicon.IsHan(initial) && lexicon.Size(name) >= chineseSize:
		return false
	case unicode.IsDigit(initial), strings.ContainsAny(name, "@|:：?!{<【"), lexicon.Fold(name) == "":
		return false
	case s.Names.Known(name) != "", fields.SaysNone(name), lexicon.Look(buttonWords(), name) != "":
		return false
	}
	role := roleInByline(name)
	return role == "" || role == "body"
}

// isPhrase reports whether words are part of a sentence, which a name with one small word in it is not.
func isPhrase(words string) bool {
	small := 0
	for word := range strings.FieldsSeq(words) {
		isSmall := unicode.IsLower(lexicon.Initial(word)) && !isJoint(word) && !strings.Contains(word, ".")
		if isSmall {
			small++
		} else if small > 0 && isLowerCase(word) && roleInByline(word) == "by" {
			return true
		}
	}
	return small > 1
}

// isPerson reports whether a name looks like one or more persons' full names, and not an account's or a body's.
func (s *Survey) isPerson(name string) bool {
	const longestChinese = 4 // characters
	words := strings.Fields(name)
	for _, word := range words {
		initial := lexicon.Initial(word)
		if lexicon.IsHan(initial) {
			isOutlet := strings.ContainsAny(word, "网網报報社") || s.namesSite(name) || fields.NamesBody(name)
			return utf8.RuneCountInString(word) <= longestChinese && !isOutlet
		}
		isPartOfName := unicode.IsUpper(initial) || isJoint(word)
		if !isPartOfName || roleInByline(word) == "body" || lexicon.HasDigit(word) {
			return false
		}
	}
	return len(words) > 1 && !isJoint(words[0]) && !s.namesSite(name)
}

// namesSite reports whether a name is the site's own, or its domain.
func (s *Survey) namesSite(name string) bool {
	const shortestSite, longestAddition, hostBytes = 4, 7, 40
	folded, site := lexicon.Fold(name), lexicon.Fold(s.Site)
	isMostlySite := len(site) >= shortestSite && len(folded) <= len(site)+longestAddition && strings.Contains(folded, site)
	if folded == site || isMostlySite || strings.Contains(name, "www.") {
		return true
	}
	inHost := strings.Contains(lexicon.Head(s.Page.URL, hostBytes), folded+".")
	return inHost || s.Page.HostEndsIn([]string{folded + ".", strings.ToLower(name)})
}
