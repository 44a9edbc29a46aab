package provision

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/law/numeral"
)

// style is a way of numbering a list.
type style int

const (
	chineseHeading style = iota + 1 // 一、
	chineseBracket                  // （一）
	spelled                         // Primero.
	digitDot                        // 1.
	digitBracket                    // 1) or (1)
	letterBracket                   // a)
)

// bullet is the number that a line of a list begins with.
type bullet struct {
	style style
	value int
	// name is how an id writes it.
	name, label string
}

var (
	digitBullet   = pattern.New(`^([（(]?)(\d{1,3})((?:\.\d{1,2})?)(\.?[ºª]|[.．、）)])(?:\D|$)`)
	chineseBullet = pattern.New(`^([（(]?)([一二三四五六七八九十]{1,3})([、．）)])`)
	alphabets     = []string{"abcdefghijklmnopqrstuvwxyz", "абвгдежзиклмнопрстуфхцчшщэюя"}
)

func readBullet(text string) (b bullet, ok bool) {
	first, size := utf8.DecodeRuneInString(text)
	opens := first == '（' || first == '('
	if opens || strings.ContainsRune("一二三四五六七八九十", first) {
		if match := chineseBullet.FindStringSubmatch(text); match != nil {
			b = bullet{style: chineseHeading, label: match[0]}
			if strings.ContainsAny(match[3], "）)") {
				b.style = chineseBracket
			}
			b.value, _ = numeral.Chinese(match[2])
			b.name = strconv.Itoa(b.value)
			return b, true
		}
	}
	switch {
	case opens || unicode.IsDigit(first):
		return readDigitBullet(text)
	case strings.HasPrefix(text, "ñ)"): // a list may have it or not, so it counts as put in after n
		return bullet{letterBracket, 'n' - 'a' + 1, "ñ", "ñ)"}, true
	case unicode.IsLower(first) && strings.HasPrefix(text[size:], ")"):
		for _, alphabet := range alphabets {
			if i := slices.Index([]rune(alphabet), first); i >= 0 {
				return bullet{letterBracket, i + 1, string(first), text[:size+1]}, true
			}
		}
	case unicode.IsUpper(first) && strings.ContainsAny(text[:min(len(text), len("Cuadragésima séptima."))], ".-–"):
		value, length := numeral.Words(text)
		if length > 0 && strings.IndexAny(text[length:], ".-–") == 0 {
			return bullet{spelled, value, strconv.Itoa(value), text[:length]}, true
		}
	}
	return b, false
}

func readDigitBullet(text string) (b bullet, ok bool) {
	match := digitBullet.FindStringSubmatch(text)
	if match == nil {
		return b, false
	}
	b = bullet{style: digitDot, label: strings.Join(match[1:], "")}
	if !strings.ContainsAny(match[4], ".．、") || strings.ContainsAny(match[4], "ºª") {
		b.style = digitBracket
	}
	b.value, _ = strconv.Atoi(match[2]) // the pattern has let only digits through
	b.name = match[2] + strings.Replace(match[3], ".", "-", 1)
	return b, true
}

// follows reports whether a bullet may come after another of its list. One number may be missing.
func (b bullet) follows(previous bullet) bool {
	gap := b.value - previous.value
	inserted := gap == 0 && b.name != previous.name && strings.ContainsAny(b.name, "-ñ")
	return b.style == previous.style && (gap == 1 || gap == 2 || inserted)
}

