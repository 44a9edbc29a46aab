package webhook

import (
	"context"
	"slices"

	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/harvest"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
)

// alert is a state of a source that a hook is told of once, until it has passed.
type alert struct {
	event string
	// suffix follows the hook's name in that under which the library remembers what it was told.
	suffix string
	holds  func(report *harvest.Report) bool
}

var alerts = []alert{
	{event: "source_broken", holds: func(r *harvest.Report) bool { return r.Health == harvest.Broken }},
	// A run that the user has limited or stopped is no news to them.
	{event: "source_incomplete", suffix: " incomplete", holds: (*harvest.Report).HasGaps},
}

// maxSigns is how many of a run's signs a post names.
const maxSigns = 20

func (s *Sender) tellSources(ctx context.Context, hook config.Webhook, alert alert) error {
	follower := followerName(hook) + alert.suffix
	told, err := s.Store.Alerts(ctx, follower)
	if err != nil {
		return err
	}
	sources, err := s.Store.Sources(ctx)
	if err != nil {
		return err
	}
	for _, src := range sources {
		run, err := s.Store.LastRun(ctx, src.ID)
		if err != nil {
			return err
		}
		isWanted := len(hook.Source) == 0 || slices.Contains(hook.Source, src.Name)
		if run.FinishedAt.IsZero() || !isWanted {
			continue
		}
		report, err := harvest.ReportOf(&run)
		if err != nil {
			return err
		}
		wasTold := slices.Contains(told, src.ID)
		switch {
		case alert.holds(&report) == wasTold:
			continue
		case wasTold:
			told = slices.DeleteFunc(told, func(id string) bool { return id == src.ID })
		default:
			if err := post(ctx, hook, messageOf(alert.event, src.Name, &report)); err != nil {
				return err
			}
			told = append(told, src.ID)
		}
		err = s.Store.WriteFor(context.WithoutCancel(ctx), follower, func(ctx context.Context, tx *store.Tx) error { return tx.SaveAlerts(ctx, follower, told) })
		if err != nil {
			return err
		}
	}
	return nil
}

func messageOf(event, source string, report *harvest.Report) Message {
	message := Message{Event: event, Source: source, Cause: weburl.HideKeys(report.Cause), Complete: &report.Complete, Expected: report.Expected}
	for _, sign := range report.Incomplete[:min(len(report.Incomplete), maxSigns)] {
		message.Incomplete = append(message.Incomplete, harvest.Trouble{URL: weburl.HideKeys(sign.URL), Reason: weburl.HideKeys(sign.Reason), Code: sign.Code})
	}
	return message
}
