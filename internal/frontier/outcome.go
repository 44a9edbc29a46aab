package frontier

import "fmt"

// Outcome is what came of a task's last visit.
type Outcome string

// The outcomes.
const (
	Queued    Outcome = ""
	New       Outcome = "new"
	Changed   Outcome = "changed"
	Unchanged Outcome = "unchanged"
	Gone      Outcome = "gone"
	Excluded  Outcome = "excluded"
	Duplicate Outcome = "duplicate"
	Failed    Outcome = "failed"
	// Kept is a failure that would have replaced a good document with a worse one.
	Kept    Outcome = "kept"
	Skipped Outcome = "skipped"
	// Passed is a page that only leads to others.
	Passed Outcome = "passed"
	// Attached is a file or a frame that belongs to a page.
	Attached Outcome = "attached"
	// Held waits, with its responses stored, for the evidence that its Reason names.
	Held Outcome = "held"
)

// HasDocument reports whether the outcome is that of a page that gave a document.
func (o Outcome) HasDocument() bool {
	return o == New || o == Changed || o == Unchanged || o == Duplicate || o == Excluded
}

// IsFailure reports whether the task gave nothing, though it should have.
func (o Outcome) IsFailure() bool { return o == Failed || o == Kept }

// Code is a Reason as the program tells it from others. Package cause has the words for those that are reported.
type Code string

// Why a task failed.
const (
	// Missing is a 404 or 410. SoftMissing is a not-found page that answers 200, or a redirect to the home page.
	Missing     Code = "missing"
	SoftMissing Code = "soft_missing"
	// NoHost is a name that DNS does not know, Denied a 401 or 403, Insecure a failure of TLS, and Private an address that the guard refuses.
	NoHost   Code = "no_host"
	Denied   Code = "denied"
	Insecure Code = "insecure"
	Private  Code = "private"
	// Unreachable is any other failure of the request.
	Unreachable Code = "unreachable"
	// StandIn is a page in the place of the one asked for: a wall, an error or a notice.
	StandIn Code = "stand_in"
	// Unreadable is a response that could not be read, or whose reading cannot be trusted.
	Unreadable Code = "unreadable"
	NoRows     Code = "no_rows"
	// NeedsBrowser, NoCharset and TooLarge are responses that another setting, or a program on the server, would make readable.
	NeedsBrowser Code = "needs_browser"
	NoCharset    Code = "no_charset"
	TooLarge     Code = "too_large"
)

// Why a task was skipped or excluded.
const (
	Robots      Code = "robots"
	OutOfScope  Code = "out_of_scope"
	Trap        Code = "trap"
	NotDocument Code = "not_document"
	TooEarly    Code = "too_early"
)

// What a page that was read lacks.
const (
	PartsFailed  Code = "parts_failed"
	PartsSkipped Code = "parts_skipped"
)

// What a held task waits for, and what it is queued again with.
const (
	AwaitsLayout Code = "awaits_layout"
	// AwaitsReview is a page that may be a stand-in; Cleared is one that the review has found not to be.
	AwaitsReview Code = "awaits_review"
	Cleared      Code = "cleared"
	// Reread is a page with no document that the site's template reads otherwise.
	Reread Code = "reread"
	// AwaitsSite is a document that seems gone, which counts only if the rest of the site answers.
	AwaitsSite Code = "awaits_site"
)

// IsMissing reports whether the site says that there is no such page.
func (c Code) IsMissing() bool { return c == Missing || c == SoftMissing }

// Reason is a Code with its words for the user. No logic reads the Message.
type Reason struct {
	Code    Code
	Message string
}

// Because returns a reason.
func Because(code Code, format string, args ...any) Reason {
	return Reason{code, fmt.Sprintf(format, args...)}
}

// Error lets a stage hand a reason on as its error.
func (r Reason) Error() string { return r.Message }
