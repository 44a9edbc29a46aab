package copies

import (
	"regexp"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
)

const (
	maxEditorialBytes = 300
	// A repost may add this many words around a text, or a fifth of its length if that is more.
	frameWords = 60
	maxTypos   = 3
	anchorSize = 8
)

// Body returns the text by which a document is compared: its own and its
// attachments', without an editor's lines at either end.
func Body(d *document.Document) string {
	text := strings.TrimSpace(d.Text)
	for {
		first, rest, _ := strings.Cut(text, "\n")
		cut := strings.LastIndexAny(strings.TrimRight(text, "。）)"), "\n。")
		if rest != "" && len(first) < maxEditorialBytes && hasCue(first, cues().Editorial) {
			text = strings.TrimSpace(rest)
		} else if cut > 0 && len(text)-cut < maxEditorialBytes && hasCue(text[cut:], cues().Editorial) {
			text = strings.TrimSpace(text[:cut])
		} else {
			break
		}
	}
	return text + strings.TrimPrefix(d.FullText(), d.Text)
}

// amendments tells a law's editions apart, which keep the number of the order that first issued it.
// It lists the years in the lines of the preamble that speak of an amendment.
func amendments(body string) string {
	const maxPreambleLines = 60
	var years []string
	n := 0
	for line := range strings.Lines(body) {
		if strings.TrimSpace(line) != "" {
			n++
		}
		if n > maxPreambleLines || hasCue(line[:min(len(line), 40)], cues().First) {
			break
		}
		if hasCue(line, cues().Amended) {
			years = append(years, year.FindAllString(line, -1)...)
		}
	}
	return strings.Join(years, " ")
}

var chineseArticle = regexp.MustCompile(`第\s*[\p{Han}\d]{1,6}条`)

// sameText reports whether two bodies are one text but for a few typos and a
// little extra at the start or end. A changed number or name is never a typo.
func sameText(a, b string) bool {
	x, y := words(a), words(b)
	if len(x) < 2*anchorSize || len(y) < 2*anchorSize {
		return slices.EqualFunc(x, y, sameWord)
	}
	for _, i := range []int{len(x) / 2, len(x) / 4} { // a typo may spoil one anchor
		if j := nearest(y, x[i:i+anchorSize], i); j >= 0 {
			return sameAround(a, b, x, y, i, j)
		}
	}
	return false
}

// nearest finds the place of anchor in text that is closest to near, or -1.
func nearest(text, anchor []word, near int) int {
	for distance := range max(near+1, len(text)-near) {
		for _, at := range []int{near - distance, near + distance} {
			if at >= 0 && at+len(anchor) <= len(text) && slices.EqualFunc(text[at:at+len(anchor)], anchor, sameWord) {
				return at
			}
		}
	}
	return -1
}

// sameAround walks both ways from x[i] and y[j], which are the same place.
func sameAround(a, b string, x, y []word, i, j int) bool {
	backwards := func(w []word) []word { w = slices.Clone(w); slices.Reverse(w); return w }
	tailX, tailY, typos, ok := walk(x[i:], y[j:])
	headX, headY, moreTypos, headOK := walk(backwards(x[:i]), backwards(y[:j]))
	size := min(len(x), len(y))
	if !ok || !headOK || typos+moreTypos > min(maxTypos, size/200) || tailX+tailY+headX+headY > max(min(frameWords, size), size/5) {
		return false
	}
	frame := func(text string, w []word, head, tail int) string {
		return text[:w[head].start] + "\n" + text[append(w, word{start: len(text)})[len(w)-tail].start:]
	}
	extra := frame(a, x, headX, tailX) + frame(b, y, headY, tailY)
	return !hasCue(extra, cues().Edition) && !chineseArticle.MatchString(extra)
}

// walk follows two texts until one ends, and returns how many words of each are left.
func walk(x, y []word) (leftX, leftY, typos int, ok bool) {
	resumes := func(skipX, skipY int) bool {
		skipped := slices.Concat(x[:skipX], y[:skipY])
		return min(len(x)-skipX, len(y)-skipY) >= anchorSize && !slices.ContainsFunc(skipped, func(w word) bool { return w.numeral || w.name }) &&
			slices.EqualFunc(x[skipX:skipX+anchorSize], y[skipY:skipY+anchorSize], sameWord)
	}
	for len(x) > 0 && len(y) > 0 {
		skipX, skipY := 1, 1
		if !sameWord(x[0], y[0]) {
			typos++
			switch {
			case resumes(1, 1) && !x[1].name: // 东城区 and 东昌区 are two places
			case resumes(1, 0):
				skipY = 0
			case resumes(0, 1):
				skipX = 0
			default:
				return 0, 0, 0, false
			}
		}
		x, y = x[skipX:], y[skipY:]
	}
	return len(x), len(y), typos, true
}
