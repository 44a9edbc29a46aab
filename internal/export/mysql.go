package export

import (
	"cmp"
	"context"
	"database/sql"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/go-sql-driver/mysql"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/store"
)

//go:embed mysql.sql
var mysqlSchema string

const mysqlBatch = 200

// IsMySQL reports whether a target is a MySQL or MariaDB database.
func IsMySQL(target string) bool {
	return strings.HasPrefix(target, "mysql://") || strings.HasPrefix(target, "mariadb://")
}

// ErrMySQLTarget refuses a URL that names no database.
var ErrMySQLTarget = errors.New("the target must look like mysql://user@host:3306/database, with a password in MYSQL_PWD")

func mysqlSettings(target string) (*mysql.Config, error) {
	u, err := url.Parse(target)
	if err != nil || len(u.Path) < 2 { // the parser's error would show the password
		return nil, ErrMySQLTarget
	}
	// The driver's own parameters, such as tls=true, may follow the database's name.
	if !u.Query().Has("tls") {
		u.RawQuery += "&tls=preferred"
	}
	settings, err := mysql.ParseDSN("/?" + u.RawQuery)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrMySQLTarget, err)
	}
	password, _ := u.User.Password()
	settings.User, settings.Passwd = u.User.Username(), cmp.Or(password, os.Getenv("MYSQL_PWD"))
	settings.Net, settings.Addr, settings.DBName = "tcp", net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), "3306")), u.Path[1:]
	settings.Collation, settings.Timeout = "utf8mb4_general_ci", 20*time.Second
	return settings, nil
}

// MySQLAdvice says what to do about a fault that MySQL reports in its own words, or is empty.
func MySQLAdvice(err error) string {
	is := func(number uint16) bool { return errors.Is(err, &mysql.MySQLError{Number: number}) }
	switch {
	case is(1044), is(1045), is(1142), is(1698):
		return "Check the user in the URL and its grants, and put the password in MYSQL_PWD."
	case is(1049):
		return "Check the database's name, or create it with CREATE DATABASE."
	}
	return ""
}

// SyncMySQL brings the acta_ tables of a database in step with the documents that
// a query finds. The tables hold how far they have come, so it sends only what
// has changed, and goes on after a break.
func (l Library) SyncMySQL(ctx context.Context, target string, query search.Query) (synced Synced, err error) {
	settings, err := mysqlSettings(target)
	if err != nil {
		return synced, err
	}
	connector, err := mysql.NewConnector(settings)
	if err != nil {
		return synced, err
	}
	// The library keeps a cursor too: once restored from a backup, it remembers less than the database holds.
	follower := "mysql " + settings.Addr + "/" + settings.DBName
	db := sql.OpenDB(connector)
	defer db.Close()
	unlock, err := l.Store.Lock(ctx, "mysql")
	if err != nil {
		return synced, err
	}
	defer unlock()
	seq, err := l.prepareMySQL(ctx, db, follower, fmt.Sprint(query.Text, query.Filters))
	if err != nil {
		return synced, err
	}
	err = l.Follow(ctx, query, seq, mysqlBatch, func(batch Batch) error {
		err := l.Store.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
			return tx.SaveCursor(ctx, follower, store.Cursor{Seq: batch.Seq})
		})
		if err != nil {
			return err
		}
		tx, err := db.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer func() { _ = tx.Rollback() }() // does nothing after a commit
		w := &mysqlWriter{ctx: ctx, tx: tx, prepared: map[string]*sql.Stmt{}}
		for _, id := range batch.Remove {
			synced.Removed += w.exec("DELETE FROM acta_documents WHERE id = ?", id)
		}
		for i := range batch.Put {
			if w.put(&batch.Put[i].Doc); w.err != nil {
				return fmt.Errorf("%s: %w", batch.Put[i].Doc.URL, w.err)
			}
		}
		synced.Written += len(batch.Put)
		if w.exec("UPDATE acta_state SET seq = ?", batch.Seq); w.err != nil {
			return w.err
		}
		return tx.Commit()
	})
	return synced, err
}

