package testenv

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

// ErrNoPostgres means that PostgreSQL's server is not installed.
var ErrNoPostgres = errors.New("PostgreSQL's initdb")

// Postgres is a throwaway server on loopback. The zero value starts on first use; its owner closes it.
type Postgres struct {
	// Settings are further options for the server, such as "-c shared_buffers=1GB".
	Settings string

	mu        sync.Mutex
	bin, dir  string
	port      int
	databases int
}

// Database returns the URL of a new, empty database.
func (p *Postgres) Database(t testing.TB) string {
	t.Helper()
	url, err := p.NewDatabase()
	if errors.Is(err, ErrNoPostgres) {
		Missing(t, err.Error())
	} else if err != nil {
		t.Fatal(err)
	}
	return url
}

// NewDatabase is Database outside a test.
func (p *Postgres) NewDatabase() (string, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.dir == "" {
		if err := p.create(); err != nil {
			return "", err
		}
	}
	p.databases++
	name := fmt.Sprint("acta", p.databases)
	return fmt.Sprintf("postgres://acta@127.0.0.1:%d/%s?sslmode=disable", p.port, name),
		p.run("createdb", "-h", "127.0.0.1", "-p", fmt.Sprint(p.port), "-U", "acta", name)
}

func (p *Postgres) create() (err error) {
	installed, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // where Debian keeps it
	if onPath, err := exec.LookPath("initdb"); err == nil && len(installed) == 0 {
		installed = append(installed, onPath)
	}
	if len(installed) == 0 {
		return ErrNoPostgres
	}
	if _, err := exec.LookPath("runuser"); err != nil && os.Geteuid() == 0 {
		return fmt.Errorf("%w, and runuser to start it as root", ErrNoPostgres)
	}
	p.bin = filepath.Dir(installed[len(installed)-1])
	p.dir, err = os.MkdirTemp("", "acta-postgres-")
	if err != nil {
		return err
	}
	p.port, err = freePort()
	if err := errors.Join(err, os.Chmod(p.dir, 0o777)); err != nil {
		return err
	}
	if err := p.run("initdb", "-D", "data", "-U", "acta", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"); err != nil {
		return err
	}
	return p.control("start")
}

func freePort() (int, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	return listener.Addr().(*net.TCPAddr).Port, listener.Close()
}

// Crash stops the server as a power cut would, and starts it again.
func (p *Postgres) Crash() error { return p.control("restart") }

// Stop stops the server as a power cut would.
func (p *Postgres) Stop() error { return p.control("stop") }

func (p *Postgres) control(verb string) error {
	options := fmt.Sprintf("-h 127.0.0.1 -p %d -k '' -c fsync=off -c max_connections=200 %s", p.port, p.Settings)
	return p.run("pg_ctl", "-D", "data", "-l", "log", "-w", "-m", "immediate", "-o", options, verb)
}

// Close stops the server and removes its files.
func (p *Postgres) Close() {
	if p.dir != "" {
		_ = p.control("stop") // it may never have started
		_ = os.RemoveAll(p.dir)
	}
}

func (p *Postgres) run(program string, args ...string) error {
	args = append([]string{filepath.Join(p.bin, program)}, args...)
	if os.Geteuid() == 0 { // the server refuses to run as root
		args = append([]string{"runuser", "-u", "nobody", "--"}, args...)
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = p.dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, out)
	}
	return nil
}
