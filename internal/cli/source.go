package cli

import (
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
)

func sourceCommand(a *program) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "source",
		Short:   "List, change, pause, rename and remove sources",
		Example: "  acta source list",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return usagef("use 'acta source' with list, show, set, pause, resume, rename or remove")
		},
	}
	cmd.AddCommand(sourceListCommand(a), sourceShowCommand(a), sourceSetCommand(a), sourceRenameCommand(a), sourceRemoveCommand(a),
		sourcePauseCommand(a, "pause", "Stop a source's harvests, the running one included", true),
		sourcePauseCommand(a, "resume", "Let a paused source be harvested again", false))
	return cmd
}

func sourceListCommand(a *program) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the sources",
		Example: "  acta source list",
		Args:    cobra.NoArgs,
		RunE: a.looking(func(cmd *cobra.Command, _ []string, lib *app.Library) error {
			summaries, err := lib.SourceSummaries(cmd.Context())
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), struct {
					Sources []app.SourceSummary `json:"sources"`
				}{summaries})
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, s := range summaries {
				state := "not harvested"
				if s.Paused {
					state = "paused"
				} else if s.Finished != nil {
					state = string(s.Finished.Health)
				}
				printLine(table, "%s\t%s\t%s\t%s", s.Name, state, counted(s.Documents, "document"), s.Region)
			}
			return table.Flush()
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the sources as JSON")
	return cmd
}

func sourceShowCommand(a *program) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "show NAME",
		Short:   "Show a source's settings and state",
		Example: "  acta source show example.org-policies",
		Args:    cobra.ExactArgs(1),
		RunE: a.reading(func(cmd *cobra.Command, args []string, lib *app.Library) error {
			described, err := lib.DescribeSource(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), described)
			}
			for _, s := range described.Settings {
				printLine(cmd.OutOrStdout(), "%s: %s", s.Key, s.Value)
			}
			printLine(cmd.OutOrStdout(), "")
			printStatus(cmd.OutOrStdout(), described.SourceStatus, lib.Config.Location())
			return nil
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the source as JSON")
	return cmd
}

func sourceSetCommand(a *program) *cobra.Command {
	return &cobra.Command{
		Use:     "set NAME KEY=VALUE…",
		Short:   "Change a source's keys, which are those of acta.yaml",
		Long:    "An empty value restores the default. Stored documents are refined again if they depend on what changed.",
		Example: "  acta source set example.org-policies region=成都 'schedule=0 7 * * *' exclude=news,personnel",
		Args:    cobra.MinimumNArgs(2),
		RunE: a.reading(func(cmd *cobra.Command, args []string, lib *app.Library) error {
			var settings []app.Setting
			for _, arg := range args[1:] {
				key, value, isSetting := strings.Cut(arg, "=")
				if !isSetting {
					return usagef("write each setting as KEY=VALUE, with quotes around one that has spaces; not %q", arg)
				}
				settings = append(settings, app.Setting{Key: key, Value: value})
			}
			return lib.SetSource(cmd.Context(), args[0], settings)
		}),
	}
}

func sourcePauseCommand(a *program, verb, short string, paused bool) *cobra.Command {
	return &cobra.Command{
		Use:     verb + " NAME",
		Short:   short,
		Example: "  acta source " + verb + " example.org-policies",
		Args:    cobra.ExactArgs(1),
		RunE: a.reading(func(cmd *cobra.Command, args []string, lib *app.Library) error {
			return lib.PauseSource(cmd.Context(), args[0], paused)
		}),
	}
}

func sourceRenameCommand(a *program) *cobra.Command {
	return &cobra.Command{
		Use:     "rename NAME NEW",
		Short:   "Give a source and its documents another name",
		Example: "  acta source rename example.org-news city-news",
		Args:    cobra.ExactArgs(2),
		RunE: a.reading(func(cmd *cobra.Command, args []string, lib *app.Library) error {
			return lib.RenameSource(cmd.Context(), args[0], args[1])
		}),
	}
}

func sourceRemoveCommand(a *program) *cobra.Command {
	var withDocuments bool
	cmd := &cobra.Command{
		Use:     "remove NAME",
		Short:   "Remove a source; its documents stay unless --documents is given",
		Example: "  acta source remove example.org-news",
		Args:    cobra.ExactArgs(1),
		RunE: a.reading(func(cmd *cobra.Command, args []string, lib *app.Library) error {
			withdrawn, err := lib.RemoveSource(cmd.Context(), args[0], withDocuments)
			if err != nil {
				return err
			}
			if withDocuments {
				printLine(cmd.OutOrStdout(), "Removed, with %s.", counted(withdrawn, "document"))
			} else {
				printLine(cmd.OutOrStdout(), "Removed. Its documents stay; the same command with --documents takes them out.")
			}
			return nil
		}),
	}
	cmd.Flags().BoolVar(&withDocuments, "documents", false, "delete its documents and their saved files too")
	return cmd
}
