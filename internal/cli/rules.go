package cli

import (
	"errors"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/app"
)

func rulesCommand(a *program) *cobra.Command {
	cmd := &cobra.Command{Use: "rules", Short: "Learn and test a source's own rules", Args: cobra.NoArgs,
		Example: "  acta rules learn --examples examples.jsonl > grants.rules.yaml\n  acta rules test --rules grants.rules.yaml page.html",
		RunE:    func(*cobra.Command, []string) error { return usagef("use 'acta rules learn' or 'acta rules test'") }}
	cmd.AddCommand(rulesLearnCommand(a), rulesTestCommand(a))
	return cmd
}

func rulesLearnCommand(a *program) *cobra.Command {
	var path string
	cmd := &cobra.Command{
		Use:   "learn --examples EXAMPLES.jsonl",
		Short: "Write rules that find the wanted values of a few pages",
		Long: "Each line of the examples names a saved page and its values:\n" +
			`  {"file": "1.html", "fields": {"deadline": ["30 de junio de 2026"]}}` + "\nAn empty list says that the page has no such value.",
		Example: "  acta rules learn --examples examples.jsonl > grants.rules.yaml",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			inputs, err := a.inputs(nil, "")
			if err != nil {
				return err
			}
			defer inputs.Close()
			learned, err := inputs.LearnRules(cmd.Context(), path, func(doubt string) { printLine(cmd.ErrOrStderr(), "acta: %s", doubt) })
			if err != nil {
				return err
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), learned)
			return err
		},
	}
	cmd.Flags().StringVar(&path, "examples", "", "JSON lines with file and fields")
	_ = cmd.MarkFlagRequired("examples") // the flag exists
	return cmd
}

func rulesTestCommand(a *program) *cobra.Command {
	var path, base string
	cmd := &cobra.Command{
		Use:     "test --rules FILE FILE|URL...",
		Short:   "Show what each rule matches, and where",
		Example: "  acta rules test --rules grants.rules.yaml https://example.org/grants/7.html",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			inputs, err := a.inputs(args, path)
			if err != nil {
				return err
			}
			defer inputs.Close()
			var faults []error
			for _, arg := range args {
				reading, err := inputs.Read(cmd.Context(), app.Input{File: arg, URL: base})
				if err == nil && reading.Tree() == nil {
					err = fmt.Errorf("rules read HTML, XML and JSON, not %s", reading.MediaType)
				}
				if err == nil {
					printLine(cmd.OutOrStdout(), "%s (%s)", arg, joined("; ", string(reading.PageType), inputs.Rules.Refuses(reading.URL, reading.Items == nil && reading.URL != "")))
					printMatches(cmd.OutOrStdout(), inputs.Rules, reading.Tree())
					err = reading.Incomplete()
				}
				if err != nil {
					faults = append(faults, fmt.Errorf("%s: %w", arg, err))
				}
			}
			return errors.Join(faults...)
		},
	}
	cmd.Flags().StringVar(&path, "rules", "", "the rules file")
	cmd.Flags().StringVar(&base, "url", "", "the address that the files came from, for their relative links")
	_ = cmd.MarkFlagRequired("rules") // the flag exists
	return cmd
}

func printMatches(out io.Writer, own *app.Rules, tree *app.RulesPage) {
	show := func(indent, name string, matches []app.RuleMatch) {
		if len(matches) == 0 {
			printLine(out, "%s%s: no match", indent, name)
		}
		for _, m := range matches {
			value := engine.Head(m.Value, 200)
			if value != m.Value {
				value += "…"
			}
			printLine(out, "%s%s: %s", indent, name, value)
			printLine(out, "%s    line %d, %s", indent, m.By.Line, joined(" at ", m.By.String(), m.Where()))
		}
	}
	if own.Items != nil {
		records := own.Records(tree)
		printLine(out, "  items: %d records; line %d, %s", len(records), own.Items[0].Line, own.Items)
		for i, record := range records {
			printLine(out, "  %d. %s", i+1, joined("  ", record.Date, record.Title, record.URL))
			for _, f := range own.ItemFields {
				show("    ", f.Name, record.Matches[f.Name])
			}
		}
	}
	if own.Next != nil {
		show("  ", "next", app.RuleField{Name: "next", Rule: own.Next}.Values(tree, tree.Root))
	}
	for _, f := range own.Fields {
		show("  ", f.Name, f.Values(tree, tree.Root))
	}
}

// printRepairs shows old and new rules side by side.
func printRepairs(out io.Writer, changes []app.Repair) {
	if len(changes) == 0 {
		return
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	printLine(table, "  repaired\told rule\tnew rule")
	for _, change := range changes {
		printLine(table, "  %s\t%s\t%s", change.Field, change.Old, change.New)
	}
	_ = table.Flush() // as with every line of a report, a closed output is the reader's choice
}
