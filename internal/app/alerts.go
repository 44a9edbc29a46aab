package app

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/actalib/acta/internal/alert"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
)

// alertPeriod is how often a server looks for alerts that no harvest has sent, such as digests.
const alertPeriod = 10 * time.Minute

// Subscription is a saved search, or the sources' health, with whom to tell of it.
type Subscription = store.Subscription

// ChatTemplate is the body that some chats expect.
type ChatTemplate = alert.Template

// ChatTemplates are those of the usual chats.
var ChatTemplates = alert.Templates

func (l *Library) alerts() *alert.Sender {
	post := func(ctx context.Context, address, body string) ([]byte, error) {
		client, err := l.Client(ctx, source.Source{FromWeb: true}) // the address was typed on the web
		if err != nil {
			return nil, err
		}
		return client.PostJSON(ctx, address, body)
	}
	return &alert.Sender{Config: l.Config, Store: l.Store, Search: l.searcher, Post: post}
}

// Subscribe saves an alert.
func (l *Library) Subscribe(ctx context.Context, sub Subscription) error {
	if err := requireAdministrator(ctx); err != nil {
		return err
	}
	return l.alerts().Subscribe(ctx, sub)
}

// Subscriptions returns the alerts by name. A webhook's address is a secret, so only its host is left.
func (l *Library) Subscriptions(ctx context.Context) ([]Subscription, error) {
	if err := requireAdministrator(ctx); err != nil {
		return nil, err
	}
	all, err := l.Store.Subscriptions(ctx)
	for i := range all {
		all[i].Webhook = weburl.Host(all[i].Webhook)
	}
	slices.SortStableFunc(all, func(a, b Subscription) int { return cmp.Compare(a.Name, b.Name) })
	return all, err
}

// Unsubscribe ends an alert.
func (l *Library) Unsubscribe(ctx context.Context, id string) error {
	return l.writeAsAdministrator(ctx, func(ctx context.Context, tx *store.Tx) error { return tx.DeleteSubscription(ctx, id) })
}

// TestSubscription sends an alert's receiver a test. Its failure is told in full, as the administrator must mend it.
func (l *Library) TestSubscription(ctx context.Context, id string) error {
	if err := requireAdministrator(ctx); err != nil {
		return err
	}
	all, err := l.Store.Subscriptions(ctx)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(all, func(sub Subscription) bool { return sub.ID == id })
	if at < 0 {
		return ErrNotFound
	}
	if err := l.alerts().Test(ctx, all[at]); err != nil {
		return mistake{fmt.Errorf("%s: %w", all[at].Name, err)}
	}
	return nil
}

// deliverAlerts sends those that are due. What fails is sent the next time, so it fails nothing else.
func (l *Library) deliverAlerts(ctx context.Context) {
	if err := l.alerts().Deliver(ctx, time.Now()); err != nil && ctx.Err() == nil {
		slog.Warn("alerts could not be sent, and will be tried again", "error", err)
	}
}

// followWithAlerts delivers alerts until the context ends.
func (l *Library) followWithAlerts(ctx context.Context) {
	for ctx.Err() == nil {
		l.deliverAlerts(ctx)
		select {
		case <-ctx.Done():
		case <-time.After(alertPeriod):
		}
	}
}
