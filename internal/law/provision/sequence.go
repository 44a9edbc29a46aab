package provision

import (
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/lang/tokens"
)

// findMarkers returns the markers that begin the act's own provisions.
func findMarkers(lines []Line) []marker {
	markers := make([]marker, 0, len(lines)/2)
	for i, l := range lines {
		m, ok := readMarker(l.Text)
		if !ok {
			m, ok = readByContext(lines[:i+1], markers)
		}
		m.line = i
		onlyCites := m.mayCite && !beginsSentence(lines, i, markers)
		if !ok || l.Quoted || onlyCites {
			continue
		}
		if m.isGrouped && markers[len(markers)-1].Number == (Number{}) {
			markers = markers[:len(markers)-1] // the group's heading is no provision
		}
		markers = append(markers, m)
	}
	markers = withoutContents(markers)
	markers = withArticlesInSequence(markers, lines)
	return withoutEmptyHeadings(markers, lines)
}

// beginsSentence reports whether a line follows a full stop, a chapter's heading or nothing.
func beginsSentence(lines []Line, at int, earlier []marker) bool {
	if at == 0 || endsSentence(lines[at-1].Text) {
		return true
	}
	last := len(earlier) - 1
	return last >= 0 && earlier[last].line == at-1 && !earlier[last].level.holdsText()
}

// approval matches the line above the rules that a Russian decree approves.
var approval = pattern.New(`^(?:УТВЕРЖДЕН[АОЫ]?|Утвержден[аоы]?)$`)

// readByContext reads the last of some lines as a marker that is one only after the lines and markers before it.
func readByContext(lines []Line, earlier []marker) (m marker, ok bool) {
	const stampLines = 3 // "Приложение № 1" may stand this far above the approval
	at := len(lines) - 1
	text := lines[at].Text
	last := marker{level: article}
	if len(earlier) > 0 {
		last = earlier[len(earlier)-1]
	}
	if strings.HasPrefix(text, "У") && approval.MatchString(text) {
		isNumbered := last.level == annex && at-last.line <= stampLines
		followsDecree := slices.ContainsFunc(lines[max(0, at-maxSkipped):at], func(l Line) bool { return strings.HasPrefix(l.Text, "1. ") })
		m = marker{level: annex, Number: Number{Main: 1}, label: text}
		if last.level == annex {
			m.Main = max(last.Main, 1) + 1
		}
		return m, followsDecree && !isNumbered
	}
	opensGroup := last.Number == Number{} && last.line == at-1
	if last.level.kind != document.DispositionProvision || !opensGroup && !last.isGrouped {
		return m, false
	}
	b, isBullet := readBullet(text)
	m = marker{level: last.level, Number: Number{Main: b.value}, label: b.label, rest: strings.TrimLeft(text[len(b.label):], ".:-–— "), isGrouped: true}
	return m, isBullet && b.style == spelled && b.value == last.Main+1
}

// entry is how a table of contents names a provision.
type entry struct {
	level   *level
	number  string
	heading string
}

func entryOf(m marker) entry {
	const comparedBytes = 24
	heading := tokens.Key(m.rest[:min(len(m.rest), 4*comparedBytes)])
	return entry{m.level, m.String(), heading[:min(len(heading), comparedBytes)]}
}

// minContents is the fewest entries that make a table of contents.
const minContents = 3

// withoutContents drops tables of contents: runs of bare headings that the text repeats later.
func withoutContents(markers []marker) []marker {
	kept := make([]marker, 0, len(markers))
	var lastAt map[entry]int
	for i := 0; i < len(markers); {
		run := bareRun(markers[i:])
		if !slices.ContainsFunc(run, func(m marker) bool { return m.level.holdsText() }) || len(run) < minContents {
			kept = append(kept, run...)
			i += len(run)
			continue
		}
		if lastAt == nil {
			lastAt = map[entry]int{}
			for _, m := range markers {
				lastAt[entryOf(m)] = m.line
			}
		}
		// The text itself may follow the table at once, so the table ends with its last repeated entry.
		repeated, end := 0, 0
		for j, m := range run {
			if m.level.holdsText() && lastAt[entryOf(m)] > m.line {
				repeated, end = repeated+1, j+1
			}
		}
		if repeated < minContents-1 || 2*repeated < countHoldingText(run[:end]) {
			end = 0
		}
		kept = append(kept, run[end:]...)
		i += len(run)
	}
	return kept
}

func countHoldingText(markers []marker) (n int) {
	for _, m := range markers {
		if m.level.holdsText() {
			n++
		}
	}
	return n
}

