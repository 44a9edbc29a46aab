package law

import (
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/law/division"
	"github.com/actalib/acta/internal/law/mention"
)

// rankRule gives a rank to the acts whose description, as rankOf writes it, matches.
type rankRule struct {
	pattern *pattern.Regexp
	rank    document.Rank
	// national is set when only the state makes such acts.
	national bool
}

func nationalRule(rank document.Rank, source string) rankRule {
	return rankRule{pattern.New("(?m)" + source), rank, true}
}

func rule(rank document.Rank, source string) rankRule {
	return rankRule{pattern.New("(?m)" + source), rank, false}
}

// rankRules are tried in order. In a place other than the whole country, a law is a local regulation and any lower act a local rule.
var rankRules = map[string][]rankRule{
	"zh": {
		nationalRule(document.Constitution, `^title (?:中华人民共和国)?宪法(?:修正案)?(?:[（(].*)?$`),
		rule(document.LocalRegulation, `^(?:issuer|body) .*[省市区县州旗盟].*(?:人民代表大会|人大常委会)`),
		nationalRule(document.Law, `^(?:issuer|body) .*全国(?:人民代表大会|人大)(?:常务委员会|常委会|第.*)?$`),
		nationalRule(document.JudicialInterpretation, `^(?:issuer|body|title) (?:中华人民共和国)?最高人民(?:法院|检察院)|^number 法释`),
		rule(document.Normative, `^title .*(?:通知|意见|批复|函|通告|公告|方案|规划|纲要)$`),
		nationalRule(document.Law, `^title 中华人民共和国[^《]*(?:[^办]法|法典|法修正案)(?:[（(].*)?$`),
		nationalRule(document.Regulation, `^(?:issuer|body) (?:中华人民共和国)?(?:国务院|政务院|国家监察委员会)(?:[、 ]中央军.*)?$|^number (?:中华人民共和国)?国务院.*令`),
		rule(document.LocalRule, `^number .*(?:政府|府|政)令`),
		rule(document.Rule, `^number .*令|^body .*(?:部|总局|总署|银行)$`),
		rule(document.Regulation, `^title [^《]*条例(?:[（(].*)?$`),
	},
	"es": {
		nationalRule(document.Constitution, `^title constitución española`),
		nationalRule(document.Law, `^(?:number|title) (?:ley orgánica|real decreto[- ]ley|real decreto legislativo)`),
		rule(document.Law, `^(?:number|title) (?:ley|decreto[- ]ley|decreto(?: foral)? legislativo) `),
		nationalRule(document.Regulation, `^(?:number|title) real decreto `),
		rule(document.Regulation, `^(?:number|title) decreto `),
		rule(document.Rule, `^(?:number|title) orden `),
		rule(document.LocalRegulation, `^title ordenanza `),
		rule(document.Normative, `^(?:number|title) (?:resolución|circular|instrucción|acuerdo) `),
	},
	"ru": {
		nationalRule(document.Constitution, `^title конституция российской федерации$`),
		nationalRule(document.Law, `^number .*-фк?з$|^title .*кодекс российской федерации|^(?:title|head) федеральный (?:конституционный )?закон`),
		rule(document.Law, `^(?:title|head) закон(?: |$)`),
		nationalRule(document.Regulation, `^issuer (?:президент|правительство) (?:российской федерации|рф)|^title (?:указ президента|постановление правительства) (?:российской федерации|рф)`),
		rule(document.LocalRegulation, `^issuer .*(?:дума|совет депутатов|собрание)`),
		rule(document.Regulation, `^(?:title|head) (?:указ|постановление)(?: |$)`),
		rule(document.Rule, `^(?:title|head) приказ(?: |$)`),
		rule(document.Normative, `^(?:title|head) (?:распоряжение|решение|письмо)(?: |$)`),
	},
}

