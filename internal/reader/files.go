package reader

import (
	"cmp"
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/files"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader/ocr"
	"github.com/actalib/acta/internal/reader/sandbox"
)

const (
	maxAttachments = 200
	maxPictures    = 50
	// maxScans is the most pages of one file that go through OCR.
	maxScans = 300
)

var (
	errWebPage = errors.New("missing: the link gives a web page, not a file")
	// officeType on markup marks a page that was saved as a .doc or .xls, as portals' editors and exports do.
	officeType = regexp.MustCompile(`^application/(msword|vnd\.ms-excel|vnd\.ms-word)\b`)
	fileName   = regexp.MustCompile(`(?i)^[^?#]+\.(pdf|docx?|wps|xlsx?|pptx|odt|rtf|ofd|epub|zip)($|\?)`)
)

func hasFileName(address string) bool { return fileName.MatchString(address) }

// readFile reads a file in the sandbox. The text of its scans comes from the raw
// layer, or from OCR if that is asked for; otherwise they wait.
func (p *pass) readFile(ctx context.Context, file *raw.Response) (*files.Content, error) {
	options := files.Options{ContentType: file.ContentType()}
	content, err := sandbox.ReadFile(ctx, file.Body, options)
	if err != nil {
		return nil, err
	}
	if content.Scans > 0 {
		if recognised, err := p.recognise(ctx, file, content); err != nil {
			p.problem(file.Key, err)
		} else if recognised != nil {
			content = recognised
		}
	}
	for _, problem := range content.Problems {
		p.problem(file.Key, errors.New(problem))
	}
	return content, nil
}

// recognise returns a file's content with its scans read, or nil while they wait.
func (p *pass) recognise(ctx context.Context, file *raw.Response, plain *files.Content) (*files.Content, error) {
	// The key names the very bytes, so the text outlives neither them nor Tesseract.
	key := file.URL + "#ocr:" + hex.EncodeToString(file.Hash()[:16])
	if stored := p.recall(ctx, key); stored != nil {
		content := new(files.Content)
		return content, json.Unmarshal(stored.Body, content)
	}
	waited := p.reading.Waiting
	if p.reading.Waiting = true; !p.OCR {
		return nil, nil
	}
	engine, err := ocr.New(ctx, p.language(plain.Text, file.URL))
	if err != nil {
		return nil, err
	}
	var problems []string
	scans := 0
	content, err := sandbox.ReadFile(ctx, file.Body, files.Options{ContentType: file.ContentType(), Recognize: func(picture []byte) (string, error) {
		if scans++; scans > maxScans {
			problems = append(problems, fmt.Sprintf("OCR stopped at the limit of %d pages", maxScans))
			return "", files.ErrEnough
		}
		text, err := engine.Read(ctx, picture)
		if errors.Is(err, ocr.ErrPicture) {
			problems, err = append(problems, fmt.Sprintf("scan %d: %v", scans, err)), nil
		}
		return text, err
	}})
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	content.Problems = append(content.Problems, problems...)
	body, err := json.Marshal(content)
	p.derive(key, file.URL, "application/json", body)
	p.reading.Waiting = waited
	return content, err
}

// countryLanguages gives the language of scans on sites that have no other sign of it.
var countryLanguages = map[string]string{"cn": "zh", "ru": "ru", "es": "es"}

// language tells OCR what to expect, from the text around a scan or else from its site's country.
func (p *pass) language(text, address string) string {
	if p.reading.Result != nil {
		text += p.reading.Title + "\n" + p.reading.Text
	}
	text = engine.Head(p.Listed.Title+"\n"+text, 1500)
	// A few Latin words do not tell Spanish from English, nor a scanner's stamp from the text.
	if lang := engine.Language(text, ""); lang == "zh" || lang == "ru" || len(text) > 500 {
		return lang
	}
	if u, err := url.Parse(address); err == nil {
		return countryLanguages[u.Hostname()[strings.LastIndex(u.Hostname(), ".")+1:]]
	}
	return ""
}

// fileAt loads and reads a file that the page links to.
func (p *pass) fileAt(ctx context.Context, address string) (*files.Content, error) {
	response, err := p.fetch(ctx, address)
	if err != nil {
		return nil, err
	}
	if !isFile(response) {
		// A download page may send the reader on to the file.
		page, err := p.open(ctx, response, Item)
		if kind := officeType.FindString(response.ContentType()); err == nil && kind != "" && page.Page() != nil {
			return &files.Content{MediaType: kind, Text: strings.TrimSpace(page.Page().Text)}, nil
		}
		if err != nil || page.Redirect == "" {
			return nil, errWebPage
		}
		if response, err = p.fetch(ctx, page.Redirect); err != nil || !isFile(response) {
			return nil, cmp.Or(err, errWebPage)
		}
	}
	content, err := p.readFile(ctx, response)
	if errors.Is(err, files.ErrUnsupported) { // a film is kept, with no text
		mediaType, _, _ := strings.Cut(mimetype.Detect(response.Body).String(), ";")
		return &files.Content{MediaType: mediaType}, nil
	}
	return content, err
}

// markScans notes in a field's evidence that some of its text is from OCR, or waits for it.
func (p *pass) markScans(field string, content *files.Content) {
	if evidence, ok := engine.ScanEvidence(content); ok && p.reading.Evidence[field].Method != engine.AwaitingOCR {
		p.reading.Explain(field, evidence)
	}
}

func (p *pass) readAttachments(ctx context.Context) {
	for i := range p.reading.Attachments {
		attachment := &p.reading.Attachments[i]
		if i == maxAttachments {
			p.problem(attachment.URL, fmt.Errorf("over the limit of %d attachments", maxAttachments))
			return
		}
		content, err := p.fileAt(ctx, attachment.URL)
		if err != nil {
			p.problem(attachment.URL, err)
			continue
		}
		attachment.MediaType, attachment.Text = content.MediaType, content.Text
		if file := p.Parts[attachment.URL]; file != nil && content.Text == "" {
			attachment.SHA256 = hex.EncodeToString(file.Hash())
		}
		p.markScans("attachments", content)
	}
}

// readPictures reads a body that is only pictures.
func (p *pass) readPictures(ctx context.Context) {
	pictures, before := p.reading.Pictures, p.reading.Text
	if len(pictures) > maxPictures {
		p.problem(pictures[maxPictures], fmt.Errorf("over the limit of %d pictures", maxPictures))
		pictures = pictures[:maxPictures]
	}
	for _, address := range pictures {
		content, err := p.fileAt(ctx, address)
		if err != nil {
			p.problem(address, err)
			continue
		}
		p.reading.Text = strings.TrimSpace(p.reading.Text + "\n" + content.Text)
		p.markScans("text", content)
	}
	if p.reading.Text != before {
		p.completeFields(engine.OCR)
	}
}
