package reader

import (
	"cmp"
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/files"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader/ocr"
	"github.com/actalib/acta/internal/reader/sandbox"
)

// maxScans is the most pages of one file that go through OCR.
const maxScans = 300

// recognise returns a file's content with its scans read, or nil while they wait.
func (p *Pass) recognise(ctx context.Context, file *raw.Response, plain *files.Content) (*files.Content, error) {
	// The key names the very bytes, so the text outlives neither them nor Tesseract.
	key := file.URL + "#ocr:" + hex.EncodeToString(file.Hash()[:16])
	stored, err := p.Recall(ctx, key)
	if err != nil {
		return nil, err
	}
	if stored != nil {
		content := new(files.Content)
		return content, json.Unmarshal(stored.Body, content)
	}
	if !p.OCR {
		return nil, nil
	}
	content, err := readScans(ctx, file, p.language(plain.Text, file.URL))
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	body, err := json.Marshal(content)
	p.Derive(key, file.URL, "application/json", body)
	return content, err
}

func readScans(ctx context.Context, file *raw.Response, language string) (*files.Content, error) {
	tesseract, err := ocr.New(ctx, language)
	if err != nil {
		return nil, err
	}
	var problems []string
	scans := 0
	recognize := func(picture []byte) (string, error) {
		scans++
		if scans > maxScans {
			problems = append(problems, fmt.Sprintf("OCR stopped at the limit of %d pages", maxScans))
			return "", files.ErrEnough
		}
		text, err := tesseract.Read(ctx, picture)
		if errors.Is(err, ocr.ErrPicture) {
			problems = append(problems, fmt.Sprintf("scan %d: %v", scans, err))
			return text, nil
		}
		return text, err
	}
	content, err := sandbox.ReadFile(ctx, file.Body, files.Options{ContentType: file.ContentType(), Recognize: recognize})
	if err != nil {
		return nil, err
	}
	content.Problems = append(content.Problems, problems...)
	return content, nil
}

// countryLanguages gives the language of scans on sites that have no other sign of it.
var countryLanguages = map[string]string{"cn": "zh", "ru": "ru", "es": "es"}

// language tells OCR what to expect, from the text around a scan or else from its site's country.
func (p *Pass) language(text, address string) string {
	// A few Latin words do not tell Spanish from English, nor a scanner's stamp from the text.
	const sampleBytes, tellingBytes = 1500, 500
	if p.reading.Result != nil {
		text += p.reading.Title + "\n" + p.reading.Text
	}
	text = engine.Head(p.Listed.Title+"\n"+text, sampleBytes)
	language := engine.Language(text, "")
	if language == "zh" || language == "ru" || len(text) > tellingBytes {
		return language
	}
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return countryLanguages[strings.TrimPrefix(path.Ext(u.Hostname()), ".")]
}

// markScans notes in a field's evidence that some of its text is from OCR, or waits for it.
func (p *Pass) markScans(field string, content *files.Content) {
	evidence, hasScans := engine.ScanEvidence(content)
	if hasScans && p.reading.Evidence[field].Method != engine.AwaitingOCR {
		p.reading.Explain(field, evidence)
	}
}
