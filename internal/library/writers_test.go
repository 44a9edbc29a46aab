package library

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/refine"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/testenv"
)

var sources = []string{"a", "b", "c", "d"}

// page is a source's copy of an act, which is based on a second act and repeals a third.
type page struct {
	source, host          string
	act, basedOn, repeals int
}

func titleOf(act int) string { return fmt.Sprintf("青岚市%c%c管理条例", '东'+act, '桥'+act) }

func (p page) url() string { return fmt.Sprintf("https://%s.example/%d", p.host, p.act) }

func (p page) document() document.Document {
	year := 1980 + p.act
	text := fmt.Sprintf("第一条 根据《%s》，制定本条例。\n第二条 %s\n第三条 本条例自%d年3月1日起施行。《%s》同时废止。",
		titleOf(p.basedOn), strings.Repeat("有关部门应当按照各自职责做好管理工作。", 4), year, titleOf(p.repeals))
	return document.Document{Title: titleOf(p.act), Number: fmt.Sprintf("青政发〔2020〕%d号", p.act), Date: fmt.Sprint(year, "-01-05"), Text: text}
}

type testLibrary struct {
	*Library
	pipelines map[string]*refine.Pipeline
}

// open opens a library as one process does.
func open(t *testing.T, location string) testLibrary {
	t.Helper()
	s, err := store.Open(t.Context(), location, true)
	check(t, err)
	t.Cleanup(func() { _ = s.Close() })
	extractor, err := extraction.New(extract.Options{})
	check(t, err)
	l := testLibrary{New(s, time.UTC), map[string]*refine.Pipeline{}}
	for _, name := range sources {
		src := source.Source{Name: name, Region: "青岚", Skip: []string{source.StepAnalyse}}
		check(t, s.SaveSources(t.Context(), &src))
		l.pipelines[name], err = (&refine.Refinery{Extractor: extractor}).Pipeline(src, nil)
		check(t, err)
	}
	return l
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// write stores pages in one transaction, and calls beforeCommit at its end.
func (l testLibrary) write(ctx context.Context, pages []page, beforeCommit func()) error {
	var claim store.Claim
	changes := make([]Change, len(pages))
	for i, p := range pages {
		old, err := l.store.Record(ctx, p.source, p.url())
		if err != nil {
			return err
		}
		in := refine.Input{URL: p.url(), Doc: p.document(), Imported: true}
		in.Stamp = refine.FirstStamp(&in.Doc, time.Unix(1e9, 0).UTC())
		refined, err := l.pipelines[p.source].Run(in)
		if err != nil {
			return err
		}
		changes[i] = Change{Record: refined, Old: old, Outcome: refine.New}
		changes[i].AddTo(&claim)
	}
	return l.store.WriteClaimed(ctx, claim, func(ctx context.Context, tx *store.Tx) error {
		for _, change := range changes {
			if _, err := l.Apply(ctx, tx, change); err != nil {
				return err
			}
		}
		beforeCommit()
		return nil
	})
}

// follower keeps a copy of the documents, as JSON by public id, from the feed of changes.
type follower struct {
	seq       int64
	documents map[string]string
}

func (f *follower) catchUp(ctx context.Context, s *store.Store) error {
	if f.documents == nil {
		f.documents = map[string]string{}
	}
	heads, err := s.Changes(ctx, f.seq, 1000)
	for _, head := range heads {
		if head.Seq == f.seq {
			return fmt.Errorf("two changes have the number %d", f.seq)
		}
		f.seq = head.Seq
		p, err := s.Published(ctx, head.PublicID)
		if err != nil {
			return err
		}
		delete(f.documents, head.PublicID)
		if p != nil {
			encoded, _ := json.Marshal(p)
			f.documents[head.PublicID] = string(encoded)
		}
	}
	return err
}

// content returns the settled documents, and each source's counts.
func (l testLibrary) content(t *testing.T) (documents map[string]string, counts string) {
	t.Helper()
	check(t, l.Settle(t.Context()))
	var fresh follower
	check(t, fresh.catchUp(t.Context(), l.store))
	for _, name := range sources {
		held, err := l.store.Holdings(t.Context(), name)
		check(t, err)
		counts += fmt.Sprintln(held)
	}
	return fresh.documents, counts
}

func expectSame(t *testing.T, what string, got, want map[string]string) {
	t.Helper()
	for _, id := range slices.Concat(slices.Collect(maps.Keys(got)), slices.Collect(maps.Keys(want))) {
		if got[id] != want[id] {
			t.Fatalf("%s has\n%s\nin the place of\n%s", what, got[id], want[id])
		}
	}
}

// randomBatches returns what a source writes: its own copies, pages that other sources have too, and new texts of both.
func randomBatches(random *rand.Rand, name string) [][]page {
	const acts, batches, batchSize = 40, 15, 3
	all := make([][]page, batches)
	for i := range all {
		for _, n := range random.Perm(acts)[:batchSize] {
			act := n + 3
			host := []string{name, name, "common"}[random.IntN(3)]
			all[i] = append(all[i], page{name, host, act, act - 1, act - 2 - random.IntN(2)})
		}
	}
	return all
}

func TestSourcesWrittenAtOnceGiveTheLibraryOfOneWriter(t *testing.T) {
	var server testenv.Postgres
	defer server.Close()
	for seed := range uint64(2) {
		random := rand.New(rand.NewPCG(seed, 0))
		location, serial := server.Database(t), open(t, t.TempDir())
		processes := []testLibrary{open(t, location), open(t, location)}
		work := map[string][][]page{}
		for _, name := range sources {
			work[name] = randomBatches(random, name)
			for _, batch := range work[name] {
				check(t, serial.write(t.Context(), batch, func() {}))
			}
		}

		var writers errgroup.Group
		for i, name := range sources {
			l := processes[i%len(processes)]
			writers.Go(func() error {
				for n, batch := range work[name] {
					if err := l.write(t.Context(), batch, func() {}); err != nil {
						return err
					}
					if n%5 != i {
						continue
					}
					if err := l.Settle(t.Context()); err != nil {
						return err
					}
				}
				return nil
			})
		}
		var meanwhile follower
		done := make(chan error)
		go func() { done <- writers.Wait() }()
		for writing := true; writing; {
			select {
			case err := <-done:
				check(t, err)
				writing = false
			case <-time.After(time.Millisecond):
				check(t, meanwhile.catchUp(t.Context(), processes[0].store))
			}
		}

		want, wantCounts := serial.content(t)
		got, gotCounts := processes[0].content(t)
		for _, sign := range []string{`"also_at"`, `"repealed"`} {
			if !strings.Contains(fmt.Sprint(want), sign) {
				t.Fatalf("seed %d gives no document with %s, and so tests nothing", seed, sign)
			}
		}
		expectSame(t, "the library", got, want)
		check(t, meanwhile.catchUp(t.Context(), processes[0].store))
		expectSame(t, "the follower", meanwhile.documents, want)
		if gotCounts != wantCounts {
			t.Errorf("the counts are\n%s, want\n%s", gotCounts, wantCounts)
		}
	}
}

// The second transaction begins and commits within the first, so neither sees the other's document when it links its own.
func TestASourceWritesWhileAnotherIsInATransaction(t *testing.T) {
	var server testenv.Postgres
	defer server.Close()
	repealed, repealing := page{"a", "a", 5, 1, 2}, page{"b", "b", 9, 1, 5}
	for _, order := range [][2]page{{repealed, repealing}, {repealing, repealed}} {
		ctx, l := t.Context(), open(t, server.Database(t))
		var meanwhile follower
		check(t, l.write(ctx, order[:1], func() {
			check(t, l.write(ctx, order[1:], func() {}))
			check(t, meanwhile.catchUp(ctx, l.store))
		}))
		check(t, meanwhile.catchUp(ctx, l.store))
		if len(meanwhile.documents) != 2 {
			t.Errorf("a follower has seen %d of the 2 documents", len(meanwhile.documents))
		}
		check(t, l.Settle(ctx))
		p, err := l.store.Published(ctx, ident.PublicID(repealed.url()))
		check(t, err)
		if v := p.Doc.Validity; v == nil || v.Status != document.Repealed {
			t.Errorf("when %s begins first, the repealed act has the validity %+v", order[0].source, v)
		}
	}
}

func TestAPageThatWasNotClaimedIsRefused(t *testing.T) {
	var server testenv.Postgres
	defer server.Close()
	l, p := open(t, server.Database(t)), page{"a", "a", 5, 1, 2}
	refined, err := l.pipelines["a"].Run(refine.Input{URL: p.url(), Doc: p.document()})
	check(t, err)
	err = l.store.WriteFor(t.Context(), "a", func(ctx context.Context, tx *store.Tx) error {
		_, err := l.Apply(ctx, tx, Change{Record: refined})
		return err
	})
	if err == nil || !strings.Contains(err.Error(), "not claimed") {
		t.Errorf("the error is %v", err)
	}
}
