package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/library"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/store"
)

func searchCommand(a *app) *cobra.Command {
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
	cmd.RunE = a.reading(func(cmd *cobra.Command, args []string, lib *library.Library) error {
		query := queryOf(args)
		query.Sort, query.Limit, query.Offset = search.Sort(sort), limit, offset
		result, err := lib.Search.Search(cmd.Context(), query)
		if err != nil {
			return err
		}
		if asJSON {
			return printJSON(cmd.OutOrStdout(), result)
		}
		printHits(cmd.OutOrStdout(), result)
		return nil
	})
	cmd.Flags().StringVar(&sort, "sort", string(search.ByRelevance), "relevance, date, oldest or changed")
	cmd.Flags().IntVar(&limit, "limit", 20, "how many hits to show")
	cmd.Flags().IntVar(&offset, "offset", 0, "how many hits to pass over")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print hits and facets as JSON")
	return cmd
}

// queryFlags adds a flag for each facet, and returns what makes a query of them and the arguments.
func queryFlags(cmd *cobra.Command) func(args []string) search.Query {
	values := map[store.Facet]*[]string{}
	for _, facet := range store.Facets {
		values[facet] = cmd.Flags().StringArray(string(facet), nil, fmt.Sprintf("only documents with this %s (repeat for any of several)", facet))
	}
	return func(args []string) search.Query {
		query := search.Query{Text: strings.Join(args, " "), Filters: map[store.Facet][]string{}}
		for facet, given := range values {
			query.Filters[facet] = *given
		}
		return query
	}
}

func printHits(out io.Writer, result *search.Result) {
	for _, hit := range result.Hits {
		status := ""
		if hit.Validity != nil {
			status = strings.ReplaceAll(string(hit.Validity.Status), "_", " ")
		}
		printLine(out, "%s", hit.Title)
		for _, line := range []string{joined(" · ", hit.Day(), hit.Region, hit.Issuer, hit.Number, status), hit.Snippet, hit.URL} {
			if line != "" {
				printLine(out, "  %s", line)
			}
		}
		printLine(out, "")
	}
	printLine(out, "%d of %d documents", len(result.Hits), result.Total)
}
