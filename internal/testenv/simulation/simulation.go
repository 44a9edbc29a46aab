// Package simulation harvests a changing portal while outages, walls, stand-in pages and kills
// strike at random, and compares the library with the portal's truth after every run.
package simulation

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http/httptest"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/harvest"
)

const (
	struckRuns = 5
	// MaxHealingRuns is how many healthy runs may pass before the library equals the truth.
	// An edit that no row shows is found only when its article has its turn to be checked.
	MaxHealingRuns = 6
)

// The ways in which a simulation fails.
var (
	ErrFalseDocument = errors.New("the library holds what the portal never published")
	ErrLost          = errors.New("the library has lost a document")
	ErrSilent        = errors.New("a run has missed a document and not said so")
	ErrNotHealed     = errors.New("healthy runs have not made the library equal to the portal")
)

// Result is what one seed came to.
type Result struct {
	Articles, Strikes, Kills int
	// WasDisguised is set if a wall could not be told from a document. The library may hold that one until it heals.
	WasDisguised bool
	// HealingRuns is how many healthy runs it took at the end.
	HealingRuns int
	// Story tells each run and its report.
	Story []string
}

type simulation struct {
	portal *portal
	user   *user
	base   string
	// held is the library's documents by their paths.
	held map[string]document.Document
	Result
}

// Run plays one seed in an empty folder. Runs that are to be killed are those of the binary.
func Run(ctx context.Context, seed uint64, binary, folder string) (Result, error) {
	random := rand.New(rand.NewPCG(seed, 0))
	p := &portal{random: random, language: pick(random, languages), rowsPerPage: 5 + random.IntN(8), statesTotal: random.IntN(2) == 0}
	for range 10 + random.IntN(20) {
		p.publish()
	}
	server := httptest.NewServer(p)
	defer server.Close()
	start := pick(random, []string{listPath, listPath, "/"})
	u, err := newUser(binary, folder, server.URL+start)
	if err != nil {
		return Result{}, err
	}
	s := &simulation{portal: p, user: u, base: server.URL}
	s.Story = []string{fmt.Sprintf("%s, from %s", p.language.site, start)}
	err = s.play(ctx)
	s.Articles = len(p.articles)
	return s.Result, err
}

func (s *simulation) play(ctx context.Context) error {
	p := s.portal
	for range struckRuns {
		if err := s.run(ctx, newStrike(p.random, p.language)); err != nil {
			return err
		}
		p.mu.Lock() // a killed run's last requests may still arrive
		p.change()
		p.mu.Unlock()
	}
	for s.HealingRuns < MaxHealingRuns {
		s.HealingRuns++
		if err := s.run(ctx, strike{}); err != nil || s.difference() == "" {
			return err
		}
	}
	return fmt.Errorf("%w: %s", ErrNotHealed, s.difference())
}

// run harvests once, and checks what must hold at every moment.
func (s *simulation) run(ctx context.Context, strike strike) error {
	var report harvest.Report
	var err error
	if strike.fault != "" {
		s.Strikes++
	}
	if strike.killAt > 0 {
		s.Kills++
		err = s.user.harvestUntilKilled(ctx, func(kill func()) {
			strike.kill = kill
			s.portal.suffer(strike)
		})
	} else {
		s.portal.suffer(strike)
		report, err = s.user.harvest(ctx)
	}
	if err != nil {
		return err
	}
	s.Story = append(s.Story, fmt.Sprintf("%s: %s new=%d changed=%d gone=%d failed=%d %s",
		strike, report.Health, report.New, report.Changed, report.Gone, report.FailedTotal, report.Cause))
	documents, err := s.user.documents(ctx)
	if err != nil {
		return err
	}
	before := s.held
	isKnown := func(a *article) bool { return before[a.path].URL != "" }
	s.WasDisguised = s.portal.noteDisguises(isKnown) || s.WasDisguised
	s.held = map[string]document.Document{}
	for _, d := range documents {
		s.held[strings.TrimPrefix(d.URL, s.base)] = d
	}
	return errors.Join(s.checkPublished(), s.checkKept(before, strike), s.checkReport(report, strike))
}

// checkPublished finds stand-ins, in a document or in one of its versions.
func (s *simulation) checkPublished() error {
	for path, d := range s.held {
		a := s.portal.articleAt(path)
		isTrue := a != nil && slices.Contains(a.texts, d.Text) && d.Version <= len(a.texts)
		isExcused := a != nil && a.disguise != ""
		if !isTrue && !isExcused || d.Title != a.title {
			return fmt.Errorf("%w: %s, version %d: %q %.60q", ErrFalseDocument, path, d.Version, d.Title, d.Text)
		}
	}
	return nil
}

func (s *simulation) checkKept(before map[string]document.Document, strike strike) error {
	for path, old := range before {
		d, isHeld := s.held[path]
		isWronglyGone := old.GoneAt.IsZero() && !d.GoneAt.IsZero() && strike.isOutage() && !s.portal.articleAt(path).isWithdrawn
		if !isHeld || isWronglyGone {
			return fmt.Errorf("%w: %s", ErrLost, path)
		}
	}
	return nil
}

// checkReport holds a run to its word: one that is complete has got or named every article, and a healthy one has got them all.
func (s *simulation) checkReport(report harvest.Report, strike strike) error {
	if strike.killAt > 0 {
		return nil
	}
	for _, a := range s.portal.live() {
		if _, isHeld := s.held[a.path]; isHeld {
			continue
		}
		if strike.fault == "" {
			return fmt.Errorf("%w: %s is missing after a healthy run", ErrNotHealed, a.path)
		}
		isNamed := slices.ContainsFunc(report.Failed, func(t harvest.Trouble) bool { return t.URL == s.base+a.path })
		if report.Complete && !isNamed {
			return fmt.Errorf("%w: %s", ErrSilent, a.path)
		}
	}
	return nil
}

// difference returns one way in which the library is not the portal, or "".
func (s *simulation) difference() string {
	for _, a := range s.portal.articles {
		d, isHeld := s.held[a.path]
		isCurrent := isHeld && d.GoneAt.IsZero()
		switch {
		case a.isWithdrawn && isCurrent:
			return a.path + " was withdrawn"
		case a.isWithdrawn:
		case !isCurrent:
			return a.path + " is not there, or is marked as gone"
		case d.Text != a.text() || d.Date != a.date:
			return a.path + " has another text or date"
		}
	}
	return ""
}
