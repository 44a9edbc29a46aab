package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"

	"github.com/actalib/acta/internal/app"
)

// problem is a failure in the visitor's language, with the technical text, if any, to fold beneath it.
type problem struct {
	Words, Detail string
	status        int
}

// problemOf words an error by its cause, or else by its status.
func (v *visit) problemOf(err error) *problem {
	status, detail := explain(v.context(), err)
	words := cmp.Or(v.Say(app.CauseOf(err)), v.T(statusKey(status)))
	return &problem{words, detail, status}
}

// statusKey names the words for a failure of which only the status is known.
func statusKey(status int) string { return fmt.Sprint("error_", status) }

// refuse has the page that is rendered next show a visitor's mistake beside its form. It returns any other error.
func (v *visit) refuse(err error) error {
	if !app.IsMistake(err) {
		return err
	}
	v.Problem = v.problemOf(err)
	return nil
}

// Say puts a cause in the visitor's language.
func (v *visit) Say(cause app.Cause) string { return app.Say(v.Lang, cause) }

// Explained words a stored failure. One that an earlier version stored has no causes, and shows its text alone.
func (v *visit) Explained(detail string, causes []app.Cause) *problem {
	if len(causes) == 0 {
		return &problem{Words: detail}
	}
	return &problem{Words: app.Say(v.Lang, causes...), Detail: detail}
}

// troubleGroup holds the troubles that have one cause, so that it is told once.
type troubleGroup struct {
	Cause    app.Cause
	Troubles []app.Trouble
}

func byCause(troubles []app.Trouble) []troubleGroup {
	var groups []troubleGroup
	for _, trouble := range troubles {
		at := slices.IndexFunc(groups, func(g troubleGroup) bool { return g.Cause == trouble.Code })
		if at < 0 {
			at, groups = len(groups), append(groups, troubleGroup{Cause: trouble.Code})
		}
		groups[at].Troubles = append(groups[at].Troubles, trouble)
	}
	return groups
}

var errRequest = errors.New("bad request")

// explain gives an error its status. The details of a failure stay in the log.
func explain(ctx context.Context, err error) (status int, message string) {
	var tooLarge *http.MaxBytesError
	switch {
	case errors.As(err, &tooLarge):
		return http.StatusRequestEntityTooLarge, fmt.Sprintf("the request is over the limit of %d MiB", tooLarge.Limit>>20)
	case app.IsMistake(err), errors.Is(err, errRequest):
		return http.StatusBadRequest, err.Error()
	case errors.Is(err, app.ErrForbidden):
		return http.StatusForbidden, err.Error()
	case errors.As(err, new(*app.AmbiguousError)):
		return http.StatusConflict, err.Error()
	case errors.As(err, new(app.MissingError)):
		return http.StatusNotFound, err.Error()
	case errors.Is(err, app.ErrNotFound):
		return http.StatusNotFound, "not found"
	case errors.Is(err, app.ErrIndexUnavailable):
		slog.Warn("request failed", "error", err)
		return http.StatusServiceUnavailable, app.ErrIndexUnavailable.Error()
	case ctx.Err() != nil:
		return http.StatusServiceUnavailable, "the request took more than a minute; narrow it, or try again when the server is less busy"
	}
	slog.Error("request failed", "error", err)
	return http.StatusInternalServerError, "the server failed; its log says why"
}
