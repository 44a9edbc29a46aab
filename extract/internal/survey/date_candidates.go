package survey

import (
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/model"
	"github.com/actalib/acta/extract/internal/page"
)

// source is where a date stands. The first three are meta tags and linked data.
type source int

const (
	published source = iota
	dated
	modified
	inAddress
	inScript
	inAttribute
	inText
	sources
)

// DateCandidate is a date that may be the day of publication.
type DateCandidate struct {
	ISO string
	Row model.Row

	source source
	node   *html.Node
	// block is -1 for a date that is not shown; span is its place in the block.
	block, element int
	span           fields.DateSpan
	// label is the meaning of the words before it, such as "modified".
	label string
}

func (c DateCandidate) isShown() bool  { return c.block >= 0 }
func (c DateCandidate) isIssued() bool { return c.label == "issued" || c.label == "created" }

// maxDates is how many dates are taken from the text, and as many from attributes.
const maxDates = 120

// DateCandidates returns the page's dates with their features.
func (s *Survey) DateCandidates() []DateCandidate {
	const earliest, epoch = "1949", "1970-01-01"
	latest := s.Calendar.Horizon().Format(time.DateOnly)
	found := slices.Concat(s.declaredDates(), s.markedDates(), s.shownDates())
	found = slices.DeleteFunc(found, func(c DateCandidate) bool {
		return c.ISO < earliest || c.ISO > latest || c.ISO == epoch
	})
	s.describeDates(found)
	return found
}

// declaredDates reads meta tags, linked data and the address or, failing those, scripts.
func (s *Survey) declaredDates() []DateCandidate {
	var found []DateCandidate
	add := func(from source, text string, node *html.Node) {
		if date, ok := s.machineDate(text); ok {
			found = append(found, DateCandidate{ISO: date, source: from, node: node, block: -1})
		}
	}
	for from, meaning := range [...]string{published: "published", dated: "dated", modified: "modified"} {
		for _, meta := range s.Declared[meaning] {
			add(source(from), meta.Content, meta.Node)
		}
	}
	canonical := s.Page.FindMeta("link:canonical", "og:url").Content
	add(inAddress, fields.DateInURL(s.Page.URL+" "+canonical), nil)
	if len(found) > 0 {
		return found
	}
	// Only a key that names publication counts: scripts hold all sorts of other dates.
	const maxScriptDates, longestScript, longestValue = 4, 100_000, 28
	for _, script := range s.Page.Scripts {
		if script.FirstChild == nil {
			continue
		}
		code := lexicon.Head(script.FirstChild.Data, longestScript)
		for _, key := range scriptKeys() {
			_, value, hasKey := strings.Cut(code, key)
			if hasKey && len(found) < maxScriptDates {
				add(inScript, lexicon.Head(value, longestValue), script)
			}
		}
	}
	return found
}

var scriptKeys = lexicon.Words("script.published")

// machineDate reads a date that is written for programs.
func (s *Survey) machineDate(text string) (iso string, ok bool) {
	calendar := s.Calendar
	calendar.Now = time.Time{}
	if dates := calendar.Find(text); len(dates) > 0 {
		return dates[0].ISO, true
	}
	if iso, ok := fields.Date(text); ok {
		return iso, true
	}
	return fields.Date(lexicon.Head(text, len("20260305")))
}

// markedDates reads the dates that elements carry in their attributes.
func (s *Survey) markedDates() []DateCandidate {
	p := s.Page
	if len(p.Blocks) == 0 {
		return nil
	}
	var found []DateCandidate
	for i := 0; i < len(p.Elements) && len(found) < maxDates; i++ {
		e := &p.Elements[i]
		if e.Hints&page.Date == 0 && e.Tag != atom.Abbr {
			continue
		}
		date, ok := dateInAttributes(e.Node)
		if !ok {
			continue
		}
		block := min(e.FirstBlock, len(p.Blocks)-1)
		before := p.Text[min(p.Blocks[block].Start, e.Start):e.Start]
		found = append(found, DateCandidate{
			ISO: date, source: inAttribute, node: e.Node, block: block, element: i, label: s.labelBefore(before, block),
		})
	}
	return found
}

func dateInAttributes(n *html.Node) (iso string, ok bool) {
	const longestData = 40 // bytes
	for _, attribute := range n.Attr {
		isData := strings.HasPrefix(attribute.Key, "data-") && len(attribute.Val) < longestData
		if !isData && !slices.Contains([]string{"datetime", "title", "content"}, attribute.Key) {
			continue
		}
		if iso, ok := fields.Date(attribute.Val); ok {
			return iso, true
		}
	}
	return "", false
}