// rankOf returns an act's rank and the place that it governs. Either may be unknown.
func rankOf(d *document.Document, h history, hasArticles bool) (document.Rank, division.Place) {
	if d.Kind == document.News || d.Kind == document.Interpretation {
		return "", nil
	}
	lines := []string{"title " + d.Title, "issuer " + d.Issuer, "number " + d.Number, "body " + h.body}
	for line := range strings.Lines(engine.Head(d.Text, 200)) {
		lines = append(lines, "head "+strings.TrimSpace(line))
	}
	description := strings.ToLower(strings.Join(lines, "\n"))
	var found rankRule
	if i := slices.IndexFunc(rankRules[d.Lang], func(r rankRule) bool { return r.pattern.MatchString(description) }); i >= 0 {
		found = rankRules[d.Lang][i]
	}
	laysDownRules := d.Kind == document.Policy || d.Kind == document.Plan || hasArticles
	isOfficial := d.Issuer != "" || d.Number != "" || hasArticles
	switch {
	case found.national:
		return found.rank, division.Country(d.Lang)
	case found.rank == document.Normative && !laysDownRules && d.Lang == "zh":
		found.rank = ""
	case found.rank == "" && laysDownRules && isOfficial:
		found.rank = document.Normative
	}
	place := placeOf(d, h, found.rank)
	return rankIn(place, found.rank, d), place
}

// rankIn lowers the rank of an act that governs less than the whole country.
func rankIn(place division.Place, rank document.Rank, d *document.Document) document.Rank {
	switch {
	case place == nil && rank == document.Regulation && d.Lang == "zh":
		return document.Normative // a 条例 of nobody knows whom
	case place == nil, place.IsCountry():
		return rank
	case rank == document.Law, rank == document.Regulation && d.Lang == "zh":
		return document.LocalRegulation
	case rank == document.Regulation, rank == document.Rule:
		return document.LocalRule
	}
	return rank
}

// placeOf returns the place that a document governs, as its own words tell.
func placeOf(d *document.Document, h history, rank document.Rank) division.Place {
	region := division.Named(d.Region)
	switch d.Lang {
	case "zh":
		return chinesePlace(d, h, rank, region)
	case "es":
		return spanishPlace(d, rank, region)
	case "ru":
		return russianPlace(d, rank)
	}
	return nil
}

var nationalBody = pattern.New(`^(?:中华人民共和国|国务院|国家|全国|中央|中共中央|中国人民银行|海关总署|最高人民)|^[^省市县区]{2,12}部(?:办公厅)?(?:$|[、 ])`)

func chinesePlace(d *document.Document, h history, rank document.Rank, region division.Place) division.Place {
	titleBody, _ := mention.SplitTitle(d.Title)
	titled, _ := division.Leading(d.Title, region)
	for _, body := range []string{h.body, d.Issuer, titleBody} {
		place := division.OfChineseBody(strings.TrimPrefix(body, "中共"), region)
		switch {
		// A province approves the regulations of its cities, and so may be taken for their issuer.
		case place != nil && rank == document.LocalRegulation && len(titled) > len(place) && place.Holds(titled):
			return titled
		case place != nil:
			return place
		case nationalBody.MatchString(body):
			return division.Country("zh")
		}
	}
	if rank == "" {
		return nil
	}
	// Below the state, a 条例 bears its place's name and speaks of 本省 or 本市.
	isStateRegulation := rank == document.Regulation && strings.Contains(d.Text, "国务院") && !localWords.MatchString(engine.Head(d.Text, 1500))
	if titled == nil && (isStateRegulation || strings.HasPrefix(d.Title, "中华人民共和国")) {
		return division.Country("zh")
	}
	return titled
}

