package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/app"
)

func showCommand(a *program) *cobra.Command {
	var (
		on     string
		asJSON bool
	)
	cmd := &cobra.Command{
		Use:     "show ID|URL|CITATION",
		Short:   "Print a document, or one of its provisions",
		Example: "  acta show '民法典 第1043条'\n  acta show 'art. 21 Ley 39/2015'\n  acta show 反垄断法 --on 2015-06-01",
		Args:    cobra.MinimumNArgs(1),
		RunE: a.reading(func(cmd *cobra.Command, args []string, lib *app.Library) error {
			shown, err := lib.Show(cmd.Context(), strings.Join(args, " "), on)
			if ambiguous, ok := errors.AsType[*app.AmbiguousError](err); ok && asJSON {
				return errors.Join(err, printJSON(cmd.OutOrStdout(), ambiguous))
			}
			switch {
			case err != nil:
				return err
			case asJSON && shown.Passage != nil:
				return printJSON(cmd.OutOrStdout(), shown.Passage)
			case asJSON:
				return printJSON(cmd.OutOrStdout(), shown.Document)
			}
			printShown(cmd.OutOrStdout(), shown)
			return nil
		}),
	}
	cmd.Flags().StringVar(&on, "on", "", "show the edition, and the force, of this day")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a passage for a provision, or else the document, as JSON")
	return cmd
}

func printShown(out io.Writer, shown *app.Shown) {
	d := shown.Document
	heading, text := d.Title, d.FullText()
	if shown.Passage != nil {
		heading, text = shown.Passage.Citation, shown.Passage.Text
	}
	printLine(out, "%s", heading)
	printLine(out, "%s", joined(" · ", d.Number, d.Issuer, d.Day(), strings.Join(d.Jurisdiction, " "), d.ID))
	printLine(out, "%s", d.URL)
	printLine(out, "%s", forceInWords(d))
	printLine(out, "")
	for line := range strings.Lines(text) {
		printLine(out, "%s", strings.TrimRight(line, "\r\n"))
	}
}

func forceInWords(d *document.Document) string {
	v := d.Validity
	if v == nil {
		return "force unknown"
	}
	words := cmp.Or(inWords(v.Status), "force unknown")
	if v.From != "" {
		words += ", from " + v.From
		if d.Evidence["validity"].Method == app.ByPromulgation {
			words += " at the earliest"
		}
	}
	if v.Until != "" {
		words += ", until " + v.Until
	}
	if v.By != "" && v.Status.Ended() {
		words += " (document " + v.By + ")"
	}
	return joined(": ", words, v.Because)
}

func diffCommand(a *program) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "diff [EARLIER] LATER",
		Short:   "Compare two editions article by article; by default, one with the edition before it",
		Example: "  acta diff 公司法",
		Args:    cobra.RangeArgs(1, 2),
		RunE: a.reading(func(cmd *cobra.Command, args []string, lib *app.Library) error {
			earlier, later := "", args[len(args)-1]
			if len(args) == 2 {
				earlier = args[0]
			}
			difference, err := lib.DiffEditions(cmd.Context(), earlier, later)
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), difference)
			}
			printDifference(cmd.OutOrStdout(), difference)
			return nil
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print every article, the unchanged ones too, as JSON")
	return cmd
}

func printDifference(out io.Writer, d *app.Difference) {
	printLine(out, "--- %s", joined("  ", d.From.Title, d.From.Date, d.From.ID))
	printLine(out, "+++ %s", joined("  ", d.To.Title, d.To.Date, d.To.ID))
	for _, change := range d.Changes {
		if change.Kind == app.TextSame && !change.Renumbered && !change.Moved {
			continue
		}
		label := cmp.Or(change.To, change.From)
		if change.Renumbered {
			label = change.From + " → " + change.To
		}
		kind := string(change.Kind)
		if change.Moved {
			kind += ", moved"
		}
		printLine(out, "")
		printLine(out, "%s", joined(": ", label, kind))
		if change.Kind != app.TextSame {
			for line := range strings.Lines(markedWords(change)) {
				printLine(out, "  %s", strings.TrimRight(line, "\n"))
			}
		}
	}
}

// markedWords writes a change as wdiff does.
func markedWords(change app.Change) string {
	var text strings.Builder
	for _, part := range change.Parts {
		switch part.Kind {
		case app.TextRemoved:
			fmt.Fprintf(&text, "[-%s-]", part.Text)
		case app.TextAdded:
			fmt.Fprintf(&text, "{+%s+}", part.Text)
		default:
			text.WriteString(part.Text)
		}
	}
	return text.String()
}
