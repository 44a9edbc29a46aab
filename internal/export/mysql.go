package export

import (
	"cmp"
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/go-sql-driver/mysql"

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
	settings.MaxAllowedPacket = 0 // the driver asks the server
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
	var maxPacket int
	if err := db.QueryRowContext(ctx, "SELECT @@max_allowed_packet").Scan(&maxPacket); err != nil {
		return synced, err
	}
	// Under a new limit everything is sent again, and with it what was too long before.
	seq, err := l.prepareMySQL(ctx, db, follower, fmt.Sprint(query.Text, query.Filters, maxPacket))
	if err != nil {
		return synced, err
	}
	err = l.Follow(ctx, query, seq, mysqlBatch, func(batch Batch) error {
		err := l.Store.WriteFor(ctx, follower, func(ctx context.Context, tx *store.Tx) error {
			return tx.SaveCursor(ctx, follower, store.Cursor{Seq: batch.Seq})
		})
		if err != nil {
			return err
		}
		removed, err := writeBatch(ctx, db, batch, maxPacket)
		if err == nil {
			synced.Written += len(batch.Put)
			synced.Removed += removed
		}
		return err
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
