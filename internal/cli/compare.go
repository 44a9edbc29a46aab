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
		request app.CompareRequest
		output  string
		asJSON  bool
	)
	cmd := &cobra.Command{
		Use:   "compare TOPIC",
		Short: "Set what places have laid down on a topic side by side",
		Long: "With questions, gives each place's provision that answers them. Without, counts the topic's documents by place and year,\n" +
			"quotes the best clauses, and proposes questions. The topic is a query as in 'acta search', and so are the filters but for --region.",
		Example: "  acta compare 养犬 --by city --question 遛狗不拴绳罚多少 --question 每户可以养几只\n  acta compare 养老服务\n" +
			"  acta compare 养老 补贴 --region 成都 --output comparison.xlsx",
		Args: cobra.MinimumNArgs(1),
	}
	queryOf := queryFlags(cmd)
	cmd.RunE = a.reading(func(cmd *cobra.Command, args []string, lib *app.Library) error {
		extension := strings.ToLower(filepath.Ext(output))
		if output != "" && extension != ".xlsx" && extension != ".html" {
			return usagef("--output writes a workbook or a page to print; end its name with .xlsx or .html")
		}
		request.Query = queryOf(args)
		if err := checkFilters(cmd, lib, request.Query.With(app.FacetRegion)); err != nil {
			return err
		}
		comparison, err := lib.Compare(cmd.Context(), request)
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
			briefing := lib.Brief(comparison, request.Query)
			return writeOutput(cmd, output, func(out io.Writer) error { return web.WriteBriefing(out, briefing, extension) })
		case len(comparison.Questions) > 0:
			printMatrix(cmd.OutOrStdout(), comparison)
		default:
			printComparison(cmd.OutOrStdout(), comparison)
		}
		return nil
	})
	cmd.Flags().Lookup("region").Usage = "set this place side by side with others (repeat for several)"
	cmd.Flags().StringArrayVar(&request.Questions, "question", nil, "a question in ordinary words (repeat for several)")
	cmd.Flags().StringVar((*string)(&request.By), "by", "", "city or province (default: the documents' regions)")
	complete(cmd, "by", "city", "province")
	cmd.Flags().StringVarP(&output, "output", "o", "", "write a briefing: an .xlsx workbook, or an .html page to print")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the comparison as JSON")
	cmd.MarkFlagsMutuallyExclusive("json", "output")
	return cmd
}

func printMatrix(out io.Writer, c *app.Comparison) {
	for _, question := range c.Questions {
		printLine(out, "%s", question)
		for _, name := range c.Columns {
			answer := c.Region(name).AnswerTo(question)
			if answer == nil {
				printLine(out, "  %s: no such rule was found", name)
				continue
			}
			var amounts []string
			for _, amount := range answer.Amounts {
				amounts = append(amounts, amount.Text)
			}
			printLine(out, "  %s", joined(": ", name, strings.Join(amounts, "; ")))
			printIndented(out, "    ", answer.Text)
			if other := answer.RefersTo; other != nil {
				printIndented(out, "    → ", other.Text)
			}
			printLine(out, "    %s", joined(" · ", answer.Citation, inWords(answer.Status), answer.URL))
		}
		printLine(out, "")
	}
	printPioneers(out, c)
}

func printPioneers(out io.Writer, c *app.Comparison) {
	if len(c.Pioneers.Regions) > 0 {
		printLine(out, "First to adopt an act on it: %s (%s)", strings.Join(c.Pioneers.Regions, ", "), c.Pioneers.Date)
	}
	if c.Pioneers.Undated > 0 {
		printLine(out, "Without a date, and so perhaps earlier: %s", counted(c.Pioneers.Undated, "act"))
	}
	if len(c.Regions) == 0 {
		printLine(out, "No document on this topic has a region.")
	}
	if len(c.Silent) > 0 {
		printLine(out, "Nothing on this topic: %s", strings.Join(c.Silent, ", "))
	}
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
			printLine(out, "  first act with the topic in its title  %s", joined(" · ", titled.Date, titled.Title))
		}
	}
	printPioneers(out, c)
	for _, column := range c.Chosen {
		printLine(out, "")
		printLine(out, "%s", column.Region)
		for _, clause := range column.Clauses {
			printLine(out, "  %s", clause.Text())
			printLine(out, "    %s", joined(" · ", clause.Title, clause.Date, inWords(clause.Status), clause.URL))
		}
	}
	if len(c.Matters) > 0 {
		printLine(out, "")
		printLine(out, "Questions to try with --question:")
	}
	for _, matter := range c.Matters {
		places := counted(len(matter.Regions), "place")
		if matter.IsLone() {
			places = "only " + matter.Regions[0]
		}
		printLine(out, "  %s (%s)", matter.Question, places)
	}
}
