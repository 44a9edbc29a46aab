package cli

import (
	"context"
	"errors"
	"net"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
	"github.com/actalib/acta/internal/web"
)

const defaultListen = "127.0.0.1:8080"

func serveCommand(a *program) *cobra.Command {
	var (
		listen string
		reset  bool
	)
	cmd := &cobra.Command{
		Use:     "serve",
		Short:   "Serve the web library, API and feeds, and run the schedule",
		Example: "  acta serve\n  acta serve --listen :8080",
		Args:    cobra.NoArgs,
		PreRunE: func(*cobra.Command, []string) error { return checkListen(listen) },
		RunE: func(cmd *cobra.Command, args []string) error {
			listener, err := net.Listen("tcp", listen)
			if err != nil {
				return err
			}
			defer listener.Close()
			return a.writing(func(cmd *cobra.Command, _ []string, lib *app.Library) error {
				keys, err := lib.LoadKeys(cmd.Context(), reset)
				if err != nil {
					return err
				}
				if _, err := os.Stat(keys.File); err == nil && os.Getenv("ACTA_ADMIN_PASSWORD") == "" {
					printLine(cmd.ErrOrStderr(), "The administrator's password is in %s", keys.File)
				}
				return serve(cmd, lib, keys, listener, listen)
			})(cmd, args)
		},
	}
	cmd.Flags().StringVar(&listen, "listen", defaultListen, "the address to listen on")
	cmd.Flags().BoolVar(&reset, "reset-password", false, "generate a new administrator's password")
	return cmd
}

func checkListen(listen string) error {
	if _, port, err := net.SplitHostPort(listen); err != nil || strings.Contains(port, "/") {
		return usagef("--listen takes a host and a port, such as %s, or :8080 to let other machines in; not %q", defaultListen, listen)
	}
	return nil
}

func serve(cmd *cobra.Command, lib *app.Library, keys *app.Keys, listener net.Listener, listen string) error {
	printLine(cmd.OutOrStdout(), "Serving the library at http://%s/ (Ctrl-C stops)", listener.Addr())
	host, _, _ := net.SplitHostPort(listen) // Listen has accepted it
	if err := web.Serve(cmd.Context(), lib, keys, listener, host); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil // Ctrl-C is how a server ends, even one that is still starting
}