// outline finds the nested lists among some lines, and returns their top items.
func outline(lines []Line, from, to int) []*node {
	type openItem struct {
		bullet
		node *node
	}
	root := &node{}
	var open []openItem
	for i := from; i < to; i++ {
		b, ok := readBullet(lines[i].Text)
		if !ok || lines[i].Quoted {
			continue
		}
		depth := slices.IndexFunc(open, func(item openItem) bool { return item.style == b.style })
		opensList := depth < 0 && b.value == 1
		if opensList && b.style == chineseHeading { // it holds all other styles, so what came before was a preface
			depth = 0
		} else if opensList {
			depth = len(open)
		} else if depth < 0 || !b.follows(open[depth].bullet) {
			continue
		}
		for _, item := range open[depth:] {
			item.node.end = i
		}
		open = open[:depth]
		parent := root
		if depth > 0 {
			parent = open[depth-1].node
		}
		item := &node{kind: document.ItemProvision, name: "point_" + b.name, label: b.label, first: i, end: to, style: b.style}
		parent.children = append(parent.children, item)
		open = append(open, openItem{b, item})
	}
	return root.children
}

// sectionsOf divides a document that has no articles by its outline.
func sectionsOf(lines []Line, from, to int) []*node {
	items := outline(lines, from, to)
	if len(items) < 2 {
		return nil
	}
	for _, item := range items {
		if item.style != chineseHeading && item.style != spelled {
			continue
		}
		item.kind, item.name = document.SectionProvision, strings.Replace(item.name, "point", "sec", 1)
		rest := strings.TrimLeft(lines[item.first].Text[len(item.label):], ".-– 　")
		if isHeading(rest) && item.end > item.first+1 {
			item.heading = strings.TrimRight(rest, ".")
		}
	}
	return items
}

// paragraphsOf divides an article, whose text begins at a line. One that is a single paragraph has no parts.
func paragraphsOf(lines []Line, from, to int, chinese bool) []*node {
	if !chinese {
		for from < to && isEditorsNote(lines[from].Text) {
			from++
		}
		if items := outline(lines, from, to); len(items) > 0 && items[0].first == from && items[0].style != letterBracket {
			for _, item := range items {
				item.kind, item.name = document.ParagraphProvision, strings.Replace(item.name, "point", "para", 1)
			}
			return items
		}
	}
	var paragraphs []*node
	inList := linesWithinLists(lines[from:to])
	for i := from; i < to; i++ {
		_, isItem := readBullet(lines[i].Text)
		goesOn := isItem || inList[i-from] || lines[i].Quoted || isEditorsNote(lines[i].Text)
		if i > from && (goesOn || !endsSentence(lines[i-1].Text)) {
			paragraphs[len(paragraphs)-1].end = i + 1
			continue
		}
		name := "para_" + strconv.Itoa(len(paragraphs)+1)
		paragraphs = append(paragraphs, &node{kind: document.ParagraphProvision, name: name, first: i, end: i + 1})
	}
	for _, paragraph := range paragraphs {
		paragraph.children = outline(lines, paragraph.first+1, paragraph.end)
	}
	if len(paragraphs) == 1 && len(paragraphs[0].children) == 0 {
		return nil
	}
	return paragraphs
}

// linesWithinLists marks the lines that stand between an item and the next of its list, as an item's second paragraph does.
func linesWithinLists(lines []Line) []bool {
	within := make([]bool, len(lines))
	var last [letterBracket + 1]struct{ value, line int }
	for i, l := range lines {
		b, isItem := readBullet(l.Text)
		if !isItem || l.Quoted {
			continue
		}
		previous := &last[b.style]
		if previous.value > 0 && b.value == previous.value+1 {
			for j := previous.line; j < i; j++ {
				within[j] = true
			}
		}
		previous.value, previous.line = b.value, i
	}
	return within
}

// editorsNote matches a line such as "(Часть в редакции …)". One that says that a part is repealed keeps that part's place in the count.
var editorsNote = pattern.New(`^\([^()]{0,60}(?:в ред|[Дд]ополнен|введен)|^\(В ред`)

func isEditorsNote(text string) bool {
	isBracketed := strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")")
	return isBracketed && editorsNote.MatchString(text) && !strings.Contains(text, "тратил")
}

// endsSentence tells a paragraph's last line from one that was broken to fit a page, or that announces a list.
func endsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return strings.ContainsRune("。.！!？?”»）)", last)
}
