package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
	"github.com/actalib/acta/lang"
)

func analyzeCommand(*program) *cobra.Command {
	options := lang.Options{Lemmas: true, NamesAsWritten: true}
	var registerLocation string
	cmd := &cobra.Command{
		Use:   "analyze [FILE]",
		Short: "Find the language, lemmas, names, summary, keywords and sector of texts",
		Long: `Reads JSON lines with "id", "text" and optionally "title" from FILE or standard
input, and prints one line for each, in the same order. A line that cannot be
read gives a line with "error", and the rest go on.`,
		Example: `  echo '{"id": 1, "text": "El Gobierno de Aragón amplía el hospital de Alcañiz."}' | acta analyze
  acta analyze texts.jsonl --register entities.ttl`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if options.SummarySentences < 1 {
				return usagef("--sentences must be 1 or more")
			}
			input := cmd.InOrStdin()
			if len(args) == 1 && args[0] != "-" {
				file, err := os.Open(args[0])
				if err != nil {
					return err
				}
				defer file.Close()
				input = file
			}
			return app.Analyze(cmd.Context(), options, registerLocation, input, cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVar(&registerLocation, "register", "", "names to link: a Turtle, CSV or XLSX file, or a SPARQL endpoint's URL")
	cmd.Flags().IntVar(&options.SummarySentences, "sentences", 3, "most sentences in a summary")
	return cmd
}
