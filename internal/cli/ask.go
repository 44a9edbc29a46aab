package cli

import (
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
)

func askCommand(a *program) *cobra.Command {
	var (
		limit  int
		asJSON bool
	)
	cmd := &cobra.Command{
		Use:     "ask QUESTION",
		Short:   "Find the passages that answer a question in ordinary words",
		Long:    "A question that names a place or an act is answered from it. The filters are those of 'acta search'.",
		Example: "  acta ask 试用期最长可以是多久\n  acta ask '¿Qué plazo tengo para recurrir una multa?' --status in_force --json",
		Args:    cobra.MinimumNArgs(1),
	}
	queryOf := queryFlags(cmd)
	cmd.RunE = a.looking(func(cmd *cobra.Command, args []string, lib *app.Library) error {
		query := queryOf(args)
		query.Limit = limit
		if err := checkFilters(cmd, lib, query); err != nil {
			return err
		}
		answers, err := lib.Ask(cmd.Context(), query)
		if err != nil {
			return err
		}
		if asJSON {
			return printJSON(cmd.OutOrStdout(), answers)
		}
		printAnswers(cmd.OutOrStdout(), answers)
		printLine(cmd.OutOrStdout(), "%s", counted(len(answers.Hits), "passage"))
		return nil
	})
	_ = cmd.Flags().MarkHidden("title") // the flag exists
	cmd.Flags().IntVar(&limit, "limit", app.DefaultAnswers, "how many passages to show")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the passages as JSON")
	return cmd
}

func printAnswers(out io.Writer, answers *app.Answers) {
	if answers.Lacking != "" {
		printLine(out, "The library has no documents from %s, and other places' rules do not answer for it.", answers.Lacking)
	}
	if len(answers.Within) > 0 {
		printLine(out, "Answered from %s:", strings.Join(answers.Within, ", "))
	}
	for _, passage := range answers.Hits {
		printLine(out, "%s", joined(" · ", passage.Citation, inWords(passage.Status)))
		printIndented(out, "  ", passage.Text)
		printLine(out, "  %s", passage.URL)
		printLine(out, "")
	}
}

func printIndented(out io.Writer, indent, text string) {
	for line := range strings.Lines(text) {
		printLine(out, "%s%s", indent, strings.TrimSpace(line))
	}
}
