package engine

import (
	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/files"
	"github.com/actalib/acta/extract/internal/feeds"
)

// The methods in the evidence of a text that comes from pictures.
const (
	// OCR marks recognised text, in which any character may be wrong.
	OCR = "ocr"
	// AwaitingOCR marks a text that lacks pages which are only pictures.
	AwaitingOCR = "awaiting ocr"
)

func (e *Extractor) readFile(in Input) (*Reading, error) {
	content, err := files.Read(in.Body, files.Options{ContentType: in.ContentType})
	if err != nil {
		return nil, err
	}
	return e.ExtractFile(in, content), nil
}

// ExtractFile reads the fields of a file whose content the caller has read,
// as with OCR or in another process. Its text keeps the title.
func (e *Extractor) ExtractFile(in Input, content *files.Content) *Reading {
	sitemap, isSitemap := feeds.FromText(content.Text, in.URL)
	if isSitemap && content.MediaType == sitemap.MediaType {
		return &Reading{Document: sitemap, IsFeed: true}
	}
	r := &Reading{Document: e.ExtractText(content.Title, content.Text)}
	r.URL, r.MediaType = in.URL, content.MediaType
	r.Acts = e.readActs(&r.Document, content)
	finishFile(&r.Document, in, content)
	for i := range r.Acts {
		finishFile(&r.Acts[i], in, content)
	}
	return r
}

// finishFile dates a file's document, and says which of its values OCR gave.
func finishFile(d *document.Document, in Input, content *files.Content) {
	// As on a page, the day of signing stands in when no day of publication is known.
	if d.Date == "" && in.Listed.Date == "" && d.Issued != "" {
		d.Date = d.Issued
		d.Explain("date", document.Evidence{Method: "day of issue", Confidence: 0.15})
	}
	if content.Recognized > 0 {
		for field, evidence := range d.Evidence {
			evidence.Method += ", " + OCR
			d.Evidence[field] = evidence
		}
	}
	if evidence, ok := ScanEvidence(content); ok {
		d.Explain("text", evidence)
	}
}

// ScanEvidence returns the evidence for the text of a file that has scans.
func ScanEvidence(content *files.Content) (evidence document.Evidence, hasScans bool) {
	if content.Recognized > 0 {
		return document.Evidence{Method: OCR, Confidence: 0.7}, true
	}
	return document.Evidence{Method: AwaitingOCR}, content.Scans > 0
}
