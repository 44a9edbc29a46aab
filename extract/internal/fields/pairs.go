package fields

import (
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// Pair is a labelled value and the blocks that it covers. Its value may be empty.
type Pair struct {
	document.Attribute
	FirstBlock, EndBlock int
	// Marked is set when markup, and not only a colon, sets the name apart.
	Marked bool
	// Parallel is set in a series of pairs whose names are set alike.
	Parallel bool
	// IsGuess is set when nothing else shows it to be a pair.
	IsGuess bool
}

// Blocks returns how many blocks the pair covers.
func (p Pair) Blocks() int { return p.EndBlock - p.FirstBlock }

// Sizes, as lexicon.Size measures them.
const (
	maxNameSize = 44
	// maxLabelSize leaves room for a name's colon and brackets.
	maxLabelSize = maxNameSize + 4
	maxValueSize = 700
)

// pairless holds the roles of the parts of a page in which no pair is looked for.
const pairless = page.Menu | page.Footer | page.Comment | page.Notice | page.Advert

type pairReader struct {
	*page.Page
	names Names
	pairs []Pair
	// lastName is the element that held the last name of the table being read.
	lastName *page.Element
	// knownNames counts that table's names that are in the dictionary.
	knownNames int
	// locked holds the values in a form's locked boxes, by the block that names them.
	locked map[int][]lockedValue
}

// ReadPairs returns the name/value pairs outside a page's menus and footers.
func ReadPairs(p *page.Page, names Names) []Pair {
	r := pairReader{Page: p, names: names, locked: lockedValues(p)}
	for i := 0; i < len(p.Blocks); {
		i = r.readAt(i)
	}
	r.addParallel()
	return r.pairs
}

// readAt reads the pairs that start at a block, and returns the block to go on with.
func (r *pairReader) readAt(i int) int {
	if r.isPairless(i) || r.Blocks[i].Size > maxValueSize {
		return i + 1
	}
	if boxes := r.locked[i]; boxes != nil {
		for _, box := range boxes {
			r.add(box.name, box.value, i, i+1, true)
		}
		return i + 1
	}
	if end, ok := r.readHeaderRow(i); ok {
		return end
	}
	if end, ok := r.readTwoBoxes(i); ok {
		return end
	}
	if end, ok := r.readNameBlock(i); ok {
		return end
	}
	r.readInline(i)
	return i + 1
}

// isPairless reports whether a block is in the site's frame. A cell
// with a label is in no menu, whatever the classes say, nor does its own class put it in the frame.
func (r *pairReader) isPairless(block int) bool {
	e := r.Inner(block)
	if e.IsCell() && lexicon.EndsInColon(r.Blocks[block].Text) {
		return r.Elements[e.Parent].In(pairless &^ page.Menu)
	}
	return e.In(pairless)
}

func (r *pairReader) isKnown(name string) bool { return r.names.Known(name) != "" }

// add notes a pair that covers the blocks from first up to end.
func (r *pairReader) add(name, value string, first, end int, marked bool) {
	value, ok := cleanValue(value, r.Blocks[first].Text)
	if !ok {
		return
	}
	name = cleanName(name)
	startsTable := len(r.pairs) == 0 || r.pairs[len(r.pairs)-1].EndBlock < first
	if startsTable {
		r.knownNames = 0
	}
	if r.isKnown(name) {
		r.knownNames++
	}
	r.pairs = append(r.pairs, Pair{Attribute: document.Attribute{Name: name, Value: value}, FirstBlock: first, EndBlock: end, Marked: marked})
}

// cleanValue drops the signs around a value. It is not ok for a pair that is
// only a parenthesis within its line, which is a sentence or a title.
func cleanValue(value, line string) (_ string, ok bool) {
	value = strings.Trim(page.Squeeze(value), " |｜:：;；,，·•/")
	if countAny(value, "】]") > countAny(value, "【[") {
		value = strings.TrimRight(value, "】] ")
	}
	endsParenthesis := countAny(value, "）)") > countAny(value, "（(") && strings.ContainsAny(line, "（(")
	if endsParenthesis {
		if !lexicon.HasAnyPrefix(line, "(", "（") {
			return "", false
		}
		value = strings.TrimRight(value, "）)")
	}
	if strings.Trim(value, "-—－") == "" {
		return "", true
	}
	return strings.TrimRight(value, "【[ "), true
}

func countAny(text, characters string) int {
	count := 0
	for _, c := range characters {
		count += strings.Count(text, string(c))
	}
	return count
}

// continuesTable reports whether block i goes on from a table of known names.
// An unknown name is believed there if its element is like the last name's.
func (r *pairReader) continuesTable(i int, holder *page.Element) bool {
	if r.knownNames < 2 || r.lastName == nil || r.pairs[len(r.pairs)-1].EndBlock != i {
		return false
	}
	return areAlike(r.lastName, holder)
}

func areAlike(a, b *page.Element) bool {
	return a.Tag == b.Tag && a.Class == b.Class && a.Depth == b.Depth
}

// cleanName drops a name's colon, brackets and the spaces that pad Chinese names.
func cleanName(name string) string {
	name = strings.Trim(name, " :：【】[]［］*·•|（(")
	if lexicon.IsHan(lexicon.Initial(name)) {
		return strings.ReplaceAll(name, " ", "")
	}
	return name
}

// isName reports whether text could name an attribute: short, and no sentence.
func isName(text string) bool {
	const maxWords, longestAbbreviation = 6, 7
	name := cleanName(text)
	if len(name) <= longestAbbreviation && lexicon.Look(builtInNames(), name) != "" { // such as "Núm."
		return true
	}
	isShort := lexicon.Size(name) <= maxNameSize && strings.Count(name, " ") < maxWords
	isNumbered := countAny(name, "）)") > countAny(name, "（(") // as in （二）, whose opening has been trimmed
	if !isShort || isNumbered || !strings.ContainsFunc(name, unicode.IsLetter) {
		return false
	}
	return !strings.ContainsAny(name, "。，；！？!?,;:：\"“”«《=@{$€]】") && !strings.HasSuffix(name, ".")
}

// endsName reports whether a character may close a name.
func endsName(r rune) bool { return r == ':' || r == '：' || r == '】' || r == ']' }

// isLabel reports whether a block is nothing but a name, by its colon or the dictionary.
func (r *pairReader) isLabel(b *page.Block) bool {
	if b.Size > maxLabelSize {
		return false
	}
	if lexicon.EndsInColon(b.Text) && isName(b.Text) {
		return true
	}
	return b.Linked == 0 && r.isKnown(b.Text)
}

// startsPair reports whether a block is a name or begins with a known one.
func (r *pairReader) startsPair(b *page.Block) bool {
	if r.isLabel(b) {
		return true
	}
	colon := strings.IndexFunc(b.Text, endsName)
	if colon > 0 && r.isKnown(b.Text[:colon]) {
		return true
	}
	first := r.Runs[b.FirstRun]
	isSetApart := first.Element != b.Inner && b.Linked == 0
	return isSetApart && r.isKnown(r.TextOfRun(first))
}

var nameClasses = lexicon.Words("label")

// hasNameClass reports whether an element's tag or class calls it a label.
func hasNameClass(e *page.Element) bool {
	for _, word := range nameClasses() {
		if strings.Contains(e.Class, word) {
			return true
		}
	}
	return e.Tag == atom.Label
}
