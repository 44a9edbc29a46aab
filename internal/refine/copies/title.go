package copies

import (
	"regexp"
	"slices"
	"strings"
)

var titleTags = regexp.MustCompile(`^\s*(?:(?:【[^】]{1,12}】|\[[^\]]{1,24}\]|[（(][^）)\d]{1,8}[）)]|\p{Han}{1,6}\s*[：:|丨｜])\s*)+`)

// BareTitle returns a title without the tags and forwarding words that reposters put before it.
func BareTitle(title string) string {
	bare := titleTags.ReplaceAllString(title, "")
	for _, cue := range cues().Forwarding {
		if before, after, found := strings.Cut(bare, cue); found && len(after) > len(before)/2 && !strings.Contains(before, "《") {
			bare = strings.TrimLeft(after, "：: -|丨")
		}
	}
	if len(bare) < len("四个汉字") {
		return title
	}
	return bare
}

// kinship is how two titles stand to each other.
type kinship int

const (
	// rivals differ in a year, number or place, as editions and different cities' texts do.
	rivals kinship = iota
	unrelated
	// alike titles share most of their words; an extended one holds the whole of the other.
	alike
	extended
	equal
)

func compareTitles(a, b string) kinship {
	x, y := words(a), words(b)
	if len(x) > len(y) {
		x, y = y, x
	}
	if slices.EqualFunc(x, y, sameWord) {
		return equal
	}
	if len(x) == 0 {
		return unrelated
	}
	for at := 0; at+len(x) <= len(y); at++ {
		if slices.EqualFunc(x, y[at:at+len(x)], sameWord) {
			return extended
		}
	}
	head, tail := 0, 0
	for head < len(x) && sameWord(x[head], y[head]) {
		head++
	}
	for tail < len(x)-head && sameWord(x[len(x)-1-tail], y[len(y)-1-tail]) {
		tail++
	}
	if 2*(head+tail) < len(x) {
		return unrelated
	}
	// The word after the difference counts too: in 成都市 and 武汉市 it is what shows a place.
	differs := slices.Concat(x[head:min(len(x)-tail+1, len(x))], y[head:len(y)-tail])
	if slices.ContainsFunc(differs, func(w word) bool { return w.numeral || w.name }) {
		return rivals
	}
	return alike
}
