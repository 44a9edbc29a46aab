// Package files reads the text of PDF, Office, OFD and e-book files, and of the
// files inside a ZIP, RAR or 7z archive.
// A file is recognised by its content, never by its name.
//
// Reading happens in the calling process and cannot be interrupted, so a program
// that reads strangers' files should do it in a child process, as Acta does.
package files

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/actalib/acta/extract/internal/decode"
)

// The reasons why a file is not read.
var (
	ErrUnsupported = errors.New("not a kind of file that can be read")
	ErrCut         = errors.New("the file is cut short")
	ErrCorrupt     = errors.New("the file is corrupt")
	ErrPassword    = errors.New("the file is password-protected")
	ErrCharset     = decode.ErrCharset
	ErrLimit       = errors.New("the file is over a limit")
)

// The limits on one file, including everything packed inside it.
const (
	MaxExpanded = 512 << 20 // bytes unpacked
	MaxText     = 64 << 20  // bytes of text
	MaxMembers  = 20_000    // entries of one archive, and pages of one PDF
	MaxNesting  = 3         // archives inside archives
)

// Options are the optional parts of reading.
type Options struct {
	// ContentType is the server's header. Only its charset is used, for plain text.
	ContentType string
	// CacheDir keeps the compiled PDF engine, which otherwise takes seconds to
	// start. The first PDF that a process reads decides it.
	CacheDir string
	// Recognize returns the text in a picture of a page. When it is nil, such
	// pages are only counted.
	Recognize func(picture []byte) (string, error)
}

// Content is what a file says.
type Content struct {
	MediaType string
	// Title is the title in the file's metadata, for formats where that is reliable.
	Title string
	// Text has one paragraph or table row a line, with tabs between cells.
	Text string
	// Pages holds, for each page of a PDF, OFD or XPS file, the part of Text that its
	// paragraphs make up. One that runs over two pages is in both.
	Pages []Page
	// IsArchive is set when Text is that of several files, each under its name.
	IsArchive bool
	// Scans counts the pages that are only a picture, and Recognized those of
	// them that Options.Recognize has read.
	Scans, Recognized int
	// Problems names the parts that could not be read, each with its reason.
	Problems []string
}

// Page bounds a page's part of a text, in bytes. Both are 0 for a page with no text.
type Page struct{ Start, End int }

// Read returns the content of a file. An error wraps one of this package's
// Err values, unless Options.Recognize returned it.
func Read(data []byte, options Options) (*Content, error) {
	r := &reading{Options: options}
	mediaType, err := r.file(data)
	if err != nil {
		return nil, err
	}
	r.content.MediaType = mediaType
	r.content.Text = strings.TrimSuffix(r.text.String(), "\n")
	return &r.content, nil
}

// reading gathers the content of one file and holds its limits.
type reading struct {
	Options
	content  Content
	text     strings.Builder
	expanded int64
	nesting  int
}

// abort unwinds a reader from wherever it meets a limit.
type abort struct{ error }

func overLimit(format string, args ...any) {
	panic(abort{fmt.Errorf("%w: %s", ErrLimit, fmt.Sprintf(format, args...))})
}

// file reads one file. The binary formats are chains of offsets, so their
// readers index freely and an offset out of range ends here, as corruption.
func (r *reading) file(data []byte) (mediaType string, err error) {
	defer recoverInto(&err)
	src := &source{data: data, reading: r}
	kind, err := recognise(src)
	if err != nil {
		return "", err
	}
	return kind.mediaType, kind.read(src)
}

// recoverInto, when deferred, turns a panic into an error.
func recoverInto(err *error) {
	switch cause := recover().(type) {
	case nil:
	case abort:
		*err = cause.error
	default:
		*err = fmt.Errorf("%w: %v", ErrCorrupt, cause)
	}
}

// paragraph adds text, dropping empty lines and invisible characters.
func (r *reading) paragraph(text string) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(strings.Map(visible, line))
		if line == "" {
			continue
		}
		if r.text.Len()+len(line) > MaxText {
			overLimit("it holds more than %d MiB of text", MaxText>>20)
		}
		r.text.WriteString(line)
		r.text.WriteByte('\n')
	}
}

// pagedParagraph adds a paragraph, and notes the pages on which it stands.
func (r *reading) pagedParagraph(text string, firstPage, lastPage int) {
	start := r.text.Len()
	r.paragraph(text)
	if r.nesting > 0 || r.text.Len() == start {
		return
	}
	for len(r.content.Pages) < lastPage {
		r.content.Pages = append(r.content.Pages, Page{})
	}
	for number := firstPage; number <= lastPage; number++ {
		page := &r.content.Pages[number-1]
		if page.End == 0 {
			page.Start = start
		}
		page.End = r.text.Len() - len("\n")
	}
}

func visible(c rune) rune {
	switch {
	case c == '\t':
		return c
	case c == '\u00a0':
		return ' '
	case c == '\u00ad', c == '\u200b', c == '\ufeff', c == '\ufffe', c == '\uffff', unicode.IsControl(c):
		return -1
	}
	return c
}

// scan counts a page that is only a picture and returns its text, if asked to.
func (r *reading) scan(picture func() ([]byte, error)) (string, error) {
	r.content.Scans++
	if r.Recognize == nil {
		return "", nil
	}
	image, err := picture()
	if err != nil {
		return "", err
	}
	text, err := r.Recognize(image)
	switch {
	case errors.Is(err, ErrEnough):
		r.Recognize = nil
		return "", nil
	case err != nil:
		return "", err
	}
	r.content.Recognized++
	return text, nil
}

// ErrEnough is returned by Options.Recognize to leave the remaining scans unread.
var ErrEnough = errors.New("no more pictures are wanted")

func corrupt(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrCorrupt, fmt.Sprintf(format, args...))
}
