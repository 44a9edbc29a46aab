package store

import (
	"context"
	"time"

	"github.com/actalib/acta/internal/cause"
)

// Subscription is a saved search, or the sources' health, with whom to tell of it.
type Subscription struct {
	ID   string `json:"-"`
	Name string `json:"name"`
	// Query holds a search's parameters, as in its address. It is not used when OfSources is set.
	Query     string `json:"query,omitempty"`
	OfSources bool   `json:"of_sources,omitempty"`

	// Either Mail holds addresses, or Webhook is a chat's address, to which Template is posted.
	Mail     []string `json:"mail,omitempty"`
	Webhook  string   `json:"webhook,omitempty"`
	Template string   `json:"template,omitempty"`
	// Digest is "daily", "weekly", or empty for at once.
	Digest string `json:"digest,omitempty"`
	Lang   string `json:"lang"`

	Progress Progress `json:"-"`
}

// Progress is what a subscription has told, and how its last try went.
type Progress struct {
	// Seq is the last change that it has looked at.
	Seq int64 `json:"seq"`
	// Found holds the rows that its search has ever found, and Ended those of them known to have ended, as roaring bitmaps.
	Found []byte `json:"found,omitempty"`
	Ended []byte `json:"ended,omitempty"`
	// Troubles holds what it has told of each source's id, until that has passed.
	Troubles map[string]string `json:"troubles,omitempty"`

	// ToldAt is when it last sent a message, or else when it was made.
	ToldAt      time.Time  `json:"told_at"`
	Failure     string     `json:"failure,omitempty"`
	FailureCode cause.Code `json:"failure_code,omitempty"`
}

// Subscriptions returns them all.
func (q Queries) Subscriptions(ctx context.Context) ([]Subscription, error) {
	columns := func(s *Subscription) []any { return []any{&s.ID, fromJSON(s), fromJSON(&s.Progress)} }
	return all(ctx, q, columns, "SELECT id, definition, progress FROM subscriptions ORDER BY id")
}

// AddSubscription stores a new one.
func (tx *Tx) AddSubscription(ctx context.Context, s Subscription) error {
	return tx.exec(ctx, "INSERT INTO subscriptions VALUES ($1, $2, $3)", s.ID, toJSON(s), toJSON(s.Progress))
}

// RedefineSubscription replaces what a subscription asks for, and keeps its progress.
func (tx *Tx) RedefineSubscription(ctx context.Context, s Subscription) error {
	return tx.exec(ctx, "UPDATE subscriptions SET definition = $2 WHERE id = $1", s.ID, toJSON(s))
}

// SaveSubscriptionProgress replaces that of a subscription, unless it has been deleted meanwhile.
func (tx *Tx) SaveSubscriptionProgress(ctx context.Context, id string, progress Progress) error {
	return tx.exec(ctx, "UPDATE subscriptions SET progress = $2 WHERE id = $1", id, toJSON(progress))
}

// DeleteSubscription ends one.
func (tx *Tx) DeleteSubscription(ctx context.Context, id string) error {
	return tx.exec(ctx, "DELETE FROM subscriptions WHERE id = $1", id)
}
