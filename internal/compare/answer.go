package compare

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/actalib/acta/internal/ask"
	"github.com/actalib/acta/internal/compare/figure"
	"github.com/actalib/acta/internal/law"
	"github.com/actalib/acta/internal/search"
)

// A place's answers come from up to actsRead of its acts on the topic or, when those have none, from mentionsRead documents that mention it.
const (
	actsRead     = 6
	mentionsRead = 3
)

// Answer is the provision that answers a question in one place.
type Answer struct {
	law.Passage
	Question string `json:"question"`
	// Amounts are those of the paragraph or item that is quoted.
	Amounts []figure.Figure `json:"amounts"`
	// RefersTo is the provision that says what the answer only names by its number.
	RefersTo *law.Passage `json:"refers_to,omitempty"`
}

// Parts returns the answer's text with its figures marked.
func (a *Answer) Parts() []Part { return parts(a.Text) }

// AnswerTo returns the region's best answer to a question, or nil when it has no such rule.
func (r *Region) AnswerTo(question string) *Answer {
	at := slices.IndexFunc(r.Answers, func(a Answer) bool { return a.Question == question })
	if at < 0 {
		return nil
	}
	return &r.Answers[at]
}

// answer fills in every region's answers to every question.
func (c *Comparison) answer(ctx context.Context, asker *ask.Asker) error {
	topic := asker.Search.Highlighter(c.Topic)
	rules := make([][]*rule, len(c.Regions))
	for i := range c.Regions {
		var err error
		rules[i], err = c.Regions[i].rules(ctx, asker.Acts, topic)
		if err != nil {
			return err
		}
	}
	texts := newMatrix(rules)
	matches := make([][][]match, len(c.Questions))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, question := range c.Questions {
		workers.Go(func() error {
			matches[i] = texts.match(question, c.Topic, asker.Search.Synonyms())
			return ctx.Err()
		})
	}
	if err := workers.Wait(); err != nil {
		return err
	}
	for i, question := range c.Questions {
		for at, own := range matches[i] {
			region := &c.Regions[at]
			for _, m := range own {
				region.Answers = append(region.Answers, m.answer(question))
			}
			if len(own) == 0 {
				region.NoRule = append(region.NoRule, question)
			}
		}
	}
	return nil
}

// rules returns the region's rules on the topic that are not known to be out of force.
func (r *Region) rules(ctx context.Context, acts *ask.Acts, topic search.Highlighter) ([]*rule, error) {
	main, err := read(ctx, acts, r.rowsOf(actsRead, func(l listed) bool { return l.isAct && l.applies() }))
	if err != nil {
		return nil, err
	}
	others, err := read(ctx, acts, r.rowsOf(mentionsRead, func(l listed) bool { return !l.isAct && l.applies() }))
	var rules []*rule
	for _, act := range main {
		rules = append(rules, rulesOf(act)...)
	}
	for _, act := range others {
		for _, aside := range rulesOf(act) {
			if aside.mentions(topic) {
				aside.isAside, rules = true, append(rules, aside)
			}
		}
	}
	return rules, err
}

// mentions reports whether a rule, its headings or a rule that it refers to has the topic.
func (r *rule) mentions(topic search.Highlighter) bool {
	texts := append([]string{r.lead, r.text}, r.span.Headings...)
	for _, other := range r.refers {
		texts = append(texts, other.lead, other.text)
	}
	return slices.ContainsFunc(texts, topic.Finds)
}

func (m match) answer(question string) Answer {
	a := Answer{Passage: m.rule.passage(), Question: question, Amounts: figure.Find(m.rule.text)}
	// An item that sets its own amount is not bound by the lead's.
	setsAmount := slices.ContainsFunc(a.Amounts, func(f figure.Figure) bool { return !f.Unit.IsTime() && f.Unit != figure.SquareMetre })
	if !setsAmount {
		a.Amounts = append(figure.Find(m.rule.lead), a.Amounts...)
	}
	if a.Amounts == nil {
		a.Amounts = []figure.Figure{}
	}
	if m.via != nil {
		a.RefersTo = new(m.via.passage())
	}
	return a
}

func bestFirst(a, b match) int { return cmp.Compare(b.score, a.score) }
