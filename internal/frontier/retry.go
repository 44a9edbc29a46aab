package frontier

import "time"

// A task that fails is tried in each of the next runs until it has MaxFailures. After
// that it rests, and is tried once each RestPeriod, or as a sample, or when it is woken.
const (
	MaxFailures = 4
	RestPeriod  = 7 * 24 * time.Hour
)

// Samples says how many of the tasks that rest for each reason are tried in every run. If one of them
// works, its cause has passed, and all the others are woken. Dead links seldom come back, so they get few.
var Samples = map[Code]int{
	Missing: 2, SoftMissing: 2, PartsFailed: 2, TooLarge: 2,
	Unreadable: 5, NoRows: 5, NoHost: 5, Insecure: 5, Private: 5, NeedsBrowser: 5, NoCharset: 5,
	Unreachable: 20, Denied: 20, StandIn: 20,
}

// IsResting reports whether a task has failed too often to be tried in every run.
func (t *Task) IsResting() bool { return t.Failures >= MaxFailures }

// CountFailure brings Failures up to date with the Reason of a visit.
func (t *Task) CountFailure() {
	switch {
	case t.Outcome == Held:
	case t.Reason.Code == "", t.Reason.Code == TooEarly:
		t.Failures = 0
	case t.Reason.Code == PartsSkipped, t.Reason.Code == NotDocument: // asking again tomorrow would not help
		t.Failures = MaxFailures
	default:
		t.Failures++
	}
}
