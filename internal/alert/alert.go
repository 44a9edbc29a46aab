// Package alert tells people, by e-mail or in a chat, what is new, changed or ended among
// the documents of a saved search, and which sources are broken or incomplete.
package alert

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/actalib/acta/internal/cause"
	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/store"
)

// The digests.
const (
	Daily  = "daily"
	Weekly = "weekly"
)

// ErrSubscription marks one that cannot be made as given.
var ErrSubscription = errors.New("bad alert")

// Sender delivers a library's alerts.
type Sender struct {
	Config *config.Config
	Store  *store.Store
	Search *search.Engine
	// Post sends JSON to a chat's address, and returns the reply's body.
	Post func(ctx context.Context, address, body string) ([]byte, error)
}

// Subscribe saves a subscription. A search starts from what it finds now, and tells only of what comes later.
func (s *Sender) Subscribe(ctx context.Context, sub store.Subscription) error {
	if err := s.settle(&sub); err != nil {
		return fmt.Errorf("%w: %w", ErrSubscription, err)
	}
	sub.ID, sub.Progress = rand.Text(), store.Progress{}
	if !sub.OfSources {
		var err error
		sub.Progress, err = s.start(ctx, sub)
		if err != nil {
			return err
		}
	}
	sub.Progress.ToldAt = time.Now()
	return s.Store.Write(ctx, func(ctx context.Context, tx *store.Tx) error { return tx.AddSubscription(ctx, sub) })
}

// FollowRename keeps the searches that are limited to a source working under its new name.
func (s *Sender) FollowRename(ctx context.Context, name, newName string) error {
	return s.Store.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		subscriptions, err := tx.Subscriptions(ctx)
		if err != nil {
			return err
		}
		for _, sub := range subscriptions {
			params, err := url.ParseQuery(sub.Query)
			if err != nil {
				return err
			}
			sources := params[string(index.Source)]
			at := slices.Index(sources, name)
			if at < 0 {
				continue
			}
			sources[at] = newName
			sub.Query = params.Encode()
			if err := tx.RedefineSubscription(ctx, sub); err != nil {
				return err
			}
		}
		return nil
	})
}

// maxFieldBytes also bounds a message, since a template may repeat its text.
const maxFieldBytes = 8 << 10

func (s *Sender) settle(sub *store.Subscription) error {
	sub.Name, sub.Webhook = oneLine(sub.Name), strings.TrimSpace(sub.Webhook)
	switch {
	case sub.Name == "":
		return cause.NoName.Errorf("give it a name")
	case len(sub.Name) > maxFieldBytes || len(sub.Template) > maxFieldBytes:
		return cause.TooLong.Errorf("its name or its template is longer than the limit of %d KiB", maxFieldBytes>>10)
	case sub.Digest != "" && sub.Digest != Daily && sub.Digest != Weekly:
		return fmt.Errorf("a digest is %s or %s", Daily, Weekly)
	case (len(sub.Mail) > 0) == (sub.Webhook != ""):
		return cause.NoReceiver.Errorf("give either e-mail addresses or a chat's webhook")
	case sub.Webhook != "":
		sub.Template = cmp.Or(strings.TrimSpace(sub.Template), Templates[0].JSON)
		return checkChat(sub.Webhook, sub.Template)
	}
	sub.Template = ""
	return s.checkMail(sub.Mail)
}

// Deliver sends what is due. A receiver's failure is noted with its subscription, and tried again at the next call.
func (s *Sender) Deliver(ctx context.Context, now time.Time) error {
	subscriptions, err := s.Store.Subscriptions(ctx)
	if err != nil || len(subscriptions) == 0 {
		return err
	}
	unlock, err := s.Store.Lock(ctx, "alerts")
	if err != nil {
		return err
	}
	defer unlock()
	subscriptions, err = s.Store.Subscriptions(ctx) // another process may have delivered meanwhile
	if err != nil {
		return err
	}
	for _, sub := range subscriptions {
		if !isDue(sub.Digest, sub.Progress.ToldAt, now.In(s.Config.Location())) {
			continue
		}
		progress, err := s.tell(ctx, sub, now)
		if err != nil && ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			slog.Warn("an alert failed, and will be tried again", "alert", sub.Name, "error", err)
			progress = sub.Progress
			progress.Failure, progress.FailureCode = err.Error(), cause.Of(err)
		}
		if reflect.DeepEqual(progress, sub.Progress) {
			continue
		}
		err = s.Store.WriteFor(context.WithoutCancel(ctx), "alert subscriptions", func(ctx context.Context, tx *store.Tx) error {
			return tx.SaveSubscriptionProgress(ctx, sub.ID, progress)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// isDue lets a digest go out once in a day or a week of the calendar.
func isDue(digest string, told, now time.Time) bool {
	told = told.In(now.Location())
	switch digest {
	case Daily:
		return told.Format(time.DateOnly) != now.Format(time.DateOnly)
	case Weekly:
		toldYear, toldWeek := told.ISOWeek()
		year, week := now.ISOWeek()
		return toldYear != year || toldWeek != week
	}
	return true
}

// tell sends a subscription's news, if it has any, and returns its progress after that.
func (s *Sender) tell(ctx context.Context, sub store.Subscription, now time.Time) (store.Progress, error) {
	gather := s.searchNews
	if sub.OfSources {
		gather = s.sourceNews
	}
	news, progress, err := gather(ctx, sub)
	progress.Failure, progress.FailureCode = "", ""
	if err != nil || len(news) == 0 {
		return progress, err
	}
	progress.ToldAt = now
	return progress, s.send(ctx, sub, news)
}

// Test sends a message that shows whether a subscription's receiver can be reached.
func (s *Sender) Test(ctx context.Context, sub store.Subscription) error {
	return s.send(ctx, sub, []section{{event: test}})
}

func (s *Sender) send(ctx context.Context, sub store.Subscription, news []section) error {
	m := message{name: sub.Name, lang: sub.Lang, sections: news}
	switch {
	case s.Config.PublicURL == "":
	case sub.OfSources:
		m.link = s.Config.PublicURL + "/sources"
	default:
		m.link = s.Config.PublicURL + "/?" + sub.Query
	}
	if sub.Webhook != "" {
		return s.sendToChat(ctx, sub, m)
	}
	return cause.MailFailed.Mark(s.sendMail(ctx, sub.Mail, m))
}
