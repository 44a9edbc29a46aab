package page

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/actalib/acta/extract/pattern"
)

var (
	hidingStyle    = pattern.New(`(?i)(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*hidden)`)
	simpleSelector = pattern.New(`^[.#][\w-]+$`)
)

// styleSheets holds what a page's own style elements say of hiding. It knows no
// cascade, so it believes only a plain rule for a class or an id that no other rule names.
type styleSheets struct {
	sources []string
	// hiding maps the selector of each such rule, as ".trap" or "#sent", to whether it has been checked.
	hiding map[string]bool
	// checks counts the selectors that have been looked for in all the sources.
	checks int
}

// add reads a style element. Rules within @media and the like hold only at times, and are passed over.
func (s *styleSheets) add(style *html.Node) {
	if style.FirstChild == nil {
		return
	}
	css := style.FirstChild.Data
	s.sources = append(s.sources, css)
	if media := Attr(style, "media"); media != "" && media != "all" && media != "screen" {
		return
	}
	depth := 0
	for {
		before, after, found := strings.Cut(css, "none")
		if !found {
			return
		}
		css = after
		depth += strings.Count(before, "{") - strings.Count(before, "}")
		if depth == 1 && strings.HasSuffix(strings.TrimRight(before, ": "), "display") {
			s.addRule(before)
		}
	}
}

// addRule notes the selectors of the rule that is open at the end of some CSS.
func (s *styleSheets) addRule(css string) {
	brace := strings.LastIndexByte(css, '{')
	if brace < 0 {
		return
	}
	selectors := css[strings.LastIndexAny(css[:brace], "};/")+1 : brace]
	for selector := range strings.SplitSeq(selectors, ",") {
		selector = strings.TrimSpace(selector)
		if !simpleSelector.MatchString(selector) {
			continue
		}
		if s.hiding == nil {
			s.hiding = map[string]bool{}
		}
		s.hiding[selector] = false
	}
}

// hide reports whether the rules hide an element by its id or its only class.
func (s *styleSheets) hide(e *Element) bool {
	if len(s.hiding) == 0 {
		return false
	}
	hasOneClass := e.Class != "" && !strings.Contains(e.Class, " ")
	return hasOneClass && s.hideBy("."+e.Class, e) || e.ID != "" && s.hideBy("#"+e.ID, e)
}

// hideBy reports whether a selector's rule is to be believed of an element. That
// of a large box is not: it is a tab or a whole page, which a script will show.
func (s *styleSheets) hideBy(selector string, e *Element) bool {
	const (
		maxChecks   = 32  // each reads all the sources
		longestText = 600 // bytes
	)
	isChecked, hasRule := s.hiding[selector]
	if !hasRule || !isChecked && s.checks == maxChecks {
		return false
	}
	_, _, bytes := measure(e.Node)
	if bytes > longestText || !isChecked && s.mentions(selector) > 1 {
		delete(s.hiding, selector)
		return false
	}
	s.hiding[selector] = true
	return true
}

// mentions counts a selector in all the sources.
func (s *styleSheets) mentions(selector string) (count int) {
	s.checks++
	for _, css := range s.sources {
		count += strings.Count(css, selector)
	}
	return count
}
