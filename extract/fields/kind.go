package fields

import (
	"regexp"
	"strings"
	"sync"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/lexicon"
)

type kindRule struct {
	kind    document.Kind
	lang    string
	pattern *regexp.Regexp
}

// kindRules are tried in the order of their file.
var kindRules = sync.OnceValue(func() []kindRule {
	var rules []kindRule
	for _, line := range lexicon.Lines("kind") {
		rules = append(rules, kindRule{document.Kind(line.Key), line.Lang, regexp.MustCompile(strings.Join(line.Entries, "|"))})
	}
	return rules
})

var (
	clauseCue    = lexicon.Cue("clause")
	directiveCue = lexicon.Cue("directive")
	reporterCue  = lexicon.Cue("reporter")
	reportingCue = lexicon.Cue("reporting")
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
	for _, rule := range kindRules() {
		if rule.lang == lang && rule.pattern.MatchString(title) {
			return rule.kind
		}
	}
	return ""
}
