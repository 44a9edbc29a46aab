package fields

import (
	"github.com/actalib/acta/document"

	"strings"
	"unicode"

	"github.com/actalib/acta/extract/internal/lexicon"
)

// signature finds the first date that has a line to itself below the name of
// a body or person. It may stand mid-text, before the annexes.
func (o official) signature() {
	if o.Lang != "zh" && o.Number == "" && o.titled != document.Policy {
		return
	}
	var above []string
	for line := range strings.Lines(o.Text) {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		if len(line) < 160 && strings.ContainsAny(line, "2２二1") {
			if dates := (Calendar{}).Find(line); len(dates) == 1 && o.signedOn(line, dates[0], above) {
				return
			}
		}
		if above = append(above, line); len(above) > 12 {
			above = above[6:]
		}
	}
}

var (
	printedCue = lexicon.Cue("signature.printed")
	givenCue   = lexicon.Pattern("signature.given")
)

func (o official) signedOn(line string, date DateSpan, above []string) bool {
	before, after := strings.TrimSpace(line[:date.Start]), line[date.End:]
	if !strings.ContainsFunc(line, lexicon.IsHan) {
		if len(lexicon.Fold(after)) > 8 || !givenCue().MatchString(before) {
			return false
		}
		o.set(&o.Issued, "issued", date.ISO, "signature", line, 0.8)
		return true
	}
	if lexicon.Fold(after) != "" && !printedCue(after) || len(above) == 0 || before != "" && !isBody(before) && !isSigner(before) {
		return false
	}
	var bodies []string
	if isBody(before) {
		bodies = []string{before}
	}
	for i := len(above) - 1; i >= 0 && (isBody(above[i]) || asideCue(above[i]) && len(bodies) == 0 && len(above[i]) < 40); i-- {
		if isBody(above[i]) {
			bodies = append([]string{above[i]}, bodies...)
		}
	}
	last := above[len(above)-1]
	if len(bodies) == 0 && before == "" && !isSigner(last) && !strings.HasSuffix(last, "。") && !strings.HasPrefix(last, "附件") && o.Number == "" {
		return false
	}
	o.set(&o.Issued, "issued", date.ISO, "signature", line, 0.85)
	if len(bodies) > 0 && !printedCue(after) {
		o.set(&o.Issuer, "issuer", joinBodies(bodies), "signature", bodies[0], 0.85)
	}
	return true
}

// joinBodies closes up names that are spaced out letter by letter.
func joinBodies(bodies []string) string {
	for i, body := range bodies {
		if strings.Count(body, " ")*8 > len(body) {
			bodies[i] = strings.ReplaceAll(body, " ", "")
		}
	}
	return strings.Join(bodies, " ")
}

// isBody reports whether a line is only the name of one or more Chinese public bodies.
func isBody(line string) bool {
	if len(line) < 9 || len(line) > 150 || strings.ContainsFunc(line, func(r rune) bool {
		return !lexicon.IsHan(r) && !unicode.IsSpace(r) && !strings.ContainsRune("（）()、“”+", r)
	}) {
		return false
	}
	line = strings.ReplaceAll(line, " ", "")
	for _, ending := range issuerEndings() {
		if strings.HasSuffix(line, ending) {
			return true
		}
	}
	return false
}

// NamesBody reports whether a line is only the name of a public body, in any language.
func NamesBody(line string) bool { return isBody(line) || issuerLine().MatchString(line) }

var signerPost = lexicon.Pattern("signature.post")

func isSigner(line string) bool {
	return len(line) < 60 && signerPost().MatchString(strings.ReplaceAll(line, " ", ""))
}
