package copies

import (
	"slices"
	"strings"

	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/lang/tokens"
)

var titleTags = pattern.New(`^\s*(?:(?:【[^】]{1,12}】|\[[^\]]{1,24}\]|[（(][^）)\d]{1,8}[）)]|\p{Han}{1,6}\s*[：:|丨｜])\s*)+`)

// minTitleBytes is four Chinese characters. What is shorter is not a title of its own.
const minTitleBytes = 12

// BareTitle returns a title without the tags and forwarding words that reposters put before it.
func BareTitle(title string) string {
	bare := titleTags.ReplaceAllString(title, "")
	for _, cue := range cues().Forwarding {
		before, after, found := strings.Cut(bare, cue)
		if found && len(after) > len(before)/2 && !strings.Contains(before, "《") {
			bare = strings.TrimLeft(after, "：: -|丨")
		}
	}
	if len(bare) < minTitleBytes {
		return title
	}
	return bare
}

// kinship is how two titles stand to each other.
type kinship int

const (
	// rivals are one wording with another name, figure or verdict in it.
	rivals kinship = iota
	// unrelated titles are two sites' own headlines.
	unrelated
	// An extended title holds the whole of the other, with a site's name or a tag.
	extended
	equal
)

func words(text string) []string {
	var all []string
	for unit := range tokens.Units(text) {
		all = append(all, unit.Text)
	}
	return all
}

func compareTitles(a, b string) kinship {
	if a == b {
		return equal
	}
	short, long := words(a), words(b)
	if len(short) > len(long) {
		short, long = long, short
	}
	switch {
	case slices.Equal(short, long):
		return equal
	case len(short) == 0:
		return unrelated
	}
	for at := 0; at+len(short) <= len(long); at++ {
		if !slices.Equal(short, long[at:at+len(short)]) {
			continue
		}
		added := strings.Join(slices.Concat(long[:at], long[at+len(short):]), "")
		if strings.ContainsFunc(added, isNumeral) { // a second part, or another year
			return rivals
		}
		return extended
	}
	head, tail := 0, 0
	for head < len(short) && short[head] == long[head] {
		head++
	}
	for tail < len(short)-head && short[len(short)-1-tail] == long[len(long)-1-tail] {
		tail++
	}
	if 3*(head+tail) < len(short) {
		return unrelated
	}
	return rivals
}
