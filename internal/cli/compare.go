package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
	"github.com/actalib/acta/internal/web"
)

func compareCommand(a *program) *cobra.Command {
	var (
		output string
		asJSON bool
	)
	cmd := &cobra.Command{
		Use:   "compare TOPIC",
		Short: "Set what regions have published on a topic side by side",
		Long: "Counts the topic's documents by region and year, and quotes the best clauses of the three regions with most.\n" +
			"The topic is a query as in 'acta search', and so are the filters but for --region.",
		Example: "  acta compare 养老服务\n  acta compare 养老 补贴 --region 成都 --region 武汉 --output comparison.xlsx",
		Args:    cobra.MinimumNArgs(1),
	}
	queryOf := queryFlags(cmd)
	cmd.RunE = a.reading(func(cmd *cobra.Command, args []string, lib *app.Library) error {
		if output != "" && !strings.EqualFold(filepath.Ext(output), ".xlsx") {
			return usagef("--output writes a workbook; end its name with .xlsx")
		}
		if err := checkFilters(cmd, lib, queryOf(args)); err != nil {
			return err
		}
		comparison, err := lib.Compare(cmd.Context(), queryOf(args))
		if err != nil {
			return err
		}
		if comparison.Unplaced > 0 {
			printLine(cmd.ErrOrStderr(), "Left out for want of a region: %s. Give a source one in acta.yaml, or with 'acta harvest --source NAME --region REGION'.",
				counted(comparison.Unplaced, "document"))
		}
		switch {
		case asJSON:
			return printJSON(cmd.OutOrStdout(), comparison)
		case output != "":
			return writeOutput(cmd, output, func(out io.Writer) error { return web.WriteComparison(out, comparison) })
		}
		printComparison(cmd.OutOrStdout(), comparison)
		return nil
	})
	cmd.Flags().Lookup("region").Usage = fmt.Sprintf("quote this region's clauses (repeat for up to %d)", app.MaxChosen)
	cmd.Flags().StringVarP(&output, "output", "o", "", "write an XLSX workbook")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the comparison as JSON")
	cmd.MarkFlagsMutuallyExclusive("json", "output")
	return cmd
}

func printComparison(out io.Writer, c *app.Comparison) {
	for _, region := range c.Regions {
		var years []string
		for i, n := range region.ByYear {
			if n > 0 {
				years = append(years, fmt.Sprintf("%d: %d", c.Years[i], n))
			}
		}
		if region.Undated > 0 {
			years = append(years, fmt.Sprint("no date: ", region.Undated))
		}
		printLine(out, "%s: %s (%s)", region.Name, counted(region.Total, "document"), strings.Join(years, ", "))
		printLine(out, "  first  %s", joined(" · ", region.First.Date, region.First.Title))
		if titled := region.FirstTitled; titled.ID != "" && titled != region.First {
			printLine(out, "  first with the topic in its title  %s", joined(" · ", titled.Date, titled.Title))
		}
	}
	if len(c.Silent) > 0 {
		printLine(out, "Nothing on this topic: %s", strings.Join(c.Silent, ", "))
	} else if len(c.Regions) == 0 {
		printLine(out, "No document on this topic has a region.")
	}
	for _, column := range c.Chosen {
		printLine(out, "")
		printLine(out, "%s", column.Region)
		for _, clause := range column.Clauses {
			printLine(out, "  %s", clause.Text())
			printLine(out, "    %s", joined(" · ", clause.Title, clause.Date, inWords(clause.Status), clause.URL))
		}
	}
}
