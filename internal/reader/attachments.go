package reader

import (
	"cmp"
	"context"
	"encoding/hex"
	"fmt"
	"path"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/weburl"
)

// The limits on one page's attachments.
const (
	maxAttachments    = 200
	maxAttachmentText = 128 << 20
)

// RowFiles names the field of a list's row that holds the files beside its link.
const RowFiles = "files"

// attach adds a file to the document, unless it has it.
func (p *Pass) attach(file document.Attachment) {
	if !p.isAttached(file.URL) {
		p.reading.Attachments = append(p.reading.Attachments, file)
	}
}

func (p *Pass) isAttached(address string) bool {
	return slices.ContainsFunc(p.reading.Attachments, func(a document.Attachment) bool { return a.URL == address })
}

// readAttachments finds all of a document's files, and reads them.
func (p *Pass) readAttachments(ctx context.Context, page *Page) {
	for _, address := range p.Listed.Fields[RowFiles] {
		p.attach(document.Attachment{URL: address})
	}
	links := page.ContentLinks()
	p.probeLinks(ctx, links)
	p.probeFrames(ctx, page)
	p.attachLateFiles(ctx, page)
	p.pressLinks(ctx, page, links)

	var read []document.Attachment
	textBytes := 0
	for i, attachment := range p.reading.Attachments {
		switch {
		case i == maxAttachments:
			p.Note(attachment.URL, missedError{fmt.Errorf("over the limit of %d attachments", maxAttachments)})
		case i > maxAttachments:
		case textBytes > maxAttachmentText:
			p.Note(attachment.URL, missedError{fmt.Errorf("over the limit of %d MiB of text in one page's attachments", maxAttachmentText>>20)})
		default:
			p.orEarlier(attachment.URL, func() error { return p.readAttachment(ctx, &attachment) })
			textBytes += len(attachment.Text)
		}
		// A viewer and a link beside it lead to one file.
		if !slices.ContainsFunc(read, func(a document.Attachment) bool { return a.URL == attachment.URL }) {
			read = append(read, attachment)
		}
	}
	p.reading.Attachments = read
}

func (p *Pass) readAttachment(ctx context.Context, attachment *document.Attachment) error {
	file, err := p.fileAt(ctx, attachment.URL)
	if err != nil {
		return err
	}
	content, err := p.contentOf(ctx, file)
	if err != nil {
		return err
	}
	if p.Parts[file.Key] != nil {
		attachment.URL = file.Key
	}
	if !engine.NamesContent(attachment.Name) {
		attachment.Name = cmp.Or(file.FileName(), attachment.Name, path.Base(weburl.Served(file.URL)))
	}
	attachment.MediaType = content.MediaType
	attachment.Text = content.Text
	if content.Text == "" { // only its bytes can tell that it has changed
		attachment.SHA256 = hex.EncodeToString(file.Hash())
	}
	p.markScans("attachments", content)
	return nil
}
