package compare

import (
	"slices"
	"strings"

	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/compare/figure"
)

// This file tells a rule that sets a penalty from one that only speaks of penalties, and finds the offences that it is for.

// sanction is what a rule has to do with penalties.
type sanction int

const (
	noPenalty sanction = iota
	// aboutPenalties is a rule that lists an offence, or says who punishes it and until when.
	aboutPenalties
	setsPenalty
)

var (
	imposingWords = strings.Fields("罚款 罚金 处罚。 处罚； 处罚， 处罚： 警告 没收 吊销 拘留 责令 有期徒刑 влечет влечёт наказыва apercibimiento amonestación prisión imprison")
	// penaltyWords set a penalty only together with a sum.
	penaltyWords = strings.Fields("multa sanción sancion штраф fine penalty")
	offenceWords = strings.Fields("infracci offence offense")
)

func sanctionOf(text string) sanction {
	lower := strings.ReplaceAll(strings.ToLower(text), "define", "")
	has := func(word string) bool { return strings.Contains(lower, word) }
	switch {
	case slices.ContainsFunc(imposingWords, has):
		return setsPenalty
	case slices.ContainsFunc(penaltyWords, has) && sumsIn(text) != "":
		return setsPenalty
	case slices.ContainsFunc(penaltyWords, has), slices.ContainsFunc(offenceWords, has):
		return aboutPenalties
	}
	return noPenalty
}

// sumsIn returns a text's sums of money as they are written.
func sumsIn(text string) string {
	var sums strings.Builder
	for _, f := range figure.Find(text) {
		if f.Unit.IsMoney() {
			sums.WriteString(f.Text)
		}
	}
	return sums.String()
}

// grades is a set of the grades into which a Spanish act sorts its offences. It then sets one fine for each.
type grades uint8

const (
	minor grades = 1 << iota
	lessSerious
	serious
	verySerious
)

var gradeName = pattern.New(`(?i)\b(?:(muy|menos)\pZ)?(grave|leve)s?\b`)

func gradesIn(text string) (named grades) {
	for _, match := range gradeName.FindAllStringSubmatch(text, -1) {
		switch {
		case strings.EqualFold(match[2], "leve"):
			named |= minor
		case strings.EqualFold(match[1], "muy"):
			named |= verySerious
		case match[1] != "":
			named |= lessSerious
		default:
			named |= serious
		}
	}
	return named
}

var (
	namesOffence = pattern.New(`(?i)infracci\pL+|\bfaltas?\b`)
	bareLabel    = pattern.New(`^.{0,20}:$`)
)

// offenceGrades is gradesIn for a text in which "grave" may as well be said of a harm. It takes a word for offences, or a bare label.
func offenceGrades(text string) grades {
	if !namesOffence.MatchString(text) && !bareLabel.MatchString(text) {
		return 0
	}
	return gradesIn(text)
}

// gradeRules gives the rules of one provision the grade that its heading, or the last lead above them, names.
func gradeRules(rules []*rule, heading string) {
	running := offenceGrades(heading)
	for _, r := range rules {
		if gradesIn(r.lead) != 0 {
			running = offenceGrades(r.lead)
		}
		named := gradesIn(r.text)
		switch {
		case named != 0 && strings.HasSuffix(r.text, ":"):
			running = offenceGrades(r.text)
			r.grades = running
		case named != 0 && r.sanction == setsPenalty:
			r.grades = named
		case named == 0 || named == running || r.lead != "": // a paragraph that names another grade may have left the list
			r.grades = running
		}
	}
}

// linkOffences gives the fine for a grade the offences of that grade that were listed since the last such fine.
func linkOffences(provisions [][]*rule) {
	for grade := minor; grade <= verySerious; grade <<= 1 {
		var offences []*rule
		for _, rules := range provisions {
			var fines []*rule
			for _, r := range rules {
				switch {
				case r.sanction != setsPenalty && r.grades == grade && len(offences) < maxReferred:
					offences = append(offences, r)
				case r.sanction == setsPenalty && r.grades&grade != 0 && sumsIn(r.whole()) != "":
					fines = append(fines, r)
				}
			}
			if len(fines) == 0 {
				continue
			}
			// Where a grade has several fines, its name does not tell which is an offence's.
			differs := func(other *rule) bool { return sumsIn(other.whole()) != sumsIn(fines[0].whole()) }
			if len(fines[0].refers) == 0 && !slices.ContainsFunc(fines, differs) {
				fines[0].offences = append(fines[0].offences, offences...)
				for _, offence := range offences {
					offence.hasFine = true
				}
			}
			offences = nil
		}
	}
}
