package reader

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"html"
	"net/url"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/files"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader/sandbox"
	"github.com/actalib/acta/internal/weburl"
)

var (
	errWebPage = errors.New("missing: the link gives a web page, not a file")
	// officeType on markup marks a page that was saved as a .doc or .xls, as portals' editors and exports do.
	officeType = pattern.New(`^application/(msword|vnd\.ms-excel|vnd\.ms-word)\b`)
	fileName   = pattern.New(`(?i)^[^?#]+\.(pdf|docx?|wps|xlsx?|pptx|odt|rtf|ofd|epub|zip)($|\?)`)
)

func hasFileName(address string) bool { return fileName.MatchString(address) }

func isFile(response *raw.Response) bool { return files.Is(response.Body, response.ContentType()) }

// isDownload reports whether a browser would save a response rather than show it as a page.
func isDownload(response *raw.Response) bool {
	return isFile(response) || officeType.MatchString(response.ContentType())
}

// viewedFile returns the file that a viewer's address names, as in viewer.html?file=/a.pdf, or "".
func viewedFile(address string) string {
	_, parameters := weburl.Parameters(address)
	for _, parameter := range parameters {
		_, value, _ := strings.Cut(parameter, "=")
		value, _ = url.PathUnescape(value) // a value that cannot be unescaped names nothing
		isAddress := strings.HasPrefix(value, "/") || strings.HasPrefix(value, "http")
		if hasFileName(value) || isAddress && strings.HasPrefix(parameter, "file=") {
			file, _ := weburl.Resolve(address, value)
			return file
		}
	}
	return ""
}

// fileAt loads the file that a link leads to: directly, or through a viewer or a download page.
func (p *Pass) fileAt(ctx context.Context, address string) (*raw.Response, error) {
	response, err := p.fetch(ctx, address)
	if err == nil && isDownload(response) {
		return response, nil
	}
	var onward []string
	if err == nil {
		onward = p.downloadsOn(ctx, response)
	}
	if viewed := viewedFile(address); viewed != "" {
		onward = append(onward, viewed)
	}
	for _, next := range onward {
		file, failure := p.Part(ctx, raw.Request{URL: next, From: address})
		if failure == nil && isDownload(file) {
			return file, nil
		}
		err = cmp.Or(err, failure)
	}
	if err == nil && p.isInPlaceOfFile(response) {
		return nil, missedError{errWebPage}
	}
	return nil, cmp.Or(err, errWebPage)
}

// isInPlaceOfFile reports whether a page answers for a file's address, and does not say that there is no such file.
func (p *Pass) isInPlaceOfFile(response *raw.Response) bool {
	if !hasFileName(response.Key) || weburl.IsRoot(response.URL) {
		return false
	}
	result, err := p.Extract(response)
	return err == nil && result.Obstacle != engine.NotFound
}

// maxDownloads is the most links to files that a download page has. A page with more is a document of its own.
const maxDownloads = 2

// downloadsOn returns where a page that stands before a file sends its reader.
func (p *Pass) downloadsOn(ctx context.Context, response *raw.Response) []string {
	if refresh := refreshTag.Regexp().FindSubmatch(response.Body[:min(len(response.Body), headBytes)]); refresh != nil {
		target, _ := weburl.Resolve(response.URL, html.UnescapeString(string(refresh[1]))) // a bad address gives no file
		return []string{target}
	}
	page, err := p.OpenResponse(ctx, response, Item)
	switch {
	case err != nil || page.IsBlocked():
		return nil
	case page.Redirect != "":
		return []string{page.Redirect}
	case page.IsArticle():
		return nil
	}
	var addresses []string
	for _, attachment := range page.Attachments {
		addresses = append(addresses, attachment.URL)
	}
	for _, link := range page.ContentLinks() {
		if link.NamesFile && link.URL != "" && !slices.Contains(addresses, link.URL) {
			addresses = append(addresses, link.URL)
		}
	}
	if len(addresses) > maxDownloads {
		return nil
	}
	return addresses
}

// contentOf reads a download.
func (p *Pass) contentOf(ctx context.Context, response *raw.Response) (*files.Content, error) {
	if !isFile(response) {
		page, err := engine.ParsePage(response.Body, response.URL, p.ContentType(response))
		if err != nil {
			return nil, p.advise(err)
		}
		return &files.Content{MediaType: officeType.FindString(response.ContentType()), Text: strings.TrimSpace(page.Text)}, nil
	}
	content, err := p.readFile(ctx, response)
	if !errors.Is(err, files.ErrUnsupported) {
		return content, err
	}
	mediaType, _, _ := strings.Cut(mimetype.Detect(response.Body).String(), ";")
	if strings.HasPrefix(mediaType, "application/") { // unlike a film, it may hold text
		p.Note(response.Key, fmt.Errorf("kept without its text: Acta does not read %s", mediaType))
	}
	return &files.Content{MediaType: mediaType}, nil
}

// readFile reads a file in the sandbox. The text of its scans comes from the raw
// layer, or from OCR if that is asked for; otherwise they wait.
func (p *Pass) readFile(ctx context.Context, file *raw.Response) (*files.Content, error) {
	content, err := sandbox.ReadFile(ctx, file.Body, files.Options{ContentType: p.ContentType(file)})
	if err != nil {
		return nil, p.advise(err)
	}
	if content.Scans > 0 {
		recognised, err := p.recognise(ctx, file, content)
		if err != nil {
			p.Note(file.Key, err)
		}
		if err == nil && recognised != nil {
			content = recognised
		} else {
			p.reading.Waiting = true
		}
	}
	for _, problem := range content.Problems {
		p.Note(file.Key, errors.New(problem))
	}
	return content, nil
}
