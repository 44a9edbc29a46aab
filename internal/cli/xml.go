package cli

import (
	"bufio"
	"bytes"
	"fmt"
	"maps"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/net/html"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/app"
)

func xmlCommand(a *program) *cobra.Command {
	var (
		expression string
		namespaces map[string]string
	)
	cmd := &cobra.Command{
		Use:     "xml FILE|URL",
		Short:   "Show a page as well-formed XML, or the nodes that an XPath selects",
		Example: "  acta xml page.html\n  acta xml https://example.org/news/ --xpath '//li/a/@href'",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			selects := cmd.Flags().Changed("xpath")
			if _, err := engine.CompileXPath(expression, nil); err != nil && selects {
				return usagef("--xpath: %w", err)
			}
			inputs, err := a.inputs(args, "")
			if err != nil {
				return err
			}
			defer inputs.Close()
			in, err := inputs.Load(cmd.Context(), app.Input{File: args[0]})
			if err != nil {
				return err
			}
			view, err := engine.XML(in)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			if !selects {
				_, err = bytes.NewReader(view.Bytes()).WriteTo(cmd.OutOrStdout())
				return err
			}
			prefixes := map[string]string{"atom": "http://www.w3.org/2005/Atom"}
			maps.Copy(prefixes, view.Prefixes)
			maps.Copy(prefixes, namespaces)
			path, err := engine.CompileXPath(expression, prefixes)
			if err != nil {
				return err
			}
			out := bufio.NewWriter(cmd.OutOrStdout())
			for _, node := range path.Select(engine.Node{Node: view.Root}) {
				if line := lineOf(node); line != "" || node.Attribute != 0 {
					printLine(out, "%s", line)
				}
			}
			return out.Flush()
		},
	}
	cmd.Flags().StringVar(&expression, "xpath", "", "print the nodes that this XPath 1.0 expression selects, one a line")
	cmd.Flags().StringToStringVar(&namespaces, "ns", nil, "a namespace for the expression, as prefix=URI")
	return cmd
}

// lineOf writes texts and attributes as their values, and other nodes as XML.
func lineOf(node engine.Node) string {
	if node.Attribute != 0 || node.Type == html.TextNode {
		return engine.Squeeze(node.Text())
	}
	return strings.ReplaceAll(engine.Markup(node.Node), "\n", " ")
}
