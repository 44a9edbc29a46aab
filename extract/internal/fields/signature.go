package fields

import (
	"slices"
	"strings"
	"unicode"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/pattern"
)

var (
	printedCue    = lexicon.Cue("signature.printed")
	asideCue      = lexicon.Cue("signature.aside")
	givenCue      = lexicon.Pattern("signature.given")
	signerPost    = lexicon.Pattern("signature.post")
	signerFollows = lexicon.Pattern("signature.follows")
	sealRemark    = lexicon.Pattern("signature.seal")
	issuerEndings = lexicon.Words("issuer.ending")
)

const bySignature = "signature"

// fromSignature reads the first signature block, which may stand mid-text, before the annexes.
func (o official) fromSignature(hasHead bool) {
	const remembered = 12 // lines
	isTitledAsAct := o.titled == document.Policy || IsFormalTitle(o.Title) || bareKind.MatchString(o.Title)
	isAct := hasHead || o.Number != "" || isTitledAsAct
	if !isAct && o.Lang != "zh" && o.Lang != "ru" {
		return
	}
	var above []string
	for line := range strings.Lines(o.Text) {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		if o.readNumberedSignature(line, above) {
			return
		}
		plain := line
		if o.Lang != "zh" && o.Lang != "ru" {
			plain = withPlainDate(line)
		}
		date, isDated := soleDate(plain)
		switch {
		case !isDated:
		case lexicon.HasHan(line):
			if o.readChineseSignature(plain, date, above) {
				return
			}
		case isAct && isGivenAt(plain, date) && !IsMasthead(line):
			o.set(&o.Issued, "issued", finding{date.ISO, bySignature, line, 0.8})
			numberMayFollow := o.Lang == "ru" && o.Number == ""
			if !numberMayFollow {
				return
			}
		}
		if len(above) == remembered {
			above = slices.Delete(above, 0, remembered/2)
		}
		above = append(above, line)
	}
}

// mayHoldYear matches what any full date has, and spares most lines the reading of their words.
var mayHoldYear = pattern.New(`[0-9０-９]{2}|[一二][^年]{3,7}年`)

// soleDate returns the date on a line that is short enough for a signature and has just one.
func soleDate(line string) (DateSpan, bool) {
	const longest = 200 // bytes
	if len(line) >= longest || !mayHoldYear.MatchString(line) {
		return DateSpan{}, false
	}
	dates := fullDates(line)
	if len(dates) != 1 {
		return DateSpan{}, false
	}
	return dates[0], true
}

// isGivenAt matches "Madrid, 5 de marzo de 2024", with perhaps the signer after it.
func isGivenAt(line string, date DateSpan) bool {
	const longestRest = 8 // bytes, as in "года"
	before, after := strings.TrimSpace(line[:date.Start]), line[date.End:]
	endsLine := len(lexicon.Fold(after)) <= longestRest && !strings.ContainsAny(after, "N№)")
	return (endsLine || signerFollows.MatchString(after)) && givenCue.MatchString(before)
}

// isSignatureLine reports whether a line dates the end of an act.
func isSignatureLine(line string) bool {
	line = withPlainDate(line)
	date, ok := soleDate(line)
	return ok && (isGivenAt(line, date) || dayOnLine(line) != "")
}

// readNumberedSignature reads the number that closes a Russian act, on the line of its date or below it.
func (o official) readNumberedSignature(line string, above []string) bool {
	const reach, longest, confidence = 5, 80, 0.9
	if o.Lang != "ru" || len(above) == 0 || len(line) > longest || !strings.ContainsAny(line, "№N") {
		return false
	}
	line = plainForm(line)
	number := numberOnLine(line)
	if number == "" {
		return false
	}
	day := dayOnLine(strings.TrimSuffix(line, number))
	if last := above[len(above)-1]; day == "" && isSignatureLine(last) {
		day, _ = Date(last)
	}
	isSigned := slices.ContainsFunc(above[max(len(above)-reach, 0):], signerPost.MatchString)
	isOwn := o.Number == "" || NumberKey(o.Number) == NumberKey(number)
	if day == "" || !isSigned || !isOwn {
		return false
	}
	o.set(&o.Number, "number", finding{number, bySignature, line, confidence})
	o.set(&o.Issued, "issued", finding{day, bySignature, line, confidence})
	return true
}

// readChineseSignature reads a date that has a line to itself below the name of a body or person.
func (o official) readChineseSignature(line string, date DateSpan, above []string) bool {
	const confidence = 0.85
	before, after := strings.TrimSpace(line[:date.Start]), line[date.End:]
	isImprint := printedCue(after) // the office that printed it is not its issuer
	endsLine := lexicon.Fold(after) == "" || isImprint
	if space := strings.LastIndexByte(before, ' '); !isBody(before) && isBody(before[space+1:]) {
		before, above = before[space+1:], []string{before[:space]} // spaces push it to the right of the text's last line
	}
	opensLine := before == "" || isBody(before) || isSigner(before)
	if !opensLine || !endsLine || len(above) == 0 {
		return false
	}
	bodies := signingBodies(above, before)
	last := above[len(above)-1]
	isSigned := len(bodies) > 0 || before != "" || isSigner(last)
	endsText := strings.HasSuffix(last, "。") || strings.HasPrefix(last, "附件")
	if !isSigned && !endsText && o.Number == "" {
		return false
	}
	o.set(&o.Issued, "issued", finding{date.ISO, bySignature, line, confidence})
	if len(bodies) > 0 && !isImprint {
		o.set(&o.Issuer, "issuer", finding{joinBodies(bodies), bySignature, bodies[0], confidence})
	}
	return true
}

// signingBodies returns the names that stand before a date, on its line and above it.
func signingBodies(above []string, before string) []string {
	const longestAside = 40 // bytes
	var bodies []string
	if isBody(before) {
		bodies = append(bodies, before)
	}
	for _, line := range slices.Backward(above) {
		isAside := len(bodies) == 0 && len(line) < longestAside && asideCue(line)
		name := sealRemark.ReplaceAllString(line, "")
		if isBody(name) {
			bodies = append(bodies, name)
		} else if !isAside {
			break
		}
	}
	slices.Reverse(bodies)
	return bodies
}

// joinBodies closes up names that are spaced out letter by letter.
func joinBodies(bodies []string) string {
	names := slices.Clone(bodies)
	for i, body := range names {
		isSpacedOut := strings.Count(body, " ")*8 > len(body)
		if isSpacedOut {
			names[i] = strings.ReplaceAll(body, " ", "")
		}
	}
	return page.Squeeze(strings.Join(names, " "))
}

// isBody reports whether a line is only the name of one or more Chinese public bodies.
func isBody(line string) bool {
	const shortest, longest = 3 * lexicon.HanBytes, 50 * lexicon.HanBytes
	isForeign := func(r rune) bool {
		return !lexicon.IsHan(r) && !unicode.IsSpace(r) && !strings.ContainsRune("（）()、“”+", r)
	}
	if len(line) < shortest || len(line) > longest || strings.ContainsFunc(line, isForeign) {
		return false
	}
	return lexicon.HasAnySuffix(strings.ReplaceAll(line, " ", ""), issuerEndings()...)
}

// NamesBody reports whether a line is only the name of a public body, in any language.
func NamesBody(line string) bool { return isBody(line) || isBodyHeading(line) }

// isSigner matches "总理 张三".
func isSigner(line string) bool {
	const longest = 60 // bytes
	return len(line) < longest && signerPost.MatchString(withoutSpaces(line))
}
