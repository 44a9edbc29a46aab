// Package records finds the rows of a list in the reply to a page's script.
package records

import "github.com/actalib/acta/extract/internal/records"

// Request asks for a list's rows. In its URL and Body, {page} stands for
// 1, 2, 3 and {page:0:20} for 0, 20, 40; its method Page fills them in.
type Request = records.Request

// Options says where a reply came from.
type Options = records.Options

// List is what a reply holds.
type List = records.List

// Find reads the rows of a reply in JSON, XML or HTML.
func Find(reply []byte, options Options) List { return records.Find(reply, options) }

// IsAddress tells the address of a next page from a cursor.
func IsAddress(next string) bool { return records.IsAddress(next) }
