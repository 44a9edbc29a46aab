package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
)

func sparqlCommand(a *program) *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "sparql QUERY",
		Short: "Query the library's triple store",
		Long: "Brings the store up to date and runs a query that only reads; - takes it from standard input.\n" +
			"SELECT and ASK print SPARQL results JSON, CONSTRUCT and DESCRIBE print Turtle.",
		Example: "  acta sparql 'SELECT ?title WHERE { ?document schema:title ?title } LIMIT 10'\n  acta sparql - --format csv < query.rq",
		Args:    cobra.ExactArgs(1),
		RunE: a.reading(func(cmd *cobra.Command, args []string, lib *app.Library) error {
			text := args[0]
			if text == "-" {
				read, err := io.ReadAll(io.LimitReader(cmd.InOrStdin(), app.MaxSPARQLBytes+1))
				if err != nil {
					return err
				}
				text = string(read)
			}
			query, err := app.ParseSPARQL(text, format, "")
			if err != nil {
				return usageError{err}
			}
			answer, err := lib.QueryGraph(cmd.Context(), query)
			if err != nil {
				return err
			}
			return answer.Write(cmd.OutOrStdout(), query.MediaType)
		}),
	}
	cmd.Flags().StringVar(&format, "format", "", "json, xml, csv or tsv for rows; turtle, ntriples, jsonld or xml for a graph")
	return cmd
}