// shownDates reads the page's text. It starts just above the title, so that a
// long archive further up cannot use up the limit.
func (s *Survey) shownDates() []DateCandidate {
	var found []DateCandidate
	blocks := len(s.Page.Blocks)
	start := max(s.Top()-headBlocks, 0)
	for n := 0; n < blocks && len(found) < maxDates; n++ {
		found = s.appendDatesIn(found, (start+n)%blocks)
	}
	return found
}

// appendDatesIn reads a short line, or the opening of a paragraph up to the content's second.
func (s *Survey) appendDatesIn(found []DateCandidate, block int) []DateCandidate {
	const paragraphSize, openingBytes, bylineSize = 250, 70, 80
	p := s.Page
	b := &p.Blocks[block]
	text := b.Text
	if b.Size > paragraphSize {
		if block > s.First+1 {
			return found
		}
		text = lexicon.Head(text, openingBytes)
	}
	mayBeByline := s.Top()-3 <= block && block <= s.Top()+6 && b.Size < bylineSize
	if !mayBeByline && !mayStateYear(text) {
		return found
	}
	from := 0
	for _, date := range s.Calendar.Find(text) {
		label := s.labelBefore(text[from:date.Start], block)
		if label == "" && from == 0 {
			label = s.labelOfBlock(block)
		}
		inChineseSentence := label == "" && strings.HasSuffix(b.Text, "。")
		isUnsafeGuess := date.Inferred && (!mayBeByline || !s.mayInferDate(block, label))
		if inChineseSentence || isUnsafeGuess {
			continue
		}
		element := p.RunsIn(b.Start+date.Start, b.Start+date.End)[0].Element
		found = append(found, DateCandidate{
			ISO: date.ISO, source: inText, node: p.Elements[element].Node, block: block, element: element, span: date, label: label,
		})
		from = date.End
	}
	return found
}

// labelOfBlock returns what a block's first date is by the block's role: the
// act's own in a formal title, and that of publication in the masthead or citation of a gazette.
func (s *Survey) labelOfBlock(block int) string {
	if s.Title.covers(block) && fields.IsFormalTitle(s.Title.Text) {
		return "issued"
	}
	if s.datesIssue(block) {
		return "date"
	}
	if s.Lang == "zh" {
		return ""
	}
	// The pairs are in order, and one that ends here starts a few lines above at most.
	const longestPair = 16 // blocks
	first, _ := slices.BinarySearchFunc(s.Pairs, block-longestPair, func(pair fields.Pair, at int) int { return pair.FirstBlock - at })
	for _, pair := range s.Pairs[first:] {
		if pair.FirstBlock > block {
			break
		}
		if pair.EndBlock-1 == block && slices.Contains([]string{"publisher", "date"}, s.keyOf(pair)) {
			return "date"
		}
	}
	return ""
}

// datesIssue reports whether a line above the title gives the number of a gazette's issue, in or under its masthead.
func (s *Survey) datesIssue(block int) bool {
	if block >= s.Top() || !fields.NumbersIssue(s.Page.Blocks[block].Text) {
		return false
	}
	return slices.ContainsFunc(s.blocksBetween(block-1, block+1), func(b page.Block) bool { return b.Linked == 0 && fields.IsMasthead(b.Text) })
}

// mayInferDate reports whether "yesterday", or a day with no year, may date the page.
func (s *Survey) mayInferDate(block int, label string) bool {
	isOfText := s.Keep[block] && label == ""
	hasSurerDate := s.Fetched.IsZero() && len(s.Declared["published"]) > 0
	return !isOfText && !hasSurerDate
}

func mayStateYear(text string) bool {
	for i := 1; i < len(text); i++ {
		if lexicon.IsDigit(text[i]) && lexicon.IsDigit(text[i-1]) {
			return true
		}
	}
	return strings.Contains(text, "２") || strings.Contains(text, "年")
}

// labelBefore returns the key of the longest known name that ends the text before a date.
func (s *Survey) labelBefore(before string, block int) string {
	const longestLabel = 40
	opensLine := lexicon.Fold(before) == ""
	if opensLine && block > 0 && s.Page.Blocks[block-1].Size < longestLabel {
		return s.Names.Known(s.Page.Blocks[block-1].Text)
	}
	before = lexicon.Tail(before, longestLabel)
	previous := ' '
	for at, r := range before {
		startsWord := previous == ' ' || lexicon.IsHan(r)
		previous = r
		if !startsWord {
			continue
		}
		if key := s.Names.Known(before[at:]); key != "" {
			return key
		}
		// 时间 after other characters is the end of some other name, such as 报名时间.
		if lexicon.IsHan(r) && len(lexicon.Fold(before[at:])) <= 3*lexicon.HanBytes {
			break
		}
	}
	return ""
}
