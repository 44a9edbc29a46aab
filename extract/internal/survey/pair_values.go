package survey

import (
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/pattern"
)

// The sizes of values.
const (
	tinyValue  = 24
	shortValue = 30
	plainValue = 50
	longValue  = 60
	// proseValue is a sentence, unless markup says otherwise.
	proseValue = 150
)

// suitsKnownName tells a known name's value from code, a teaser, or a sentence that the word only opens.
func (s *Survey) suitsKnownName(pair fields.Pair) bool {
	const maxWords = 12
	if pair.Value == "" || s.Names.IsOwn(pair.Name) {
		return true
	}
	key, size := s.keyOf(pair), lexicon.Size(pair.Value)
	last := pair.EndBlock - 1
	isTeaser := s.Page.Blocks[last].Linked > longValue
	isProse := size > proseValue && !pair.Marked
	isCode := s.Page.Outer(last).Tag == atom.Pre
	isByline := key == "author" && !unicode.IsLower(lexicon.Initial(pair.Value)) // "by: Ana"
	midSentence := unicode.IsLower(lexicon.Initial(pair.Name)) && !isByline
	if isTeaser || isProse || isCode || midSentence {
		return false
	}
	switch key {
	case "date", "modified":
		return len(s.Calendar.Find(pair.Value)) > 0 || size < shortValue && lexicon.HasDigit(pair.Value)
	case "summary", "title", "keywords":
		return true
	case "author", "editor", "source":
		dates := s.Calendar.Find(pair.Value)
		if len(dates) > 0 && dates[0].Start == 0 { // the name was left blank, and the dateline goes on
			return false
		}
	}
	return size < longValue || strings.Count(pair.Value, " ") < maxWords && !strings.ContainsAny(pair.Value, "。$=")
}

// unknownPair is a pair whose name is not in the dictionary, with its measures.
type unknownPair struct {
	fields.Pair
	// first holds the name, and last the end of the value.
	first, last *page.Block
	size, words int
	initial     rune
	// built is set in cells and definition lists, which are made for pairs; anything else has to look like one.
	built bool
}

// isValue tells an unknown name's value from a headline, sentence or quotation that follows a colon.
func (s *Survey) isValue(pair fields.Pair, g pairGroup) bool {
	p := s.Page
	u := unknownPair{
		Pair:    pair,
		first:   &p.Blocks[pair.FirstBlock],
		last:    &p.Blocks[pair.EndBlock-1],
		size:    lexicon.Size(pair.Value),
		words:   strings.Count(pair.Value, " ") + 1,
		initial: lexicon.Initial(pair.Name),
	}
	inTwoCells := u.first.Cell != 0 && u.first.Cell != u.last.Cell
	u.built = pair.Blocks() > 1 && (inTwoCells || p.Outer(pair.FirstBlock).Tag == atom.Dt)
	switch {
	case s.isLiveReading(u), s.isBlurb(u), u.isSignature(), u.Name == u.Value:
		return false
	case pair.Parallel && u.hasPlainName() && !s.isEntry(u) && s.isOwnSeries(pair):
		return true
	case s.isHeadline(u), !u.hasPlainName(), s.leadsAway(u), s.isEntry(u), s.isStray(u, g):
		return false
	case u.built:
		isHeaderRow := u.first.IsBold() && u.last.IsBold()
		return !isHeaderRow
	}
	return s.looksLikeFact(u, g)
}

// isBlurb reports whether a pair is a teaser or a comment: a
// heading above a byline or, outside the text, above a phrase with no figure.
func (s *Survey) isBlurb(u unknownPair) bool {
	const phraseWords = 4
	firstWord, _, _ := strings.Cut(u.Value, " ")
	isByline := u.IsGuess && u.words > 1 && lexicon.Look(bylineWords(), firstWord) == "by" && unicode.IsLower(lexicon.Initial(firstWord))
	if isByline {
		return true
	}
	if s.Keep[u.EndBlock-1] || s.IsSheet() {
		return false
	}
	isPhrase := u.Blocks() == 2 && u.words >= phraseWords && !lexicon.HasDigit(u.Value) && !fields.NamesBody(u.Value)
	return teaserCue(u.Name) || u.IsGuess && isPhrase
}

// isSignature reports whether the two cells hold the bodies that sign a Chinese document.
func (u unknownPair) isSignature() bool {
	const longestName = 4 * lexicon.HanBytes // as in 主管部门
	return len(u.Name) > longestName && lexicon.HasHan(u.Name) && fields.NamesBody(u.Name) && fields.NamesBody(u.Value)
}

// liveReading matches the value of a ticker, which ends in a signed change, of a forecast, and of a poll or a filter.
var liveReading = pattern.New(`[+\-−▲▼] ?\d+[.,]\d+ ?%? ?\)?$|^[+\-−]?\d{1,2} ?°[CFС]?$|^[+\-−]\d{1,2} ?(?:\.\.\.?|…) ?[+\-−]?\d|^\(\d+(?: \pL+)?\)$`)

// isLiveReading reports whether a pair, outside the text, is a widget's figure of the moment.
func (s *Survey) isLiveReading(u unknownPair) bool {
	isOwn := s.Keep[u.EndBlock-1] || s.IsSheet() && u.built
	return !isOwn && liveReading.MatchString(u.Value) && !figureRange.MatchString(u.Value)
}

