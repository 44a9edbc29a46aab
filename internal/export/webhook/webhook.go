// Package webhook tells other systems of new and changed documents, and of
// sources that are broken or incomplete. What a receiver has not accepted is sent again after the
// next harvest.
package webhook

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/harvest"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
)

const (
	documentsPerPost = 100
	timeout          = 20 * time.Second
)

// Message is the body of a post.
type Message struct {
	// Event is "documents", "source_broken" or "source_incomplete".
	Event string `json:"event"`
	// Documents are new at version 1, and changed after it.
	Documents []search.Hit `json:"documents,omitempty"`
	Source    string       `json:"source,omitempty"`
	Cause     string       `json:"cause,omitempty"`
	// Complete, Expected and Incomplete are the verdict on the source's last run.
	Complete   *bool             `json:"complete,omitempty"`
	Expected   int               `json:"expected,omitempty"`
	Incomplete []harvest.Trouble `json:"incomplete,omitempty"`
}

// Sender posts to a library's webhooks.
type Sender struct {
	Hooks  []config.Webhook
	Store  *store.Store
	Search *search.Engine
}

// progress is what one hook has been told.
type progress struct {
	Seq int64
}

// followerName keeps the hook's URL, which often holds a secret, out of the library.
func followerName(hook config.Webhook) string {
	return "webhook " + ident.PublicID(fmt.Sprint(hook))
}

// Enrol makes a new hook start from the library as it is now, not from its first document.
func (s *Sender) Enrol(ctx context.Context) error {
	for _, hook := range s.Hooks {
		err := s.Store.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
			return tx.Enrol(ctx, followerName(hook))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Deliver posts what each hook has not been told. A receiver's failure is logged, and fails no harvest.
func (s *Sender) Deliver(ctx context.Context) {
	for _, hook := range s.Hooks {
		if err := s.deliver(ctx, hook); err != nil {
			slog.Warn("webhook failed; it will be tried after the next harvest", "host", weburl.Host(hook.URL), "error", err)
		}
	}
}

func (s *Sender) deliver(ctx context.Context, hook config.Webhook) error {
	follower := followerName(hook)
	unlock, err := s.Store.Lock(ctx, follower)
	if err != nil {
		return err
	}
	defer unlock()
	cursor, err := s.Store.Cursor(ctx, follower)
	if err != nil {
		return err
	}
	for _, alert := range alerts {
		if err := s.tellSources(ctx, hook, alert); err != nil {
			return err
		}
	}
	told := progress{Seq: cursor.Seq}
	err = s.tellDocuments(ctx, hook, &told)
	saveErr := s.Store.WriteFor(context.WithoutCancel(ctx), follower, func(ctx context.Context, tx *store.Tx) error {
		return tx.SaveCursor(ctx, follower, store.Cursor{Seq: told.Seq})
	})
	return errors.Join(err, saveErr)
}

func (s *Sender) tellDocuments(ctx context.Context, hook config.Webhook, told *progress) error {
	query := search.Query{Text: hook.Query}.With(index.Region, hook.Region...).With(index.Source, hook.Source...)
	for {
		news, err := s.Store.News(ctx, told.Seq, 100*documentsPerPost)
		if err != nil || len(news) == 0 {
			return err
		}
		wanted, err := s.Search.Rows(ctx, query)
		if err != nil {
			return err
		}
		for heads := range slices.Chunk(news, documentsPerPost) {
			if err := s.postDocuments(ctx, hook, heads, wanted); err != nil {
				return err
			}
			told.Seq = heads[len(heads)-1].Seq
		}
	}
}

func (s *Sender) postDocuments(ctx context.Context, hook config.Webhook, heads []store.Head, wanted *roaring.Bitmap) error {
	var ids []int64
	for _, head := range heads {
		if wanted.Contains(uint32(head.ID)) {
			ids = append(ids, head.ID)
		}
	}
	found, err := s.Store.PublishedByID(ctx, ids...)
	if err != nil || len(found) == 0 {
		return err
	}
	message, highlighter := Message{Event: "documents"}, s.Search.Highlighter(hook.Query)
	for _, p := range found {
		message.Documents = append(message.Documents, highlighter.Hit(&p))
	}
	return post(ctx, hook, message)
}

func post(ctx context.Context, hook config.Webhook, message Message) error {
	body, err := json.Marshal(message)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, hook.URL, bytes.NewReader(body))
	if err != nil {
		return errors.New("its url is not a web address")
	}
	request.Header.Set("Content-Type", "application/json")
	// A redirect would turn the post into a GET that seems to succeed.
	client := http.Client{Timeout: timeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		return withURL.Err
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("the receiver answered %s", response.Status)
	}
	return nil
}
