package document

// Validity says whether a document is in force, and the sentence that says so.
type Validity struct {
	Status Status `json:"status,omitempty"`
	// From is the first day of force of this edition. Until is the last day of
	// a stated term, or else the day on which a repeal or a later edition took effect.
	From  string `json:"from,omitempty"`
	Until string `json:"until,omitempty"`
	// Then is the status that follows, while Until is still to come.
	Then    Status `json:"then,omitempty"`
	Because string `json:"because,omitempty"`
	// By is the id of the document that holds the sentence.
	By string `json:"by,omitempty"`
}

// Status is a document's legal force.
type Status string

// The statuses.
const (
	InForce  Status = "in_force"
	Repealed Status = "repealed"
	Expired  Status = "expired"
	// Superseded is an edition whose successor has taken effect.
	Superseded Status = "superseded"
	// Pending is an act that has yet to take effect.
	Pending Status = "pending"
)

// Statuses lists every status.
var Statuses = []Status{InForce, Repealed, Expired, Superseded, Pending}

// Ended reports whether a document was in force and no longer is.
func (s Status) Ended() bool { return s == Repealed || s == Expired || s == Superseded }

// Reference is a mention of another document, by number or by title.
type Reference struct {
	Relation Relation `json:"relation"`
	Number   string   `json:"number,omitempty"`
	Title    string   `json:"title,omitempty"`
	// Date is the day that the text gives the other document.
	Date string `json:"date,omitempty"`
	// Provision is the id of the part that is meant, such as "art_20".
	Provision string `json:"provision,omitempty"`
	// ID is set when the target is in the library.
	ID string `json:"id,omitempty"`
}

// Relation is what a document does to one that it mentions.
type Relation string

// The relations.
const (
	Cites      Relation = "cites"
	Amends     Relation = "amends"
	Repeals    Relation = "repeals"
	Interprets Relation = "interprets"
	// BasedOn names the act under which a document was made.
	BasedOn Relation = "based_on"
)

// Rank is an act's level among norms.
type Rank string

// The ranks, from the highest.
const (
	Constitution Rank = "constitution"
	// Law is a statute of the national legislature, or a decree with its force.
	Law Rank = "law"
	// Regulation is an act of the national government or head of state.
	Regulation Rank = "regulation"
	// JudicialInterpretation is a supreme court's or procuratorate's ruling on how laws apply.
	JudicialInterpretation Rank = "judicial_interpretation"
	// LocalRegulation is an act of a region's or a town's assembly.
	LocalRegulation Rank = "local_regulation"
	// Rule is an act of a ministry or another national body.
	Rule Rank = "rule"
	// LocalRule is an act of a region's or a town's government.
	LocalRule Rank = "local_rule"
	// Normative is any other official document that lays down rules, such as a circular.
	Normative Rank = "normative"
)

// Ranks lists every rank, from the highest.
var Ranks = []Rank{Constitution, Law, Regulation, JudicialInterpretation, LocalRegulation, Rule, LocalRule, Normative}

// Provision is a numbered part of an act.
type Provision struct {
	// ID follows Akoma Ntoso's naming: "art_12", "chp_3", "art_12__para_2".
	ID   string        `json:"id"`
	Type ProvisionType `json:"type"`
	// Label is the number as printed, such as "第五十四条" or "Artículo 21".
	Label   string `json:"label,omitempty"`
	Heading string `json:"heading,omitempty"`
	// Parent is the id of the provision that holds this one.
	Parent string `json:"parent,omitempty"`
	// Attachment is 0 for a provision of the text, and n for one of the nth attachment's text.
	Attachment int `json:"attachment,omitempty"`
	// Start and End are its place in that text, counted in Unicode code points.
	Start int `json:"start"`
	End   int `json:"end"`
}

// ProvisionType is the level of a provision.
type ProvisionType string

// The types of provision.
const (
	BookProvision       ProvisionType = "book"
	PartProvision       ProvisionType = "part"
	TitleProvision      ProvisionType = "title"
	ChapterProvision    ProvisionType = "chapter"
	SectionProvision    ProvisionType = "section"
	SubsectionProvision ProvisionType = "subsection"
	ArticleProvision    ProvisionType = "article"
	ParagraphProvision  ProvisionType = "paragraph"
	ItemProvision       ProvisionType = "item"
	AnnexProvision      ProvisionType = "annex"
	// DispositionProvision is one of the additional, transitional, repealing and final provisions of a Spanish act.
	DispositionProvision ProvisionType = "disposition"
)
