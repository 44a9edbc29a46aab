package law

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/law/mention"
)

// Link is a reference whose target is in the library.
type Link struct {
	// From and FromID are the referring document's row and public id; Target is the other's public id.
	From     int64             `json:"-"`
	FromID   string            `json:"-"`
	Target   string            `json:"target"`
	Relation document.Relation `json:"relation"`
	// Since is the day on which a repeal takes effect, when that is known, or mention.Undated.
	Since    string `json:"since,omitempty"`
	Sentence string `json:"sentence,omitempty"`
}

// Statement is what a document says by itself, whatever else the library holds.
type Statement struct {
	Act Act `json:"act,omitzero"`
	// Stated is what it says of its own force.
	Stated   *document.Validity `json:"stated,omitempty"`
	Mentions []mention.Mention  `json:"mentions,omitempty"`
	// Ruled is the force that an administrator has given it, which nothing overrides.
	Ruled *document.Validity `json:"ruled,omitempty"`
}

// Ties are a document's ties to the others in its library.
type Ties struct {
	// Names are the keys under which others find its Summary, and Wants those under which it has looked for them.
	Names   []ident.Key `json:"names,omitempty"`
	Wants   []ident.Key `json:"wants,omitempty"`
	Summary Summary     `json:"summary,omitzero"`
	Links   []Link      `json:"links,omitempty"`
	// ReviewOn is the day on which its force will change by itself, if any.
	ReviewOn string `json:"review_on,omitempty"`
}

// Library is what Tie needs to know of the other documents.
type Library struct {
	Lookup Lookup
	// Repeals are the links that repeal the document, the earliest first.
	Repeals []Link
	Today   string
}

const byDecision = "amending act"

// Tie gives a document its references, its work and its force in a library.
func Tie(d *document.Document, s Statement, library Library) Ties {
	t := linker{Library: library, found: map[ident.Key][]Summary{}}
	var stated document.Validity
	if s.Stated != nil {
		stated = *s.Stated
	}
	own := Summarize(d, s.Act)
	own.Start = stated.From
	if !stated.Status.Ended() {
		own.Because = stated.Because
	}
	if decision, ok := t.decisionOf(own); ok && s.Ruled == nil {
		own.Start = decision.Start
		d.Evidence = maps.Clone(d.Evidence)
		d.Explain("validity", document.Evidence{Method: byDecision, Confidence: inferredConfidence})
	} else if d.Evidence["validity"].Method == byDecision && s.Act.Decision != "" { // the decision has left the library
		d.Evidence = maps.Clone(d.Evidence)
		d.Explain("validity", document.Evidence{Method: ByPromulgation, Confidence: presumedConfidence})
	}

	ties := Ties{Summary: own, Names: append(namesOf(d, own), workNames(own)...)}
	d.References, ties.Links = t.resolveAll(own, d.Lang, s.Mentions)

	editions := editionsOf(own, t.lookupEditions)
	d.Work = workOf(editions)
	var force document.Validity
	force, ties.ReviewOn = forceOn(t.Today, own, stated, endingsOf(own, stated, t.Repeals, editions))
	d.Validity = nil
	if s.Ruled != nil {
		force, ties.ReviewOn = overruled(force, *s.Ruled), ""
	}
	if force != (document.Validity{}) {
		d.Validity = &force
	}

	slices.Sort(ties.Names)
	ties.Names = slices.Compact(ties.Names)
	for name := range t.found {
		ties.Wants = append(ties.Wants, name)
	}
	slices.Sort(ties.Wants)
	return ties
}

// overruled puts an administrator's status in the place of the derived one. The start stays, and so does the end of what has ended.
func overruled(derived, ruled document.Validity) document.Validity {
	ruled.From = derived.From
	if ruled.Status.Ended() && derived.Status.Ended() {
		ruled.Until = derived.Until
	}
	return ruled
}

// linker remembers the names that a document has looked up, since a change under any of them may change its ties.
type linker struct {
	Library
	found map[ident.Key][]Summary
}

func (t linker) lookup(name ident.Key) []Summary {
	summaries, known := t.found[name]
	if !known {
		summaries = t.Lookup(name, maxNamesakes)
		t.found[name] = summaries
	}
	return summaries
}

func (t linker) lookupEditions(name ident.Key) []Summary {
	if summaries, known := t.found[name]; known {
		return summaries
	}
	summaries := t.Lookup(name, maxEditions+1)
	if len(summaries) > maxEditions {
		return nil // and it is not remembered, or each newcomer would have all the others tied again
	}
	t.found[name] = summaries
	return summaries
}

// decisionOf finds the act that made an edition, and so tells when it takes effect.
func (t linker) decisionOf(own Summary) (Summary, bool) {
	if own.Act.Decision == "" || len(own.Amended) == 0 {
		return Summary{}, false
	}
	day := own.Amended[len(own.Amended)-1]
	for _, s := range t.lookup(titleName(own.Act.Decision)) {
		sameDay := s.Adopted == day || s.Day == day || s.Date == day
		if sameDay && s.Start >= day && nearnessOf(own, s) == samePlace {
			return s, true
		}
	}
	return Summary{}, false
}

func (t linker) resolveAll(own Summary, lang string, mentions []mention.Mention) (references []document.Reference, links []Link) {
	since := cmp.Or(own.Act.Commenced, own.Start, own.Day)
	// An act is cited for many of its provisions, and resolved once.
	resolved := map[document.Reference]string{}
	for _, m := range mentions {
		if m.Number == "" && m.Title == "" {
			m.ID = own.ID
			references = append(references, m.Reference)
			continue
		}
		whole := m.Reference
		whole.Provision, whole.ID = "", ""
		id, known := resolved[whole]
		if !known {
			var named []Summary
			for _, name := range wantedBy(m, lang) {
				named = append(named, t.lookup(name)...)
			}
			id = resolve(own, lang, m, named)
			resolved[whole] = id
		}
		m.ID = id
		references = append(references, m.Reference)
		isLinked := func(l Link) bool { return l.Target == id && l.Relation == m.Relation }
		if id == "" || slices.ContainsFunc(links, isLinked) {
			continue
		}
		link := Link{Target: id, Relation: m.Relation, Sentence: m.Sentence}
		if m.Relation == document.Repeals {
			link.Since = max(since, m.Since) // a repeal may wait, but cannot come before its act
		}
		links = append(links, link)
	}
	return references, links
}

// Affected says who must be tied again when a document's ties change: those who
// have looked up one of the names, and the targets of its repeals.
func Affected(old, now Ties) (names []ident.Key, targets []string) {
	if !old.SameNames(now) {
		names = slices.Concat(old.Names, now.Names)
		slices.Sort(names)
		names = slices.Compact(names)
	}
	if slices.Equal(old.Links, now.Links) {
		return names, nil
	}
	for _, link := range slices.Concat(old.Links, now.Links) {
		if link.Relation == document.Repeals {
			targets = append(targets, link.Target)
		}
	}
	return names, targets
}

// SameNames reports whether others would find two documents under the same names, and learn the same of them.
func (t Ties) SameNames(other Ties) bool {
	return slices.Equal(t.Names, other.Names) && reflect.DeepEqual(t.Summary, other.Summary)
}
