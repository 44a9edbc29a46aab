package cli

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/export"
	"github.com/actalib/acta/internal/library"
)

func exportCommand(a *app) *cobra.Command {
	var formatName, output, target string
	cmd := &cobra.Command{
		Use:     "export [QUERY]",
		Short:   "Write the library's documents, gone ones included",
		Example: "  acta export > library.jsonl\n  acta export 养老 --year 2024 --output elderly-care.xlsx\n  acta export --to mysql://acta@db.example.org/policies",
	}
	queryOf := queryFlags(cmd)
	cmd.RunE = a.reading(func(cmd *cobra.Command, args []string, lib *library.Library) error {
		if target != "" {
			synced, err := lib.Sync(cmd.Context(), target, queryOf(args))
			if errors.Is(err, library.ErrTarget) {
				return usageError{err}
			}
			printLine(cmd.OutOrStdout(), "%d documents written, %d removed", synced.Written, synced.Removed)
			return err
		}
		format, err := formatFor(formatName, output)
		if err != nil {
			return usageError{err}
		}
		write := func(out io.Writer) error { return lib.Export(cmd.Context(), out, format, queryOf(args)) }
		if output == "" || output == "-" {
			return write(cmd.OutOrStdout())
		}
		return replaceFile(output, write)
	})
	cmd.Flags().StringVar(&formatName, "format", "", export.FormatNames()+" (default: by the output's extension, else jsonl)")
	cmd.Flags().StringVarP(&output, "output", "o", "", "the file to write (default: standard output)")
	cmd.Flags().StringVar(&target, "to", "", "keep a MySQL database (mysql://user@host/database) or a SPARQL store in step")
	cmd.MarkFlagsMutuallyExclusive("to", "output")
	return cmd
}

func formatFor(name, output string) (export.Format, error) {
	if name != "" {
		return export.FormatNamed(name)
	}
	for _, format := range export.Formats {
		if strings.EqualFold(filepath.Ext(output), format.Extension) {
			return format, nil
		}
	}
	return export.Formats[0], nil
}

// replaceFile leaves an earlier file untouched unless the new one is written whole.
func replaceFile(path string, write func(io.Writer) error) error {
	partial := path + ".partial"
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() { // a device, pipe or link is written in place
		partial = path
	}
	file, err := os.Create(partial)
	if err != nil {
		return err
	}
	if err = errors.Join(write(file), file.Close()); partial == path {
		return err
	}
	if err != nil {
		return errors.Join(err, os.Remove(partial))
	}
	return os.Rename(partial, path)
}
