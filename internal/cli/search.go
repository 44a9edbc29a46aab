package cli

import (
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/app"
)

func searchCommand(a *program) *cobra.Command {
	var (
		sort          string
		limit, offset int
		asJSON        bool
	)
	cmd := &cobra.Command{
		Use:     "search [QUERY]",
		Short:   "Search the library",
		Long:    `A query holds words, "phrases", -exclusions and OR. Case, accents and inflection are ignored.`,
		Example: "  acta search 养老服务 --region 成都 --year 2024\n  acta search '\"ayudas al alquiler\" -resolución' --status in_force --json",
	}
	queryOf := queryFlags(cmd)
	cmd.RunE = a.looking(func(cmd *cobra.Command, args []string, lib *app.Library) error {
		query := queryOf(args)
		query.Sort, query.Limit, query.Offset = app.Sort(sort), limit, offset
		result, err := lib.Search(cmd.Context(), query)
		if err == nil && !showsEveryValue(result, query) {
			err = checkFilters(cmd, lib, query)
		}
		if err != nil {
			return err
		}
		if asJSON {
			return printJSON(cmd.OutOrStdout(), result)
		}
		printHits(cmd.OutOrStdout(), result)
		return nil
	})
	cmd.Flags().StringVar(&sort, "sort", string(app.ByRelevance), "relevance, date, oldest or changed")
	complete(cmd, "sort", "relevance", "date", "oldest", "changed")
	cmd.Flags().IntVar(&limit, "limit", 20, "how many hits to show")
	cmd.Flags().IntVar(&offset, "offset", 0, "how many hits to pass over")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print hits and facets as JSON")
	return cmd
}

// inWords writes a status for people.
func inWords(status document.Status) string { return strings.ReplaceAll(string(status), "_", " ") }

// showsEveryValue reports whether a result's facets have all the values that its query asked for.
func showsEveryValue(result *app.Result, query app.Query) bool {
	for facet, values := range query.Filters {
		for _, value := range values {
			if !slices.ContainsFunc(result.Facets[facet], func(c app.Count) bool { return c.Value == value }) {
				return false
			}
		}
	}
	return true
}

func printHits(out io.Writer, result *app.Result) {
	for _, expansion := range result.Expanded {
		printLine(out, "%s also finds %s; put it in quotes to find only itself.", expansion.From, strings.Join(expansion.To, ", "))
	}
	if len(result.Excluded) > 0 {
		printLine(out, "Without %s.", strings.Join(result.Excluded, ", "))
	}
	if result.Suggestion != "" {
		printLine(out, "Did you mean: %s", result.Suggestion)
	}
	if result.Cited != nil {
		printAnswers(out, &app.Answers{Hits: []app.Passage{*result.Cited}})
	}
	if len(result.Answers) > 0 {
		printLine(out, "No document has exactly these words. These passages come closest:")
		printAnswers(out, &app.Answers{Hits: result.Answers, Lacking: result.LackingPlace})
	}
	for _, hit := range result.Hits {
		status := ""
		if hit.Validity != nil {
			status = inWords(hit.Validity.Status)
		}
		printLine(out, "%s", hit.Title)
		for _, line := range []string{joined(" · ", hit.Day(), hit.Region, hit.Issuer, hit.Number, status, hit.Label), hit.Snippet, hit.URL} {
			if line != "" {
				printLine(out, "  %s", line)
			}
		}
		printLine(out, "")
	}
	printLine(out, "%d of %d documents", len(result.Hits), result.Total)
}
