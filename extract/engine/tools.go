package engine

import (
	"github.com/actalib/acta/extract/internal/content"
	"github.com/actalib/acta/extract/internal/decode"
	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/internal/records"
	"github.com/actalib/acta/extract/internal/xmltree"
)

// This file lists all that the application uses of extract/internal.
// Each name is documented where it is defined.

type (
	// Page is a parsed page.
	Page = page.Page
	// Element is an element of a page that may be shown.
	Element = page.Element
	// Anchor is a link of a page.
	Anchor = page.Link
	// Node is a node of a tree of HTML, XML or JSON.
	Node = xmltree.Node
	// CompiledXPath is an XPath expression that is ready to run.
	CompiledXPath = xmltree.Path
	// Calendar settles what a written date leaves open.
	Calendar = fields.Calendar
	// Names is the dictionary of attribute names.
	Names = fields.Names
)

// What an element's markup says of it.
const (
	Chrome = page.Chrome
	Footer = page.Footer
	Menu   = page.Menu
	Pager  = page.Pager
	Header = page.Header
)

// TextField names the field of a row that holds its document's whole text.
const TextField = records.TextField

// JSONMember names the members of an array in the tree of a JSON input.
const JSONMember = xmltree.Member

// Pages.
var (
	ParsePage      = page.Parse
	PageAt         = page.At
	Attr           = page.Attr
	Navigates      = page.Navigates
	XPath          = page.XPath
	ElementAt      = page.ElementAt
	Charset        = decode.Charset
	Decode         = decode.Text
	AssumeCharset  = decode.Assume
	ErrCharset     = decode.ErrCharset
	EscapeMarkdown = content.Escape
	BlocksText     = content.Text
	MarkdownLink   = content.Link
)

// Force is what a document says of its own force.
type Force = fields.Force

// StatedForce reads it.
var StatedForce = fields.StatedForce

// Trees of HTML, XML or JSON.
var (
	CompileXPath = xmltree.Compile
	CheckParts   = xmltree.CheckParts[[]byte]
	Contains     = xmltree.Contains
	IsRepeated   = xmltree.IsRepeated
	Markup       = xmltree.Markup
	NextNode     = xmltree.Next
	NodeText     = xmltree.Text
	TopElement   = xmltree.Top
)

// Text, and the words of each language.
var (
	Squeeze  = page.Squeeze
	Fold     = lexicon.Fold
	Head     = lexicon.Head
	Size     = lexicon.Size[string]
	IsHan    = lexicon.IsHan
	Language = lexicon.Language
	Look     = lexicon.Look
	Table    = lexicon.Table
	Words    = lexicon.Words
	Tail     = lexicon.Tail
	Pattern  = lexicon.Pattern
	Complete = fields.Complete
)

// The requests behind a list that a script fills.
var (
	DeclaredRequests   = records.Declared
	MayDeclareRequests = records.MayDeclare
	LearnRequest       = records.Learn
	LearnLink          = records.LearnLink
	IsData             = records.IsData
	DatedRecords       = records.Dated
	RecordsLike        = records.Like
	URLShape           = records.Shape
	IsRecord           = records.IsRecord
)
