package reader

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/weburl"
)

const (
	// maxJoined is the most pages of one article.
	maxJoined   = 200
	maxPictures = 50
	// maxFrames is how many of a page's frames are looked into.
	maxFrames = 3
)

// Frames opens the page's own frames, one after another. Those that cannot be had are noted.
func (p *Pass) Frames(ctx context.Context, result *extraction.Result, expect Expectation) iter.Seq[*Page] {
	return func(yield func(*Page) bool) {
		frames := slices.DeleteFunc(result.ContentFrames(), func(address string) bool { return !p.isOwn(address) || hasFileName(address) })
		for _, address := range frames[:min(len(frames), maxFrames)] {
			var frame *Page
			opened := p.orEarlier(address, func() (err error) {
				frame, err = p.openAt(ctx, address, expect)
				return err
			})
			if opened && !yield(frame) {
				return
			}
		}
	}
}

// isOwn reports whether an address is on the page's own domain, unlike a map's or a video's.
func (p *Pass) isOwn(address string) bool {
	return weburl.NewScope([]string{p.Main.URL}, p.Source.Hosts).Contains(address)
}

// openAt loads and reads a page that belongs to this one.
func (p *Pass) openAt(ctx context.Context, address string, expect Expectation) (*Page, error) {
	response, err := p.fetch(ctx, address)
	if err != nil {
		return nil, err
	}
	page, err := p.OpenResponse(ctx, response, expect)
	if err == nil && page.IsBlocked() {
		err = missedError{fmt.Errorf("the server answered with a %s", page.Obstacle)}
	}
	return page, err
}

// readFrame reads a body that stands in a frame.
func (p *Pass) readFrame(ctx context.Context) {
	article := p.reading.Result
	// A few lines may introduce the frame. It is then the page's own if its address names an item.
	isIntroduced := textSize(article.Text) <= articleText && slices.ContainsFunc(article.ContentFrames(), namesItem.MatchString)
	if !isThin(article) && !isIntroduced {
		return
	}
	for frame := range p.Frames(ctx, article, Item) {
		isBody := frame.PageType == document.Detail && (len(frame.Text) > len(article.Text) || len(frame.Attachments) > 0)
		if !isBody {
			continue
		}
		p.reading.Frame = frame.Response.Key
		if bare := frame.Page(); bare != nil && len(bare.Links) <= len(frame.Attachments) { // it has no framing to leave out
			frame.Text = strings.TrimPrefix(bare.Text, article.Title)
		}
		article.Text = strings.TrimSpace(article.Text + "\n" + strings.TrimSpace(frame.Text))
		article.Title = cmp.Or(article.Title, frame.Title)
		article.Date = cmp.Or(article.Date, frame.Date)
		article.Continues = frame.Continues
		p.addParts(frame)
		p.completeFields("frame")
		return
	}
}

// addParts gives the document the pictures and files of a page that is part of it.
func (p *Pass) addParts(part *Page) {
	p.reading.Pictures = append(p.reading.Pictures, part.Pictures...)
	for _, attachment := range part.Attachments {
		p.attach(attachment)
	}
}

// joinPages adds the further pages of a split article.
func (p *Pass) joinPages(ctx context.Context) {
	article := p.reading.Result
	texts := []string{article.Text}
	met := []string{p.Main.URL, article.URL}
	for next := article.Continues; next != "" && !slices.Contains(met, next); {
		met = append(met, next)
		if len(texts) == maxJoined {
			p.Note(next, missedError{fmt.Errorf("the article goes on past the limit of %d pages", maxJoined)})
			break
		}
		var page *Page
		opened := p.orEarlier(next, func() (err error) {
			page, err = p.openAt(ctx, next, Item)
			if err == nil && !isPageOf(article, page) {
				return missedError{errors.New("the server answered with a page that is not the article's")}
			}
			return err
		})
		if !opened {
			break
		}
		if page.Text != "" && slices.Contains(texts, page.Text) { // some servers give the last page for ever
			break
		}
		texts = append(texts, page.Text)
		p.addParts(page)
		next = page.Continues
	}
	if len(texts) > 1 {
		article.Text = strings.TrimSpace(strings.Join(texts, "\n"))
		p.completeFields("joined pages")
	}
}

// isPageOf reports whether a further page is an article's, unlike a notice in its place: it has its title, in the page or in its head.
func isPageOf(article *extraction.Result, page *Page) bool {
	first, further := article.Page(), page.Page()
	if first == nil || further == nil || further.Title == "" {
		return true
	}
	folded := engine.Fold(further.Title + "\n" + further.Text)
	return strings.Contains(folded, engine.Fold(article.Title)) || strings.Contains(folded, engine.Fold(first.Title))
}

// readPictures reads a body that is only pictures.
func (p *Pass) readPictures(ctx context.Context) {
	pictures, before := p.reading.Pictures, p.reading.Text
	if len(pictures) > maxPictures {
		p.Note(pictures[maxPictures], fmt.Errorf("over the limit of %d pictures", maxPictures))
		pictures = pictures[:maxPictures]
	}
	for _, address := range pictures {
		p.orEarlier(address, func() error {
			response, err := p.fileAt(ctx, address)
			if err != nil {
				return err
			}
			content, err := p.contentOf(ctx, response)
			if err != nil {
				return err
			}
			p.reading.Text = strings.TrimSpace(p.reading.Text + "\n" + content.Text)
			p.markScans("text", content)
			return nil
		})
	}
	if p.reading.Text != before {
		p.completeFields(engine.OCR)
	}
}

// completeFields fills what the first page lacked, such as the signature at the end, from the whole text.
func (p *Pass) completeFields(method string) {
	d := &p.reading.Document
	whole := p.extractor.ExtractText(d.Title, d.Text)
	for _, name := range []string{"number", "issuer", "issued"} {
		if found := *whole.Field(name); found != "" && *d.Field(name) == "" {
			*d.Field(name) = found
			d.Explain(name, document.Evidence{Method: method, Confidence: whole.Evidence[name].Confidence})
		}
	}
	if d.Validity == nil {
		d.Validity = whole.Validity
	}
}
