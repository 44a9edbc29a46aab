package law

import (
	"cmp"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/law/mention"
)

func addDays(day string, days int) string {
	moment, err := time.Parse(time.DateOnly, day)
	if err != nil {
		return ""
	}
	return moment.AddDate(0, 0, days).Format(time.DateOnly)
}

// ending is one way in which a document loses its force.
type ending struct {
	status document.Status
	// until is as in a Validity. It is empty for an ending that has come, on a day that is not known.
	until, because, by string
}

// firstDayOut returns the first day on which an ending holds.
func (e ending) firstDayOut() string {
	if e.status == document.Expired {
		return addDays(e.until, 1)
	}
	return e.until
}

// endingsOf returns all that ends a document, the most direct evidence first.
func endingsOf(own Summary, stated document.Validity, repeals []Link, editions []Summary) []ending {
	var endings []ending
	switch {
	case stated.Status.Ended():
		endings = append(endings, ending{stated.Status, stated.Until, stated.Because, cmp.Or(stated.By, own.ID)})
	case stated.Until != "":
		endings = append(endings, ending{cmp.Or(stated.Then, document.Expired), stated.Until, stated.Because, own.ID})
	}
	if next, ok := successor(own, editions); ok {
		because := cmp.Or(next.Because, next.Title+" ("+next.Day+")")
		until := cmp.Or(missingEdition(own, next), next.Start, next.Day)
		endings = append(endings, ending{document.Superseded, until, because, next.ID})
	}
	if len(repeals) > 0 && !own.Act.InPart {
		repeal := ending{document.Repealed, repeals[0].Since, repeals[0].Sentence, repeals[0].FromID}
		// A new act that repeals its namesake says so, which is better evidence than its being later.
		if last := len(endings) - 1; last >= 0 && endings[last].by == repeal.by && repeal.until != mention.Undated {
			endings = endings[:last]
		}
		endings = append(endings, repeal)
	}
	return endings
}

// missingEdition returns the day of an amendment between two editions, whose own edition the library lacks.
func missingEdition(own, next Summary) string {
	// A revision is often listed twice: when it was adopted, and months later when it was promulgated.
	const slackDays = 270
	for _, day := range next.Amended {
		if addDays(own.Day, slackDays) < day && day < addDays(next.Day, -slackDays) {
			return day
		}
	}
	return ""
}

// successor returns the first edition that is later than a document, if it is an act at all.
func successor(own Summary, editions []Summary) (Summary, bool) {
	if own.Day == "" || !own.isEditable() {
		return Summary{}, false
	}
	for _, other := range editions {
		isLater := other.Day > own.Day || other.Day == own.Day && len(other.Amended) > len(own.Amended)
		// Two sites that give one text different dates do not make two editions of it.
		isDatedBySite := other.Issued == "" && len(other.Amended) == 0 && other.Adopted == ""
		startsLater := other.Start != "" && own.Start != "" && other.Start > own.Start
		isSurelyLater := isLater && (!isDatedBySite || startsLater)
		if isSurelyLater && other.isEditable() && !own.Act.isOtherPart(other.Act) {
			return other, true
		}
	}
	return Summary{}, false
}

// longestWaitDays is longer than all but a few acts wait to take effect.
const longestWaitDays = 2 * 365

// forceOn works out a document's force on a day. ReviewOn is the next day on which the answer changes by itself.
func forceOn(today string, own Summary, stated document.Validity, endings []ending) (v document.Validity, reviewOn string) {
	v = document.Validity{From: own.Start, Because: stated.Because, By: own.ID}
	var first, undated *ending
	for i, e := range endings {
		switch {
		case e.until == mention.Undated:
			undated = &endings[i]
		case first == nil:
			first = &endings[i]
		case first.until == "" && e.status == first.status: // its page says that it has ended, and another act says when
			first.until = e.until
		case e.until != "" && e.firstDayOut() < first.firstDayOut():
			first = &endings[i]
		}
	}
	if first != nil {
		v.Until = first.until
		if first.firstDayOut() <= today {
			v.Status, v.Because, v.By = first.status, first.because, first.by
			return v, ""
		}
		v.Then, reviewOn = first.status, first.firstDayOut()
	}
	switch {
	case own.Start > today:
		v.Status, reviewOn = document.Pending, own.Start
	case own.Act.InPart:
	case undated != nil: // nothing tells whether the event that its repeal waits for has come
		v.Because, v.By = undated.because, undated.by
	case own.Start == "" && stated.Status == document.Pending:
		v.Status = document.Pending
	case own.Start != "", own.Act.Started, stated.Status == document.InForce, stated.Until != "":
		v.Status = document.InForce
	case own.Act.Presumed && own.Day != "":
		if surelyFrom := addDays(own.Day, longestWaitDays); surelyFrom <= today {
			v.Status = document.InForce
		} else {
			reviewOn = min(cmp.Or(reviewOn, surelyFrom), surelyFrom)
		}
	}
	if v.Because == "" {
		v.By = ""
	}
	return v, reviewOn
}

// ForceSpan returns the first and last day on which a document is known to be in
// force. Last is empty while no end is known. It reports false when there is no such day.
func ForceSpan(d *document.Document) (first, last string, ok bool) {
	v := d.Validity
	if v == nil || v.Status == "" {
		return "", "", false
	}
	first = v.From
	if first == "" && v.Status != document.Pending {
		first = cmp.Or(d.Issued, d.Date)
	}
	if v.Until != "" {
		last = addDays(ending{status: cmp.Or(v.Then, v.Status), until: v.Until}.firstDayOut(), -1)
	}
	unknownEnd := v.Status.Ended() && last == ""
	endsBeforeStart := last != "" && last < first
	return first, last, first != "" && !unknownEnd && !endsBeforeStart
}

// StatusOn returns a document's force on a day, or "" when that cannot be known.
func StatusOn(d *document.Document, day string) document.Status {
	first, last, known := ForceSpan(d)
	switch {
	case first != "" && day < first:
		return document.Pending
	case last != "" && day > last:
		return cmp.Or(d.Validity.Then, d.Validity.Status)
	case known:
		return document.InForce
	}
	return ""
}

// ValidityOn returns a document's validity as it stood on a day.
func ValidityOn(d *document.Document, own Summary, day string) *document.Validity {
	if d.Validity == nil {
		return nil
	}
	v := *d.Validity
	then := StatusOn(d, day)
	if v.Status.Ended() && !then.Ended() {
		v.Then, v.Because, v.By = v.Status, own.Because, own.ID
	}
	if then.Ended() {
		v.Then = ""
	}
	v.Status = then
	return &v
}
