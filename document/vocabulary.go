package document

// PageType tells documents from the pages that lead to them.
type PageType string

// The page types.
const (
	Detail PageType = "detail"
	List   PageType = "list"
	Home   PageType = "home"
)

// Kind is the genre of a document.
type Kind string

// The kinds.
const (
	Policy         Kind = "policy"
	Plan           Kind = "plan"
	Interpretation Kind = "interpretation"
	Notice         Kind = "notice"
	News           Kind = "news"
	Personnel      Kind = "personnel"
	Approval       Kind = "approval"
	Other          Kind = "other"
)

// Kinds lists every kind.
var Kinds = []Kind{Policy, Plan, Interpretation, Notice, News, Personnel, Approval, Other}

// EntityType is the class of a named thing.
type EntityType string

// The entity types.
const (
	Person       EntityType = "person"
	Organization EntityType = "organization"
	Place        EntityType = "place"
	Post         EntityType = "post"
)
