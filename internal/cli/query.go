package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
)

// queryFlags adds a flag for each facet, and returns what makes a query of them and the arguments.
func queryFlags(cmd *cobra.Command) func(args []string) app.Query {
	values := map[app.Facet]*[]string{}
	for _, facet := range app.Facets {
		values[facet] = cmd.Flags().StringArray(string(facet), nil, fmt.Sprintf("only documents with this %s (repeat for any of several)", facet))
		complete(cmd, string(facet), app.Vocabulary(facet)...)
	}
	var query app.Query
	cmd.Flags().StringVar(&query.From, "from", "", "only documents of this day, month or year, or later")
	cmd.Flags().StringVar(&query.Until, "until", "", "only documents of this day, month or year, or earlier")
	cmd.Flags().StringVar(&query.On, "on", "", "only documents in force on this day")
	cmd.Flags().StringVar(&query.Cites, "cites", "", "only documents that refer to the one with this id, in any edition")
	cmd.Flags().BoolVar(&query.InTitle, "title", false, "look for the words in titles alone")
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		if strings.HasPrefix(err.Error(), "unknown shorthand") {
			return fmt.Errorf("%w; to exclude a word, quote the whole query, or put -- before it", err)
		}
		return err
	})
	return func(args []string) app.Query {
		query.Text, query.Filters = strings.Join(args, " "), map[app.Facet][]string{}
		for facet, given := range values {
			query.Filters[facet] = *given
		}
		return query
	}
}

// complete has the shell offer a flag's values.
func complete(cmd *cobra.Command, flag string, values ...string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)) // it fails only for a flag that was not added
}

// checkFilters refuses a filter value that no document can have, and warns of one that none has.
func checkFilters(cmd *cobra.Command, lib *app.Library, query app.Query) error {
	err := lib.CheckFilters(cmd.Context(), query)
	if errors.Is(err, app.ErrUnused) {
		printFailure(cmd.ErrOrStderr(), err, "")
		return nil
	}
	return err
}