// figureRange matches "1.5 - 2.5" and "10:00-12.30", in which the dash is no sign.
var figureRange = pattern.New(`^\D*[\d.,:]+(?: ?\pL+)?(?:-| - )[\d.,]+ ?%?$`)

// isOwnSeries reports whether a pair of a series stands where the page's facts do. A widget has its series too.
func (s *Survey) isOwnSeries(pair fields.Pair) bool {
	first := pair.FirstBlock
	if s.Title.covers(first) {
		return false
	}
	inFrame := s.Page.Inner(first).In(page.Chrome | page.Widget | page.Related)
	if s.IsSheet() {
		return !pair.IsGuess || !inFrame
	}
	underTitle := s.Top() < first && first < max(s.End, s.Top()+headBlocks)
	return underTitle && !inFrame
}

func (s *Survey) isHeadline(u unknownPair) bool {
	isHeading := u.Blocks() == 1 && u.first.Heading > 0
	isLink := u.first.IsLink() && !u.built
	return isHeading || isLink || s.Title.covers(u.FirstBlock)
}

// hasPlainName reports whether the name starts as names do, and is no trail, path or code.
func (u unknownPair) hasPlainName() bool {
	startsName := unicode.IsUpper(u.initial) || lexicon.IsHan(u.initial) || unicode.IsDigit(u.initial)
	hasInnerStop := strings.Contains(strings.Trim(u.Name, "."), ".") && !u.built
	return startsName && !hasInnerStop && !strings.ContainsAny(u.Name, "_|»>／╱")
}

// leadsAway reports whether a pair is a teaser or a row of links.
func (s *Survey) leadsAway(u unknownPair) bool {
	const headlineSize = 26
	if strings.HasSuffix(u.Value, "»") || u.last.Linked > 0 && lexicon.IsHan(u.initial) {
		return true
	}
	linksHeadline := u.last.Linked > headlineSize
	if s.IsSheet() {
		isEnumeration := u.words <= 3 || strings.Contains(u.Value, ",")
		return linksHeadline && !isEnumeration
	}
	if !hasLink(s.Page, u.Pair) {
		return false
	}
	isLinkList := u.Blocks() > 2 && u.words > 8
	nameIsLink := u.Blocks() > 1 && u.first.Linked > 0
	return linksHeadline || isLinkList || nameIsLink || !s.Keep[u.EndBlock-1]
}

// isEntry reports whether a pair is an entry of a timeline, a quantity, or a filter with its count.
func (s *Survey) isEntry(u unknownPair) bool {
	const countSize = 8
	if strings.HasPrefix(u.Value, "(") && u.size < countSize {
		return true
	}
	if !unicode.IsDigit(u.initial) {
		return false
	}
	isQuantity := strings.Contains(lexicon.Head(u.Name, 4), " ")
	return isQuantity || len(s.Calendar.Find(u.Name)) > 0
}

// isStray reports whether a pair is hidden, or a lone label in a widget.
func (s *Survey) isStray(u unknownPair, g pairGroup) bool {
	if s.Page.Inner(u.FirstBlock).Hidden && !u.built {
		return true
	}
	inContent := g.head || s.Keep[u.FirstBlock] || s.Keep[u.EndBlock-1]
	return !inContent && !s.IsSheet() && len(g.pairs) < tablePairs
}

func (u unknownPair) isSentence() bool {
	hasEnd := strings.ContainsAny(lexicon.Tail(u.Value, 3), ".”\"…") && u.words > 3
	isQuotation := strings.ContainsRune("\"“«„「", lexicon.Initial(u.Value))
	return hasEnd || isQuotation || strings.ContainsAny(u.Value, "。？！?!")
}

// looksLikeFact judges a pair by the shortness of its value, and by the company that it keeps.
func (s *Survey) looksLikeFact(u unknownPair, g pairGroup) bool {
	const maxSheetText, maxNameWords = 4000, 4
	hasCompany := len(g.pairs) > 1
	hasFigure := strings.ContainsAny(u.Value, "0123456789@")
	if u.Marked && hasCompany && s.IsSheet() {
		if u.first.Cell != 0 || !u.isSentence() && s.keptSize() < maxSheetText {
			return true
		}
	}
	isAddress := strings.Contains(u.Value, "://") && !u.Marked
	isBareLink := u.last.Linked > 0 && !hasFigure && g.known == 0
	switch {
	case u.isSentence(), strings.Count(u.Name, " ") >= maxNameWords, isAddress, isBareLink:
		return false
	case u.Marked:
		return u.size < longValue && u.words <= 5 && (hasCompany || hasFigure)
	case u.size >= plainValue || u.words > 4:
		return false
	}
	isChinesePhrase := lexicon.IsHan(u.initial) && u.words > 1 && !hasFigure
	amongKnown := g.known > 1 && u.size < shortValue && !isChinesePhrase
	amongMany := len(g.pairs) > tablePairs && u.words <= 2 && u.size < tinyValue
	isFigure := hasFigure && (hasCompany || u.size < tinyValue)
	return amongKnown || amongMany || isFigure
}