var (
	localWords = pattern.New(`本[省市县州区]|本自治|自治[州县]`)
	// spanishState matches the bodies and the forms that only the state has.
	spanishState = pattern.New(`(?i)^(?:ministerio|jefatura del estado|cortes generales|secretaría de estado|banco de españa|presidencia del gobierno)|^orden [a-z]{3}/\d+/\d{4}$`)
	// spanishAssembly matches a region's or a town's body, up to its place.
	spanishAssembly = pattern.New(`(?i)\b(?:parlamento?|cortes|corts|asamblea|junta|xunta|generalitat|generalidad|gobierno|comunidad|ayuntamiento|concello|diputación|cabildo|consell|presidente|presidenta)\b[^.\n]{0,70}`)
	spanishGazette  = pattern.New(`publicación en el [«"“]?((?:Boletín|Diario?|Butlletí) Oficial[^.\n]{0,60})`)
	townHall        = pattern.New(`^(?:(?:Excmo|Ilmo)\.? )?(?:Ayuntamiento|Concello|Ajuntament) de (.{2,40})$`)
)

func spanishPlace(d *document.Document, rank document.Rank, region division.Place) division.Place {
	if match := townHall.FindStringSubmatch(d.Issuer); match != nil {
		if place := division.Named(match[1]); place != nil {
			return place
		}
		return division.Place{match[1]}
	}
	if spanishState.MatchString(d.Issuer) {
		return division.Country("es")
	}
	if place := division.First(d.Issuer); place != nil || rank == "" {
		return place
	}
	if strings.HasPrefix(strings.ToLower(d.Title), "ley foral ") { // only Navarre makes them
		return division.Named("Navarra")
	}
	// A statute opens with the formula that promulgates it, and most acts name their gazette at the end.
	if rank == document.Law {
		for _, words := range spanishAssembly.FindAllString(formulaOf(d.Text), -1) {
			if strings.Contains(words, "Cortes Generales") {
				return division.Country("es")
			}
			if place := division.First(words); place != nil {
				return place[:1]
			}
		}
	}
	if at := strings.LastIndex(d.Text, "publicación en el "); at >= 0 {
		if match := spanishGazette.FindStringSubmatch(engine.Head(d.Text[at:], 200)); match != nil {
			if place := division.First(match[1]); place != nil {
				return place[:1]
			}
			if strings.Contains(match[1], "del Estado") {
				return division.Country("es")
			}
		}
	}
	if spanishState.MatchString(d.Number) && (region == nil || region.IsCountry()) {
		return division.Country("es")
	}
	return nil
}

var promulgation = pattern.New(`(?im)^.{0,200}(?:sabed|promulgo|han? aprobado|sea notorio|hago saber|^(?:el|la) president[ea] de).*$`)

// formulaOf returns the lines that promulgate a Spanish statute.
func formulaOf(text string) string {
	const headBytes = 2500
	return strings.Join(promulgation.FindAllString(engine.Head(text, headBytes), 3), "\n")
}

var (
	russianState = pattern.New(`(?i)российской федерации|россии|(?:^| )рф(?:$| )|^федеральн`)
	russianTown  = pattern.New(`(?:города|городского округа|поселения|муниципального образования) [«"]?(\p{Lu}[\p{L}-]+)|(\p{Lu}[\p{L}-]+ого) (?:муниципального |сельского |городского )?(?:района|округа|поселения)`)
)

func russianPlace(d *document.Document, rank document.Rank) division.Place {
	names := []string{d.Issuer}
	if rank != "" {
		heading, _, _ := strings.Cut(d.Title, "«")
		letterhead, _, _ := strings.Cut(engine.Head(d.Text, 400), "\nО")
		if !strings.HasPrefix(heading, "О") {
			names = append(names, heading)
		}
		names = append(names, letterhead)
	}
	for _, name := range names {
		place := division.First(name)
		if town := russianTown.FindStringSubmatch(name); town != nil && division.Named(town[1]) == nil {
			place = append(slices.Clip(place), town[0])
		}
		if place != nil {
			return place
		}
		if name == d.Issuer && russianState.MatchString(name) {
			return division.Country("ru")
		}
	}
	return nil
}
