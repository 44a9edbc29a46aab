package page

import "golang.org/x/net/html"

// At returns an empty page at an address, to resolve the links of a reply that is not HTML.
func At(address string) *Page { return FromTree(&html.Node{Type: html.DocumentNode}, address) }
