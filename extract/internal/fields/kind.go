package fields

import (
	"regexp"
	"strings"
	"sync"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/lexicon"
)

type kindRule struct {
	kind    document.Kind
	lang    string
	pattern func() *regexp.Regexp
}

// kindRules are tried in the order of their file.
var kindRules = sync.OnceValue(func() []kindRule {
	var rules []kindRule
	for _, line := range lexicon.Lines("kind") {
		pattern := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(strings.Join(line.Entries, "|")) })
		rules = append(rules, kindRule{document.Kind(line.Key), line.Lang, pattern})
	}
	return rules
})

var (
	clauseCue       = lexicon.Cue("clause")
	directiveCue    = lexicon.Cue("directive")
	interpretingCue = lexicon.Cue("interpreting")
	reporterCue     = lexicon.Cue("reporter")
	reportingCue    = lexicon.Cue("reporting")
)

func hasClauses(text string) bool { return clauseCue(lexicon.Head(text, 3000)) }

// kind goes by the title and, where that says nothing, by how the text reads.
func (o official) kind() {
	if o.Kind != "" || o.Title == "" && o.Text == "" {
		return
	}
	if o.Kind = o.titled; o.Kind != "" {
		if o.Kind == document.Notice && o.Number != "" && directiveCue(o.Title) {
			o.Kind = document.Policy
		}
		// A report on a measure has the measure's words in its headline.
		if (o.Kind == document.Policy || o.Kind == document.Plan) && o.Number == "" && o.Issuer == "" && reporterCue(lexicon.Head(o.Text, 200)+lexicon.Tail(o.Text, 60)) && !hasClauses(o.Text) {
			o.Kind = document.News
		}
		o.explain("kind", "title", o.Title, 0.85)
		return
	}
	switch opening := lexicon.Head(o.Text, 1200); {
	case o.Number != "" || clauseCue(opening):
		o.Kind = document.Policy
	case reportingCue(opening) || o.Date != "" && len(o.Text) > 300:
		o.Kind = document.News
	default:
		o.Kind = document.Other
	}
	o.explain("kind", "text", "", 0.6)
}

// KindOfTitle returns the kind that a title's wording shows, or "".
func KindOfTitle(title, lang string) document.Kind {
	title = withoutRemarks(title)
	for _, rule := range kindRules() {
		if rule.lang == lang && rule.pattern().MatchString(title) {
			return rule.kind
		}
	}
	return ""
}

// withoutRemarks cuts off what follows a title's last word: a number, or a
// remark in brackets such as （试行）. A remark that marks an interpretation stays.
func withoutRemarks(title string) string {
	for range 3 {
		title = strings.TrimSpace(title)
		cut := len(title)
		if strings.ContainsAny(lexicon.Tail(title, 3), "）】") || strings.HasSuffix(title, ")") {
			cut = strings.LastIndexAny(title, "（(【")
		} else if space := strings.LastIndexByte(title, ' '); space > 0 && strings.HasSuffix(title, "号") && titleEnd().MatchString(title[:space]) {
			cut = space
		}
		if cut <= 0 || cut == len(title) || interpretingCue(title[cut:]) {
			break
		}
		title = title[:cut]
	}
	return title
}
