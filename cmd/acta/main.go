// Some public bodies' certificates have a negative serial number. go.mod allows them too,
// but "go install" of a version ignores that file's settings.
//go:debug x509negativeserial=1

// Command acta turns government, institution and news portals into a
// structured, searchable, linked library of documents.
package main

import (
	"os"

	"github.com/actalib/acta/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
