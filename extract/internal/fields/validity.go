package fields

import (
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/pattern"
)

// Force is what a document says of its own force.
type Force struct {
	document.Validity
	// Method says where the status or the dates stand, and Shown is the text that holds them.
	Method, Shown string
	// Counted is set when the start is counted from the day of publication or signing, which may be unknown.
	// Immediate is set when it is that very day, or the next.
	Counted, Immediate bool
	// InPart is set when a notice says that most of the document is repealed, but not all.
	InPart bool
}

// Where a document states its force.
const (
	ForceInTable    = "attribute"
	ForceInTitle    = "title"
	ForceInNotice   = "notice"
	ForceInSentence = "sentence"
)

func (o official) validity() {
	const confidence = 0.85
	if o.Validity != nil {
		return
	}
	force := StatedForce(o.Document)
	if force.Because != "" && (force.Status != "" || force.From != "" || force.Until != "") {
		o.Validity = &force.Validity
		o.explain("validity", force.Method, force.Shown, confidence)
	}
}

// StatedForce takes a document's status from its table, its title or an editor's
// notice, and its period from the table or a sentence in which it speaks of itself.
func StatedForce(d *document.Document) Force {
	var f Force
	f.readTable(official{Document: d})
	if f.Status == "" {
		f.readTitle(d.Title)
	}
	if !f.Status.Ended() {
		f.readNotice(d.Text)
	}
	for _, sentence := range forceSentences(d) {
		before := f
		f.readPeriod(sentence, d)
		tellsMore := before.Because == "" || f.Until != before.Until
		if f != before && before.Status == "" && !f.InPart && tellsMore {
			f.Because, f.Method, f.Shown = sentence, ForceInSentence, sentence
		}
	}
	return f
}

func (f *Force) readTable(o official) {
	f.Status = document.Status(lexicon.Look(statusWords(), o.attribute("status")))
	f.From, _ = Date(o.attribute("valid_from"))
	f.Until, _ = Date(o.attribute("valid_until"))
	for _, a := range o.Attributes {
		isStatus := a.Key == "status" && f.Status != ""
		isDay := a.Key == "valid_from" && f.From != "" || a.Key == "valid_until" && f.Until != ""
		if isStatus || isDay && f.Because == "" {
			f.Because, f.Method, f.Shown = a.Name+": "+a.Value, ForceInTable, a.Value
		}
	}
}

// titleMark matches a bracketed word at either end of a title, as in "（已废止）".
var titleMark = pattern.New(`[（(【\[]([^（(【\[\n]+)[）)】\]]\n|\n[（(【\[]([^）)】\]]+)[）)】\]]`)

func (f *Force) readTitle(title string) {
	const markBytes = 24
	if !strings.ContainsAny(title, "（(【[") {
		return
	}
	ends := lexicon.Tail(title, markBytes) + "\n" + lexicon.Head(title, markBytes)
	for _, mark := range titleMark.FindStringSubmatch(ends) {
		if status := lexicon.Look(statusWords(), mark); status != "" && mark != "" {
			f.Status, f.Because, f.Method, f.Shown = document.Status(status), title, ForceInTitle, title
		}
	}
}

var (
	noticeCue      = lexicon.Cue("notice.cue")
	repealedNotice = lexicon.Pattern("notice.repealed")
	expiredNotice  = lexicon.Pattern("notice.expired")
	noticeDay      = lexicon.Pattern("notice.day")
	exceptionCue   = lexicon.Cue("notice.exception")
	// bodyStart matches the first provision, after which a notice speaks of that provision alone.
	bodyStart = pattern.New(`^(?:\d+\.|Стать|Глава|Art[íi]culo|第.{1,4}[条章])`)
)

// IsForceNotice reports whether a line is an editor's notice that a document has ended.
func IsForceNotice(line string) bool {
	isMereLabel := utf8.RuneCountInString(line) <= 2 // such as a tab's 废止
	return !isMereLabel && noticeCue(line) && (repealedNotice.MatchString(line) || expiredNotice.MatchString(line))
}

// noticeLines is how far into a text its editor's notice may stand.
const noticeLines = 6

// readNotice reads the line that an editor puts above a text that has ended, such as "Norma derogada…".
func (f *Force) readNotice(text string) {
	const maxNoticeBytes = 1200
	for _, line := range firstLines(text, noticeLines) {
		line = lexicon.Head(line, maxNoticeBytes)
		var status document.Status
		switch {
		case !noticeCue(line):
		case repealedNotice.MatchString(line):
			status = document.Repealed
		case expiredNotice.MatchString(line):
			status = document.Expired
		}
		if bodyStart.MatchString(lexicon.Head(line, 24)) {
			return
		}
		if status == "" {
			continue
		}
		f.Because, f.Method, f.Shown = line, ForceInNotice, line
		if exceptionCue(line) {
			f.InPart = true
			return
		}
		f.Status = status
		if match := noticeDay.FindStringSubmatch(line); match != nil {
			f.Until, _ = Date(strings.Join(match[1:], ""))
		}
		return
	}
}