// bareRun returns the first markers, as far as they have no text between them.
func bareRun(markers []marker) []marker {
	n := 1
	for ; n < len(markers); n++ {
		previous := markers[n-1]
		linesBetween := markers[n].line - previous.line - 1
		headingBelow := linesBetween == 1 && !previous.level.holdsText()
		if linesBetween > 0 && !headingBelow || strings.ContainsAny(previous.rest, "。；：") {
			break
		}
	}
	return markers[:n]
}

// What an article adds to the score of a sequence, by how it follows the one before.
const (
	scoreNext = 1.0
	// Repealed articles leave gaps, and misprints repeat a number.
	scoreSmallGap = 0.4
	scoreRepeat   = 0.1
	scoreLargeGap = -0.7
	// The numbers start again in a regulation that the act approves.
	scoreRestart = -0.3
	// An excerpt starts anywhere; it takes three articles in a row to believe it.
	scoreLateStart = -1.5
	// scoreAnnounced is added for an article that a line with a colon announces as new wording.
	scoreAnnounced = -0.9
	impossible     = -1e9

	smallGap = 3
	// maxSkipped is the most false articles that may stand between two real ones.
	maxSkipped = 300
)

// withArticlesInSequence keeps the articles whose numbers make the best sequence.
// The others are quoted from another act, or are citations at the start of a broken line.
func withArticlesInSequence(markers []marker, lines []Line) []marker {
	articles := make([]marker, 0, len(markers))
	for _, m := range markers {
		if m.level == article {
			articles = append(articles, m)
		}
	}
	scores := make([]float64, len(articles))
	before := make([]int, len(articles))
	best := -1
	for i, m := range articles {
		scores[i], before[i] = scoreOfFirst(m), -1
		for j := i - 1; j >= max(0, i-maxSkipped); j-- {
			if score := scores[j] + scoreOfStep(articles[j].Number, m.Number); score > scores[i] {
				scores[i], before[i] = score, j
			}
		}
		if m.line > 0 && announcesWording(lines[m.line-1].Text) {
			scores[i] += scoreAnnounced
		}
		if scores[i] > 0 && (best < 0 || scores[i] > scores[best]) {
			best = i
		}
	}
	chosen := map[int]bool{}
	for i := best; i >= 0; i = before[i] {
		chosen[articles[i].line] = true
	}
	return slices.DeleteFunc(markers, func(m marker) bool { return m.level == article && !chosen[m.line] })
}

func scoreOfFirst(m marker) float64 {
	if m.Main <= 1 {
		return scoreNext
	}
	return scoreLateStart
}

func scoreOfStep(from, to Number) float64 {
	gap := to.Main - from.Main
	// Spanish acts spell their first nine articles, and give the rest in digits.
	sameStyle := from.spelled == to.spelled || from.Main >= 9
	switch {
	case to.Main == 1 && (from.Main == 0 || from == only):
		return scoreNext
	case to.Main == 1 && to.Sub == 0:
		return scoreRestart
	case from == only, gap < 0:
		return impossible
	case !sameStyle:
		return scoreLargeGap
	case gap == 1, gap == 0 && to.Sub > from.Sub:
		return scoreNext
	case gap == 0:
		return scoreRepeat
	case gap <= smallGap:
		return scoreSmallGap
	}
	return scoreLargeGap
}

var wordingCues = []string{"redact", "redacci", "siguiente tenor", "siguiente contenido", "修改为", "改为", "作为第", "редакции", "следующего содержания"}

func announcesWording(text string) bool {
	if !strings.HasSuffix(text, ":") && !strings.HasSuffix(text, "：") {
		return false
	}
	return slices.ContainsFunc(wordingCues, func(cue string) bool { return strings.Contains(text, cue) })
}

// withoutEmptyHeadings drops the chapters and annexes that only a list of them names.
func withoutEmptyHeadings(markers []marker, lines []Line) []marker {
	firstArticle := slices.IndexFunc(markers, func(m marker) bool { return m.level == article })
	kept := make([]marker, 0, len(markers))
	for i, m := range markers {
		end := i + 1
		for end < len(markers) && markers[end].level.depth > m.level.depth {
			end++
		}
		endLine := len(lines)
		if end < len(markers) {
			endLine = markers[end].line
		}
		hasText := endLine-m.line > end-i
		switch {
		case m.line > 0 && announcesWording(lines[m.line-1].Text) && m.level != article:
		case i < firstArticle && end <= firstArticle:
		case m.level == annex && m.line == 0: // a file that is itself an annex
		case firstArticle < 0 && !hasText && m.rest != "" && !m.level.holdsText():
		case m.level == annex && !hasText && end == i+1 && !holdsSentences(m.rest):
		default:
			kept = append(kept, m)
		}
	}
	return kept
}

// holdsSentences reports whether the rest of a marker's line is a text of its own, as where line breaks were lost.
func holdsSentences(rest string) bool {
	const mostInHeading = 2
	return strings.Count(rest, ". ") > mostInHeading
}
