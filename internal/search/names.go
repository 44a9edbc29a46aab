package search

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/internal/index"
)

// named finds the documents that a query's whole text is the number or a name of, and adds to the plan's expansions.
func (e *Engine) named(ctx context.Context, text string, p *plan) (index.Match, error) {
	hasAlternatives := slices.ContainsFunc(p.groups, func(group []phrase) bool { return len(group) > 1 })
	if len(p.excluded) > 0 || hasAlternatives {
		return index.Any{}, nil
	}
	var named index.Any
	if strings.ContainsAny(text, "0123456789０１２３４５６７８９号") {
		named = append(named, index.Tag{Facet: index.OwnNumber, Value: index.NumberKey(text)})
	}
	words := e.groupsMatch(p.groups, false)
	if p.groups[0][0].quoted { // a name then only orders what the words find
		return append(named, index.All{words, index.Tag{Facet: index.Name, Value: index.NameKey(text)}}), nil
	}
	act, err := ActNamed(ctx, e.index, text)
	if err != nil {
		return nil, err
	}
	if act == "" {
		edition, err := e.editionNamed(ctx, text)
		return append(named, edition...), err
	}
	name := index.Tag{Facet: index.Name, Value: act}
	title, err := e.titleOf(ctx, index.All{name, index.Not{Match: e.groupsMatch(p.groups, true)}})
	if title != "" {
		p.expanded = append(p.expanded, Expansion{strings.TrimSpace(text), []string{title}})
	}
	return append(named, name), err
}

// editionName is an act's name with a word for its edition: 新公司法, or 公司法（2018年修正）.
var editionName = regexp.MustCompile(`^(?:最?新版?|现行)(.+)$|^(.+?)[\s（(]*((?:19|20)\d\d)年?(?:修[订正]|版)?[）)]?$`)

// editionNamed finds the editions that such a name means.
func (e *Engine) editionNamed(ctx context.Context, text string) (index.Any, error) {
	parts := editionName.FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return nil, nil
	}
	act, err := ActNamed(ctx, e.index, parts[1]+parts[2])
	if err != nil || act == "" {
		return nil, err
	}
	edition := index.All{index.Tag{Facet: index.Name, Value: act}}
	if year := parts[3]; year != "" {
		edition = append(edition, index.Tag{Facet: index.Year, Value: year})
	}
	return index.Any{edition}, nil
}

// titleOf returns that of the weightiest document that a match finds, if any.
func (e *Engine) titleOf(ctx context.Context, match index.Match) (string, error) {
	found, err := e.index.Search(ctx, index.Request{Match: match, Order: index.ByRelevance, Named: index.All{}, Titled: index.Any{}, Limit: 1})
	if err != nil {
		return "", err
	}
	documents, err := index.Documents(ctx, e.store, found.Rows)
	if err != nil || len(documents) == 0 {
		return "", err
	}
	return documents[0].Doc.Title, nil
}

var (
	// acronym has at least two capitals, as LPAC, КоАП and УК РФ have.
	acronym = regexp.MustCompile(`^\p{Lu}\pL*\p{Lu}(?: РФ)?$|(?i)^\pL{2,5} рф$`)
	// bareKind is what texts call whichever act they are about.
	bareKind = regexp.MustCompile(`(?i)^(?:[本该原新]?(?:实施)?(?:法|条例|办法|规定|解释|细则|通知|意见|决定|方案|规划|纲要|规则|指引|计划)|(?:la |el |the )?(?:ley|decreto|real decreto|reglamento|act)|(?:федеральный )?закон|кодекс|правила|положение|порядок)$`)
	// abbreviation is a few characters of a Chinese title, followed by its kind.
	abbreviation = regexp.MustCompile(`^(\p{Han}{2,6}?)(法|条例|办法|规定)$`)
)

// ActNamed returns the index.Name of the act that a text is the name of, or "". The name may be a title,
// a short name that the library's texts give, or one formed from a title as 个保法 and LPAC are.
func ActNamed(ctx context.Context, x index.Engine, text string) (string, error) {
	text = strings.Trim(text, " 《》")
	key := index.NameKey(text)
	if key == "" || bareKind.MatchString(text) {
		return "", nil
	}
	counts, err := x.Count(ctx, index.Tag{Facet: index.Name, Value: key})
	if err != nil || counts[0] > 0 {
		return key, err
	}
	learnt, err := learntName(ctx, x, key)
	if err != nil || learnt != "" {
		return learnt, err
	}
	if acronym.MatchString(text) {
		counts, err := x.Count(ctx, index.Tag{Facet: index.Name, Value: index.AcronymKey(text)})
		if err != nil || counts[0] > 0 {
			return index.AcronymKey(text), err
		}
	}
	return abbreviated(ctx, x, key)
}

// learntName returns the act that most texts that give a short name give it to.
func learntName(ctx context.Context, x index.Engine, key string) (string, error) {
	given, err := x.Values(ctx, index.ShortName, key+" ")
	if err != nil || len(given) == 0 {
		return "", err
	}
	others := 0
	for _, other := range given[1:] {
		others += other.Count
	}
	if others >= given[0].Count {
		return "", nil
	}
	return strings.TrimPrefix(given[0].Value, key+" "), nil
}

// abbreviated returns the Chinese act whose name has an abbreviation's characters in order, from its first to its kind.
// Of several, the one that most documents refer to is meant, if it leads clearly.
func abbreviated(ctx context.Context, x index.Engine, key string) (string, error) {
	const longestName, clearLead = 16, 2
	parts := abbreviation.FindStringSubmatch(key)
	if parts == nil {
		return "", nil
	}
	chars := strings.Split(parts[1], "")
	names, err := x.Values(ctx, index.Name, chars[0])
	if err != nil {
		return "", err
	}
	var fitting []string
	var mentions []index.Match
	for _, name := range names {
		subject, isKind := strings.CutSuffix(name.Value, parts[2])
		isOtherKind := parts[2] == "法" && strings.HasSuffix(subject, "办")
		if isKind && !isOtherKind && utf8.RuneCountInString(name.Value) <= longestName && hasInOrder(subject, chars) {
			fitting, mentions = append(fitting, name.Value), append(mentions, index.Tag{Facet: index.Mentions, Value: name.Value})
		}
	}
	counts, err := x.Count(ctx, mentions...)
	if err != nil || len(fitting) == 0 {
		return "", err
	}
	best := slices.Index(counts, slices.Max(counts))
	if len(fitting) > 1 && strings.HasPrefix(fitting[best], parts[1]) { // 行政法 is a field of law, and no one act
		return "", nil
	}
	for i, count := range counts {
		if i != best && count*clearLead >= counts[best] {
			return "", nil
		}
	}
	return fitting[best], nil
}

func hasInOrder(text string, pieces []string) bool {
	for _, piece := range pieces {
		var found bool
		_, text, found = strings.Cut(text, piece)
		if !found {
			return false
		}
	}
	return true
}
