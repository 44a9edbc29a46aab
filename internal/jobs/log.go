package jobs

import (
	"context"
	"io"
	"log/slog"
	"time"

	"golang.org/x/time/rate"
)

// quietHandler lets a few warnings through at once, and then one each half minute.
// While the database is away, each of River's services complains of it many times a second.
type quietHandler struct {
	slog.Handler
	limit *rate.Limiter
}

func newQuietLogger(out io.Writer) *slog.Logger {
	const burst = 5
	warnings := slog.NewTextHandler(out, &slog.HandlerOptions{Level: slog.LevelWarn})
	return slog.New(quietHandler{warnings, rate.NewLimiter(rate.Every(30*time.Second), burst)})
}

func (h quietHandler) Handle(ctx context.Context, record slog.Record) error {
	if !h.limit.Allow() {
		return nil
	}
	return h.Handler.Handle(ctx, record)
}

func (h quietHandler) WithAttrs(attributes []slog.Attr) slog.Handler {
	return quietHandler{h.Handler.WithAttrs(attributes), h.limit}
}
