package fields

import (
	"strings"
	"sync"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/pattern"
)

type kindRule struct {
	kind    document.Kind
	lang    string
	pattern *pattern.Regexp
}

// kindRules are tried in the order of their file.
var kindRules = sync.OnceValue(func() []kindRule {
	var rules []kindRule
	for _, line := range lexicon.Lines("kind") {
		rules = append(rules, kindRule{document.Kind(line.Key), line.Lang, pattern.New(strings.Join(line.Entries, "|"))})
	}
	return rules
})

var (
	directiveCue    = lexicon.Cue("directive")
	interpretingCue = lexicon.Cue("interpreting")
	reporterCue     = lexicon.Cue("reporter")
	reportingCue    = lexicon.Cue("reporting")
)

// kind goes by the title and, where that says nothing, by how the text reads.
func (o official) kind() {
	isEmpty := o.Title == "" && o.Text == ""
	if o.Kind != "" || isEmpty {
		return
	}
	if o.titled == "" {
		o.Kind = o.kindOfText()
		o.explain("kind", "text", "", 0.6)
		return
	}
	o.Kind = o.titled
	if o.Kind == document.Notice && o.Number != "" && directiveCue(o.Title) {
		o.Kind = document.Policy
	}
	// A report on a measure has the measure's words in its headline.
	isMeasure := o.Kind == document.Policy || o.Kind == document.Plan
	if isMeasure && o.isReport() {
		o.Kind = document.News
	}
	o.explain("kind", "title", o.Title, 0.85)
}

// isReport reports whether a text has a reporter's marks and none of an act's.
func (o official) isReport() bool {
	if o.Number != "" || o.Issuer != "" {
		return false
	}
	ends := lexicon.Head(o.Text, 200) + lexicon.Tail(o.Text, 60)
	return reporterCue(ends) && !clauseCue(lexicon.Head(o.Text, 3000))
}

func (o official) kindOfText() document.Kind {
	const shortestNews = 300 // bytes
	opening := lexicon.Head(o.Text, 1200)
	switch {
	case o.Number != "", clauseCue(opening):
		return document.Policy
	case reportingCue(opening), o.Date != "" && len(o.Text) > shortestNews:
		return document.News
	}
	return document.Other
}

// KindOfTitle returns the kind that a title's wording shows, or "".
func KindOfTitle(title, lang string) document.Kind {
	title = withoutRemarks(title)
	for _, rule := range kindRules() {
		if rule.lang == lang && rule.pattern.MatchString(title) {
			return rule.kind
		}
	}
	return ""
}

// withoutRemarks cuts off what follows a title's last word: a number, or a
// remark in brackets such as （试行）. A remark that marks an interpretation stays.
func withoutRemarks(title string) string {
	const maxRemarks = 3
	for range maxRemarks {
		title = strings.TrimSpace(title)
		start := lastRemark(title)
		if start <= 0 || interpretingCue(title[start:]) {
			break
		}
		title = title[:start]
	}
	return title
}

// lastRemark returns where the remark or number at a title's end starts, or -1.
func lastRemark(title string) int {
	if lexicon.HasAnySuffix(title, "）", ")", "】") {
		return strings.LastIndexAny(title, "（(【")
	}
	space := strings.LastIndexByte(title, ' ')
	if space > 0 && strings.HasSuffix(title, "号") && titleEnd.MatchString(title[:space]) {
		return space
	}
	return -1
}
