package survey

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/pattern"
)

var (
	// writtenVariable matches the variable that a script writes, or passes to a function and writes.
	writtenVariable = pattern.New(`write(?:ln)?\(\s*(?:[\w.$]+\(\s*)*([A-Za-z_$][\w$]*)\s*[.,)+]`)
	quotedText      = pattern.New(`["']([^"'\n]{6,40})["']`)
)

// scriptedDate returns the date that a script writes after a label such as "Published:", and the script.
func (s *Survey) scriptedDate() (iso string, script *html.Node) {
	const longestScript = 2000 // bytes
	for _, script := range s.Page.Scripts {
		if script.FirstChild == nil || len(script.FirstChild.Data) > longestScript {
			continue
		}
		code := script.FirstChild.Data
		if !strings.Contains(code, "write") || s.labelBefore(textBefore(script), 0) != "date" {
			continue
		}
		if iso, ok := s.dateInCode(code); ok {
			return iso, script
		}
		if iso, ok := s.dateOfVariable(code); ok {
			return iso, script
		}
	}
	return "", nil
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

// dateInCode returns the first date that some code has in quotes.
func (s *Survey) dateInCode(code string) (iso string, ok bool) {
	for _, quoted := range quotedText.FindAllStringSubmatch(code, 8) {
		if iso, ok := s.machineDate(quoted[1]); ok {
			return iso, true
		}
	}
	return "", false
}

// dateOfVariable returns the date that one of the page's scripts assigns to the variable that some code writes.
func (s *Survey) dateOfVariable(code string) (iso string, ok bool) {
	written := writtenVariable.FindStringSubmatch(code)
	if written == nil {
		return "", false
	}
	assignment := regexp.MustCompile(`(?:^|[^\w$.])` + regexp.QuoteMeta(written[1]) + `\s*=[^;\n]{6,80}`)
	for _, script := range s.Page.Scripts {
		if script.FirstChild == nil {
			continue
		}
		if iso, ok := s.dateInCode(assignment.FindString(lexicon.Head(script.FirstChild.Data, 100_000))); ok {
			return iso, true
		}
	}
	return "", false
}
