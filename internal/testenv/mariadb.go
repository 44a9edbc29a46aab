package testenv

import (
	"database/sql"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	_ "github.com/go-sql-driver/mysql" // the driver of the returned database
)

// StartMariaDB starts a server on loopback, which ends with the test. It returns
// the URL of an empty database whose default character set is Latin-1, and a connection to it.
func StartMariaDB(t testing.TB) (string, *sql.DB) {
	t.Helper()
	install, server := Program(t, "mariadb-install-db"), Program(t, "mariadbd")
	dir := t.TempDir()
	options := []string{"--no-defaults", "--datadir=" + dir, "--innodb-log-file-size=8M", "--innodb-flush-method=nosync"}
	if os.Geteuid() == 0 {
		options = append(options, "--user=root")
	}
	if out, err := exec.Command(install, append(options, "--auth-root-authentication-method=normal", "--skip-test-db")...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	port, err := freePort()
	process := exec.Command(server, append(options, "--socket="+filepath.Join(dir, "s"), "--bind-address=127.0.0.1", fmt.Sprint("--port=", port))...)
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = process.Process.Kill(), process.Wait() })
	open := func(database string) *sql.DB {
		db, err := sql.Open("mysql", fmt.Sprintf("root@tcp(127.0.0.1:%d)/%s", port, database))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { db.Close() })
		return db
	}
	for admin, deadline := open(""), time.Now().Add(time.Minute); ; time.Sleep(100 * time.Millisecond) {
		if _, err := admin.Exec("CREATE DATABASE acta CHARACTER SET latin1"); err == nil {
			return fmt.Sprintf("mysql://root@127.0.0.1:%d/acta", port), open("acta")
		} else if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
}
