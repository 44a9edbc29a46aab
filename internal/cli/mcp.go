package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
	"github.com/actalib/acta/internal/mcp"
)

func mcpCommand(a *program) *cobra.Command {
	return &cobra.Command{
		Use:     "mcp",
		Short:   "Offer the library to an assistant, as an MCP server on standard input and output",
		Long:    "The tools only read: search, ask, show, compare, references, changes and sources. 'acta serve' offers the same at /mcp.",
		Example: "  acta mcp",
		Args:    cobra.NoArgs,
		RunE: a.reading(func(cmd *cobra.Command, _ []string, lib *app.Library) error {
			err := mcp.Serve(cmd.Context(), lib, cmd.InOrStdin(), cmd.OutOrStdout())
			if errors.Is(err, context.Canceled) { // that is how an assistant ends it
				return nil
			}
			return err
		}),
	}
}
