package export

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/search"
)

// writeBatch applies a batch in one transaction, and says how many documents it removed.
func writeBatch(ctx context.Context, db *sql.DB, batch Batch, maxPacket int) (removed int, err error) {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return 0, err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	w := &mysqlWriter{ctx: ctx, tx: tx, prepared: map[string]*sql.Stmt{}, maxPacket: maxPacket}
	for _, id := range batch.Remove {
		removed += w.exec("DELETE FROM acta_documents WHERE id = ?", id)
	}
	for _, published := range batch.Put {
		w.put(&published.Doc)
		if w.err != nil {
			return 0, fmt.Errorf("%s: %w", published.Doc.URL, w.err)
		}
	}
	w.exec("UPDATE acta_state SET seq = ?", batch.Seq)
	if w.err != nil {
		return 0, w.err
	}
	return removed, tx.Commit()
}

// mysqlWriter keeps its first error, and does nothing after it.
type mysqlWriter struct {
	ctx       context.Context
	tx        *sql.Tx
	prepared  map[string]*sql.Stmt
	maxPacket int
	err       error
}

// fitting returns a text of a document, or "" for one that the server would refuse with the whole batch.
func (w *mysqlWriter) fitting(d *document.Document, text string) string {
	const packetHeader = 1024
	if len(text)+packetHeader <= w.maxPacket {
		return text
	}
	slog.Warn("a text is too long for MySQL, and is left NULL there; raise max_allowed_packet and export again",
		"url", d.URL, "bytes", len(text), "max_allowed_packet", w.maxPacket)
	return ""
}

// exec sends empty values as NULL, and returns the number of rows changed.
func (w *mysqlWriter) exec(query string, args ...any) int {
	if w.err == nil && w.prepared[query] == nil {
		w.prepared[query], w.err = w.tx.PrepareContext(w.ctx, query)
	}
	if w.err != nil {
		return 0
	}
	for i, arg := range args {
		moment, isMoment := arg.(time.Time)
		if arg == "" || isMoment && moment.IsZero() {
			args[i] = nil
		}
	}
	result, err := w.prepared[query].ExecContext(w.ctx, args...)
	if err != nil {
		w.err = err
		return 0
	}
	changed, _ := result.RowsAffected() // this driver always knows
	return int(changed)
}

// maxInsertRows keeps a statement well below MySQL's 65,535 parameters.
const maxInsertRows = 64

// insert adds rows of equal length to a table, several to a statement.
func (w *mysqlWriter) insert(table string, rows [][]any) {
	for len(rows) > 0 {
		n := maxInsertRows
		for n > len(rows) { // a few sizes of statement serve all
			n /= 2
		}
		row := "(?" + strings.Repeat(", ?", len(rows[0])-1) + ")"
		w.exec("INSERT INTO "+table+" VALUES "+row+strings.Repeat(", "+row, n-1), slices.Concat(rows[:n]...)...)
		rows = rows[n:]
	}
}

// day gives no value for what is no day, which MySQL would refuse with its whole batch.
func day(text string) string {
	if _, err := time.Parse(time.DateOnly, text); err != nil {
		return ""
	}
	return text
}

func (w *mysqlWriter) put(d *document.Document) {
	var force document.Validity
	if d.Validity != nil {
		force = *d.Validity
	}
	details, _ := json.Marshal(search.WithoutText(*d)) // a Document holds nothing that JSON cannot
	row := []any{
		d.ID, d.URL, d.Source, d.Region, d.Lang, d.Title, d.Author, d.Date, d.Issued,
		d.Issuer, d.Number, string(d.Kind), string(force.Status), d.Sector, d.Organization, d.Summary, w.fitting(d, d.Text),
		d.CRC, d.Version, d.FetchedAt, d.ChangedAt, d.GoneAt, cmp.Or(w.fitting(d, string(details)), "{}"),
		d.Work, day(d.Adopted), string(d.Rank), strings.Join(d.Jurisdiction, "/"), day(force.From), day(force.Until),
	}
	// Replacing a document deletes its rows in the other tables with it.
	w.exec("REPLACE INTO acta_documents VALUES (?"+strings.Repeat(", ?", len(row)-1)+")", row...)
	for i, a := range d.Attachments {
		w.exec("INSERT INTO acta_attachments VALUES (?, ?, ?, ?, ?, ?)", d.ID, i+1, a.URL, a.Name, a.MediaType, w.fitting(d, a.Text))
	}
	var references, provisions [][]any
	for i, r := range d.References {
		references = append(references, []any{d.ID, i + 1, string(r.Relation), r.Number, r.Title, r.ID, r.Provision, day(r.Date)})
	}
	for i, part := range d.Provisions {
		provisions = append(provisions, []any{d.ID, i + 1, part.ID, string(part.Type), part.Label, part.Heading, part.Parent,
			part.Attachment, part.Start + 1, part.End - part.Start})
	}
	w.insert("acta_references", references)
	w.insert("acta_provisions", provisions)
}