// prepareMySQL makes the tables, and returns the change that they have reached.
func (l Library) prepareMySQL(ctx context.Context, db *sql.DB, follower, filters string) (int64, error) {
	for statement := range strings.SplitSeq(mysqlSchema, ";") {
		if _, err := db.ExecContext(ctx, statement); err != nil {
			return 0, err
		}
	}
	if err := addLawColumns(ctx, db); err != nil {
		return 0, err
	}
	identity, err := l.Store.Identity(ctx)
	if err != nil {
		return 0, err
	}
	cursor, err := l.Store.Cursor(ctx, follower)
	last := cursor.Seq
	if err == nil && last == 0 {
		last, err = l.Store.Seq(ctx)
	}
	if err != nil {
		return 0, err
	}
	var (
		owner, oldFilters string
		seq               int64
		hasRows           bool
	)
	err = db.QueryRowContext(ctx, "SELECT library, filters, seq, EXISTS (SELECT 1 FROM acta_documents) FROM acta_state").Scan(&owner, &oldFilters, &seq, &hasRows)
	switch {
	case err != nil && !errors.Is(err, sql.ErrNoRows):
		return 0, err
	case hasRows && owner != identity:
		return 0, errors.New("the acta_ tables of this database follow another library; name another database, or drop them")
	case hasRows && seq > last: // the library was restored from a backup, and no longer knows some of the rows
		if _, err := db.ExecContext(ctx, "DELETE FROM acta_documents"); err != nil {
			return 0, err
		}
	case hasRows && oldFilters == filters:
		return seq, nil
	}
	_, err = db.ExecContext(ctx, "REPLACE INTO acta_state VALUES (1, ?, ?, 0)", identity, filters)
	return 0, err
}

// lawColumns are added to the tables after they are made, so that those of an earlier release gain them too.
var lawColumns = []struct{ table, first, all string }{
	{"acta_documents", "work", "work CHAR(16), adopted DATE, `rank` TEXT, jurisdiction TEXT, valid_from DATE, valid_until DATE, KEY (work)"},
	{"acta_references", "provision", "provision TEXT, date DATE"},
}

func addLawColumns(ctx context.Context, db *sql.DB) error {
	for _, columns := range lawColumns {
		var found int
		err := db.QueryRowContext(ctx, `SELECT count(*) FROM information_schema.columns
			WHERE table_schema = DATABASE() AND table_name = ? AND column_name = ?`, columns.table, columns.first).Scan(&found)
		if err == nil && found == 0 {
			_, err = db.ExecContext(ctx, "ALTER TABLE "+columns.table+" ADD ("+columns.all+")")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// mysqlWriter keeps its first error, and does nothing after it.
type mysqlWriter struct {
	ctx      context.Context
	tx       *sql.Tx
	prepared map[string]*sql.Stmt
	err      error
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
		if moment, ok := arg.(time.Time); arg == "" || ok && moment.IsZero() {
			args[i] = nil
		}
	}
	result, err := w.prepared[query].ExecContext(w.ctx, args...)
	if w.err = err; err != nil {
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
		d.Issuer, d.Number, string(d.Kind), string(force.Status), d.Sector, d.Organization, d.Summary, d.Text,
		d.CRC, d.Version, d.FetchedAt, d.ChangedAt, d.GoneAt, string(details),
		d.Work, day(d.Adopted), string(d.Rank), strings.Join(d.Jurisdiction, "/"), day(force.From), day(force.Until),
	}
	// Replacing a document deletes its rows in the other tables with it.
	w.exec("REPLACE INTO acta_documents VALUES (?"+strings.Repeat(", ?", len(row)-1)+")", row...)
	for i, a := range d.Attachments {
		w.exec("INSERT INTO acta_attachments VALUES (?, ?, ?, ?, ?, ?)", d.ID, i+1, a.URL, a.Name, a.MediaType, a.Text)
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
