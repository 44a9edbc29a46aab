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
	if sitemap, ok := feeds.FromText(content.Text, in.URL); ok && content.MediaType == sitemap.MediaType {
		return &Reading{Document: sitemap, IsFeed: true}
	}
	r := &Reading{Document: e.ExtractText(content.Title, content.Text)}
	r.URL, r.MediaType = in.URL, content.MediaType
	if content.Recognized > 0 {
		for field, evidence := range r.Evidence {
			evidence.Method += ", " + OCR
			r.Evidence[field] = evidence
		}
	}
	if evidence, ok := ScanEvidence(content); ok {
		r.Explain("text", evidence)
	}
	return r
}

// ScanEvidence returns the evidence for the text of a file that has scans.
func ScanEvidence(content *files.Content) (evidence document.Evidence, hasScans bool) {
	if content.Recognized > 0 {
		return document.Evidence{Method: OCR, Confidence: 0.7}, true
	}
	return document.Evidence{Method: AwaitingOCR}, content.Scans > 0
}
