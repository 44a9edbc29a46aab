package lang

import (
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/lang/internal/lexicon"
	"github.com/actalib/acta/lang/internal/names"
	"github.com/actalib/acta/lang/internal/parse"
)

// Owner returns the body that owns a site, from what the site calls itself:
// "Gobierno de Aragón" from "Portal de Transparencia - Gobierno de Aragón". It
// has an IRI when the register knows it, and is zero when the site names no body.
func (a *Analyzer) Owner(siteName string) document.Entity {
	siteName = siteName[:min(len(siteName), maxTitle)]
	language := lexicon.Of(parse.Detect(siteName))
	separators := []string{" - ", " – ", " — ", " / ", " · ", " » ", " > ", ". ", "|", "｜", "_", ":", "：", "©"}
	if language.Code == "zh" {
		separators = append(separators, "-", "—", " ")
	}
	for _, separator := range separators {
		siteName = strings.ReplaceAll(siteName, separator, "\n\n")
	}
	text := parse.Parse("", siteName, language)
	defer text.Release()
	return names.Owner(text, a.options.Register)
}
