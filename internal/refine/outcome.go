package refine

// Outcome is what became of one record.
type Outcome string

// The outcomes.
const (
	New       Outcome = "new"
	Changed   Outcome = "changed"
	Unchanged Outcome = "unchanged"
	// Gone is a page that its site has withdrawn. The document stays.
	Gone Outcome = "gone"
	// Excluded is a record that the source's settings keep out of the library.
	Excluded Outcome = "excluded"
	// Duplicate is a new copy of a document that the library holds.
	Duplicate Outcome = "duplicate"
	// Failed is a record that could not be made. What was stored stays as it was.
	Failed Outcome = "failed"
)
