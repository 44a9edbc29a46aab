package intake

import (
	"context"
	"net/http"
	"strings"
	"sync"

	"github.com/actalib/acta/extract/files"
	"github.com/actalib/acta/internal/fetch"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
)

// Archive takes in the responses of a WARC file. They all go into the raw layer
// first, so that a page finds its attachments wherever they stand in the file.
type Archive struct {
	pages, files []archived
	revisits     []revisit
	// taken holds the URLs that are attachments, or that came with a ready Document.
	taken sync.Map
}

type archived struct {
	job      *Job
	response *raw.Response
}

// Keep returns the task of storing a response.
func (a *Archive) Keep(job *Job, name string, response *raw.Response) Task {
	// Only the response's id is needed later, which the task sets.
	packed, size := store.Pack(response), len(response.Body)
	switch contentType := response.ContentType(); {
	case response.Via == raw.File: // the original of a Document that the archive holds ready
	case response.Status != http.StatusOK, strings.HasSuffix(response.URL, "/robots.txt"):
	case strings.HasPrefix(contentType, "image/"), strings.Contains(contentType, "script"), strings.Contains(contentType, "css"):
	case files.Is(response.Body, contentType):
		a.files = append(a.files, archived{job, response})
	case strings.Contains(contentType, "html"):
		a.pages = append(a.pages, archived{job, response})
	}
	response.Body = nil
	return Task{Name: name, Size: size, Prepare: func(context.Context) ([]store.Packed, *Change, error) {
		return []store.Packed{packed}, nil, ErrNotDocument
	}}
}

// Settled notes that a page needs no reading.
func (a *Archive) Settled(url string) {
	if url, err := weburl.Canonical(url); err == nil {
		a.taken.Store(url, true)
	}
}

// Read makes documents of the stored pages, and then of the files that no page owns.
func (a *Archive) Read(ctx context.Context, in *Intake, failed func(string, error)) (Summary, error) {
	total, err := in.Run(ctx, a.revisited(ctx), failed)
	if err != nil {
		return total, err
	}
	for _, list := range [][]archived{a.pages, a.files} {
		summary, err := in.Run(ctx, func(yield func(Task, error) bool) {
			for _, item := range list {
				if _, taken := a.taken.Load(item.response.Key); !taken && !yield(a.task(item), nil) {
					return
				}
			}
		}, failed)
		total.Add(summary)
		if err != nil {
			return total, err
		}
	}
	applied := map[*Job]bool{}
	for _, page := range a.pages {
		if applied[page.job] {
			continue
		}
		applied[page.job] = true
		if err := in.ApplyTemplate(ctx, page.job.Source, nil); err != nil {
			return total, err
		}
	}
	return total, nil
}

func (a *Archive) task(item archived) Task {
	library := item.job.Store
	load := func(ctx context.Context, request raw.Request) (*raw.Response, error) {
		response, err := library.LatestResponse(ctx, request.Key())
		// Another crawler's archive has each hop of a redirect.
		for hops := 0; response != nil && response.Status/100 == 3 && hops < fetch.MaxRedirects; hops++ {
			target, _ := weburl.Resolve(response.URL, response.Header.Get("Location")) // no address is not captured
			target, _ = weburl.Canonical(target)
			response, err = library.LatestResponse(ctx, target)
		}
		if err == nil && (response == nil || response.Status != http.StatusOK) {
			err = reader.ErrNotCaptured
		}
		if err != nil {
			return nil, err
		}
		a.taken.Store(response.Key, true)
		return response, library.LoadBody(ctx, response)
	}
	return Task{Name: item.response.Key, Size: 1 << 19, page: page{item.job.Source.ID, item.response.Key}, Prepare: func(ctx context.Context) ([]store.Packed, *Change, error) {
		response, err := library.Response(ctx, item.response.ID)
		if err != nil {
			return nil, nil, err
		}
		return item.job.Take(ctx, response.Key, response, load)
	}}
}
