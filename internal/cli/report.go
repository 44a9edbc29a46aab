package cli

import (
	"fmt"
	"io"

	"github.com/actalib/acta/internal/app"
)

func printReport(out io.Writer, r app.Report) {
	printLine(out, "%s: %s", r.Name, joined(": ", string(r.Health), r.Cause))
	if r.Listed > 0 {
		printLine(out, "  %s listed on %s; %s", counted(r.Listed, "item"), counted(r.ListPages, "page"), counted(int(r.Requests), "request"))
	} else {
		printLine(out, "  %s", counted(int(r.Requests), "request"))
	}
	printLine(out, "  %s", counts(r))
	printVerdict(out, r.Complete, r.Expected, r.Incomplete)
	if r.AwaitingOCR > 0 && app.CanReadScans() {
		printLine(out, "  %d documents have scans that wait for OCR; the next harvest or 'acta refine' reads them", r.AwaitingOCR)
	} else if r.AwaitingOCR > 0 {
		printLine(out, "  %d documents have scans that wait for Tesseract; %s, then run 'acta refine'", r.AwaitingOCR, app.HowToInstallOCR)
	}
	printRepairs(out, r.Repairs)
	printTroubles(out, "failed", r.Failed)
	printTroubles(out, "skipped", r.Skipped)
}

func printVerdict(out io.Writer, complete bool, expected int, signs []app.Trouble) {
	verdict := "incomplete"
	if complete {
		verdict = "complete"
	}
	if expected > 0 {
		verdict += "; the list says that it has " + counted(expected, "item")
	}
	printLine(out, "  %s", verdict)
	printTroubles(out, "missing", signs)
}

func counts(r app.Report) string {
	text := fmt.Sprintf("%d new, %d changed, %d unchanged", r.New, r.Changed, r.Unchanged)
	for _, c := range []struct {
		n    int
		name string
	}{{r.Gone, "gone"}, {r.Excluded, "excluded"}, {r.Duplicates, "duplicates"}, {r.FailedTotal, "failed"}, {r.SkippedTotal, "skipped"}, {r.Waiting, "waiting"}} {
		if c.n > 0 {
			text += fmt.Sprintf(", %d %s", c.n, c.name)
		}
	}
	return text
}

func printTroubles(out io.Writer, label string, troubles []app.Trouble) {
	const shown, reasonRunes = 10, 400
	for _, trouble := range troubles[:min(len(troubles), shown)] {
		if reason := []rune(trouble.Reason); len(reason) > reasonRunes {
			trouble.Reason = string(reason[:reasonRunes]) + "… ('acta explain URL' tells all)"
		}
		printLine(out, "  %s  %s: %s", label, trouble.URL, trouble.Reason)
	}
	if len(troubles) > shown {
		printLine(out, "  and %d more; 'acta status --json' lists them", len(troubles)-shown)
	}
}
