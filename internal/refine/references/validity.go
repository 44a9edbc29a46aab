package references

import (
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/record"
)

// Validity works out a document's force on a day from what it states and from
// its repeals, earliest first. reviewOn is the next day on which the answer may change.
func Validity(stated *document.Validity, repeals []record.Link, today string) (_ *document.Validity, reviewOn string) {
	var v document.Validity
	if stated != nil {
		v = *stated
	}
	review := func(day string) {
		if reviewOn == "" || day < reviewOn {
			reviewOn = day
		}
	}
	if len(repeals) > 0 {
		repeal := repeals[0]
		if repeal.Since <= today {
			if v.Until == "" || repeal.Since != "" && repeal.Since < v.Until {
				v.Until = repeal.Since
			}
			v.Status, v.Because = document.Repealed, repeal.Sentence
			return &v, ""
		}
		review(repeal.Since)
	}
	switch {
	case v == document.Validity{}:
		return nil, reviewOn
	case v.Status == document.Repealed || v.Status == document.Expired:
	case v.Until != "" && v.Until < today:
		v.Status = document.Expired
	case v.From > today:
		v.Status = ""
		review(v.From)
	default:
		v.Status = document.InForce
		if until, err := time.Parse(time.DateOnly, v.Until); err == nil {
			review(until.AddDate(0, 0, 1).Format(time.DateOnly))
		}
	}
	return &v, reviewOn
}
