package survey

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/pattern"
)

var (
	// filled matches what a script puts into the element whose id stands before.
	filled = pattern.New(`^["']\s*\)\s*\.\s*(?:inner(?:HTML|Text)|textContent|html|text)\s*[=(]([^;\n]{1,200})`)
	// firstVariable matches the variable that an expression starts with, perhaps after a text or within calls.
	firstVariable = pattern.New(`^\s*(?:["'][^"']*["']\s*\+\s*)?(?:[\w.$]+\(\s*)*([A-Za-z_$][\w$]*)\s*(?:[.,)+]|$)`)
	quotedText    = pattern.New(`["']([^"'\n]{6,40})["']`)
)

// scriptedDate returns the date that a script puts after a label such as "Published:", and the script.
func (s *Survey) scriptedDate() (string, *html.Node) {
	const longestScript = 2000 // bytes
	emptyFields := s.emptyDateFields()
	for _, script := range s.Page.Scripts {
		if script.FirstChild == nil || len(script.FirstChild.Data) > longestScript {
			continue
		}
		code := script.FirstChild.Data
		if expression := s.writtenAfterLabel(script); expression != "" {
			if iso := cmp.Or(s.dateOf(expression), s.dateInCode(code)); iso != "" {
				return iso, script
			}
		}
		for _, id := range emptyFields {
			if iso := s.dateOf(filledInto(code, id)); iso != "" {
				return iso, script
			}
		}
	}
	return "", nil
}

// writtenAfterLabel returns the expression that a script writes, if the label of a date stands before the script or opens the expression.
func (s *Survey) writtenAfterLabel(script *html.Node) string {
	const longest = 200 // bytes
	_, call, _ := strings.Cut(script.FirstChild.Data, "write")
	arguments, isCall := strings.CutPrefix(strings.TrimPrefix(call, "ln"), "(")
	if !isCall {
		return ""
	}
	expression, _, _ := strings.Cut(lexicon.Head(arguments, longest), ";")
	expression, _, _ = strings.Cut(expression, "\n")
	opening, _, _ := strings.Cut(strings.Replace(expression, "：", ":", 1), ":")
	if s.Names.Known(opening) != "date" && s.labelBefore(textBefore(script), 0) != "date" {
		return ""
	}
	return expression
}

// emptyDateFields returns the ids of the empty elements that follow the label of a date, near the title.
func (s *Survey) emptyDateFields() (ids []string) {
	const maxFields = 4
	p := s.Page
	for i := 0; i < len(p.Elements) && len(ids) < maxFields; i++ {
		e := &p.Elements[i]
		if e.ID == "" || e.Bytes() > 0 || distance(e.FirstBlock, s.Top()) >= headBlocks {
			continue
		}
		if label := textBefore(e.Node); lexicon.EndsInColon(label) && s.labelBefore(label, 0) == "date" {
			ids = append(ids, e.ID)
		}
	}
	return ids
}

// filledInto returns the expression that some code makes the content of an element, or "".
func filledInto(code, id string) string {
	for _, after := range strings.Split(code, id)[1:] {
		if match := filled.FindStringSubmatch(after); match != nil {
			return match[1]
		}
	}
	return ""
}

// textBefore returns the text that stands just before a node.
func textBefore(n *html.Node) string {
	const maxSteps = 6
	for range maxSteps {
		if n.PrevSibling == nil {
			n = n.Parent
		} else {
			for n = n.PrevSibling; n.LastChild != nil; {
				n = n.LastChild
			}
		}
		if n == nil {
			break
		}
		if n.Type == html.TextNode && strings.TrimSpace(n.Data) != "" {
			return page.Squeeze(lexicon.Tail(n.Data, 200))
		}
	}
	return ""
}

// dateInCode returns the first date that some code has in quotes, or "".
func (s *Survey) dateInCode(code string) string {
	const maxTexts = 8
	for _, quoted := range quotedText.FindAllStringSubmatch(code, maxTexts) {
		if iso, ok := s.machineDate(quoted[1]); ok {
			return iso
		}
	}
	return ""
}

// dateOf returns the date that an expression has in quotes, or that one of the page's scripts assigns to its variable, or "".
func (s *Survey) dateOf(expression string) string {
	const longestScript = 100_000 // bytes
	variable := firstVariable.FindStringSubmatch(expression)
	if iso := s.dateInCode(expression); iso != "" || variable == nil {
		return iso
	}
	assignment := regexp.MustCompile(`(?:^|[^\w$.])` + regexp.QuoteMeta(variable[1]) + `\s*=[^;\n]{6,80}`)
	for _, script := range s.Page.Scripts {
		if script.FirstChild == nil {
			continue
		}
		if iso := s.dateInCode(assignment.FindString(lexicon.Head(script.FirstChild.Data, longestScript))); iso != "" {
			return iso
		}
	}
	return ""
}
