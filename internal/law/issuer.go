package law

import (
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/law/division"
)

var term = pattern.New(`第[\d一二三四五六七八九十]+届|第[\d一二三四五六七八九十百]+次(?:全体|常务)?会议`)

// withoutTerm returns a body's name without the number of its term or its session, so that one body is one issuer.
func withoutTerm(body string) string {
	if !strings.Contains(body, "第") {
		return body
	}
	return term.ReplaceAllString(body, "")
}

var supremeBody = pattern.New(`^最高人民(?:法院|检察院)`)

// issuerByRank returns the issuer of a national act that names none: for the
// higher ranks there is only one, and a Spanish decree is its countersigning minister's.
func issuerByRank(d *document.Document) (issuer, method string) {
	if !division.Place(d.Jurisdiction).IsCountry() {
		return "", ""
	}
	switch {
	case d.Lang == "zh" && d.Rank == document.Regulation:
		return "国务院", "rank"
	case d.Lang == "zh":
		return supremeBody.FindString(d.Title), "title"
	case d.Lang == "es" && d.Rank == document.Law:
		return "Jefatura del Estado", "rank"
	case d.Lang == "es":
		return signingMinistry(d.Text), "signature"
	}
	return "", ""
}

var (
	// signedAt matches the place and day with which a Spanish act's signature begins.
	signedAt = pattern.New(`^(?:Dad[oa] |Así lo dispongo|\p{Lu}[\p{L} ]{2,30}, (?:a )?\d{1,2} de \p{L}+ de \d{4})`)
	// minister matches a minister's office, and the rest of its line.
	minister = pattern.New(`(?:El|La|y) Ministr[oa] ((?:de|del|para) [^\n.–]+)`)
)

func signingMinistry(text string) string {
	const signatureBytes = 500
	at := 0
	for line := range strings.Lines(text) {
		if len(line) < signatureBytes && signedAt.MatchString(line) {
			if match := minister.FindStringSubmatch(engine.Head(text[at:], signatureBytes)); match != nil {
				return "Ministerio " + withoutSigner(match[1])
			}
		}
		at += len(line)
	}
	return ""
}

// withoutSigner cuts "de Educación, Cultura y Deporte, Íñigo Méndez" at its last comma, unless the line ends with one.
func withoutSigner(office string) string {
	office, _, _ = strings.Cut(strings.TrimSpace(office), " en funciones")
	if last := strings.LastIndex(office, ","); last >= 0 {
		return office[:last]
	}
	return office
}
