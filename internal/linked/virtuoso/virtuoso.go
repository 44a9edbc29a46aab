// Package virtuoso runs a private Virtuoso server in a folder, on loopback. Every
// process that opens the folder shares one server, and the last to leave stops it.
package virtuoso

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"github.com/actalib/acta/internal/formats/sparql"
)

// ErrNotInstalled says how to get a triple store.
var ErrNotInstalled = errors.New("SPARQL needs a triple store: install Virtuoso 7 so that virtuoso-t is on PATH " +
	"(Debian, Ubuntu: apt install virtuoso-opensource-7-bin; macOS: brew install virtuoso), or set triplestore in acta.yaml to another store's URL")

const (
	poll = 20 * time.Millisecond
	// patience covers replaying the log of a server that was killed while it loaded a large library.
	patience = 10 * time.Minute

	outputFile = "output.log"
	// pidFile is Virtuoso's own, and exists while it runs.
	pidFile = "virtuoso.lck"
)

// Options say how a server is set up. All who share a folder must agree on them.
type Options struct {
	// MaxRows is where the server cuts a result.
	MaxRows int
	// Anonymous leaves /sparql open to queries, as a public Virtuoso does.
	Anonymous bool
}

// Server is one process's share in a running server.
type Server struct {
	settings
	options       Options
	program, isql string
	// turn is held to start or stop the server, and users for as long as it is needed.
	turn, users *flock.Flock
}

// Programs finds the server and its SQL client.
func Programs() (server, client string, err error) {
	server, err = exec.LookPath("virtuoso-t")
	if err != nil {
		return "", "", ErrNotInstalled
	}
	for _, name := range []string{"isql-vt", "isql-v", filepath.Join(filepath.Dir(server), "isql")} {
		client, err = exec.LookPath(name)
		if err == nil {
			return server, client, nil
		}
	}
	return "", "", fmt.Errorf("no isql was found beside %s; %w", server, ErrNotInstalled)
}

// Try returns the server's path, if it is installed and runs.
func Try(ctx context.Context) (string, error) {
	server, _, err := Programs()
	if err != nil {
		return "", err
	}
	usage, err := exec.CommandContext(ctx, server, "-?").CombinedOutput() // it exits with 1 after its usage
	if !bytes.Contains(usage, []byte("Virtuoso Open Source")) && err != nil {
		return "", fmt.Errorf("%s does not run: %w: %.200s", server, err, usage)
	}
	return server, nil
}

// Open joins the server of a folder, starting it if need be.
func Open(ctx context.Context, folder string, options Options) (*Server, error) {
	s := &Server{options: options}
	var err error
	s.program, s.isql, err = Programs()
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	s.turn, s.users = flock.New(filepath.Join(folder, "turn.lock")), flock.New(filepath.Join(folder, "users.lock"))
	if _, err := s.turn.TryLockContext(ctx, poll); err != nil {
		return nil, err
	}
	defer s.turn.Close()
	s.settings, err = readSettings(folder)
	if err != nil {
		return nil, err
	}
	if err := s.ensure(ctx); err != nil {
		return nil, fmt.Errorf("start Virtuoso in %s: %w", folder, err)
	}
	return s, s.users.RLock()
}

// Host returns the address of the server's HTTP port.
func (s *Server) Host() string { return s.HTTP }

// ReaderURL is the endpoint with the credentials of an account that may only query.
func (s *Server) ReaderURL() string { return s.endpoint("reader") }

// WriterURL is the endpoint with the credentials of an account that may update too.
func (s *Server) WriterURL() string { return s.endpoint("writer") }

func (s *Server) endpoint(user string) string {
	return "http://" + user + ":" + s.Password + "@" + s.HTTP + "/sparql-auth"
}

// Listens reports whether the server still runs.
func (s *Server) Listens() bool {
	conn, err := net.DialTimeout("tcp", s.HTTP, 5*time.Second)
	return err == nil && conn.Close() == nil
}

// greet fails unless what listens on the folder's port knows the folder's password.
func (s *Server) greet(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	client, err := sparql.New(s.ReaderURL())
	if err != nil {
		return err
	}
	response, err := client.Query(ctx, "ASK {}", sparql.ResultsJSON)
	if err != nil {
		return err
	}
	return response.Body.Close()
}

// errUnfit marks a server that exited, or came up with a database that cannot be used.
var errUnfit = errors.New("it failed")

// ensure leaves the server running. When it will not start, its ports may have
// been taken, and failing that its files are broken; they are derived, and can go.
func (s *Server) ensure(ctx context.Context) (err error) {
	if _, err := os.Stat(s.path(pidFile)); err == nil && s.HTTP != "" && s.greet(ctx) == nil {
		return nil
	}
	if s.HTTP != "" {
		err = s.start(ctx)
		if !errors.Is(err, errUnfit) {
			return err
		}
	}
	for _, remedy := range []func() error{s.choosePorts, s.removeDatabase} {
		if err := remedy(); err != nil {
			return err
		}
		err = s.start(ctx)
		if !errors.Is(err, errUnfit) {
			break
		}
	}
	return err
}

// start runs the server and waits until it is of use. One that a killed process left starting up is waited for instead.
func (s *Server) start(ctx context.Context) error {
	if err := s.save(s.options); err != nil {
		return err
	}
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(10 * poll) {
		output, err := s.launch(ctx)
		switch {
		case err == nil:
			err = s.admit(ctx)
			if err != nil {
				err = errors.Join(errUnfit, err, s.stop())
			}
			return err
		case !errors.Is(err, errUnfit):
			return err
		case !strings.Contains(output, "already run"):
			lines := strings.Split(strings.TrimSpace(output), "\n")
			return fmt.Errorf("%w: %s", err, strings.Join(lines[max(0, len(lines)-3):], "; "))
		case s.Listens():
			return s.admit(ctx)
		}
	}
	return errors.New("another Virtuoso holds its files and does not answer")
}

// launch runs the program until it is online, or returns what it printed.
func (s *Server) launch(ctx context.Context) (output string, err error) {
	log, err := os.Create(s.path(outputFile))
	if err != nil {
		return "", err
	}
	defer log.Close()
	process := exec.Command(s.program, "+foreground", "+configfile", iniFile)
	process.Dir, process.Stdout, process.Stderr, process.SysProcAttr = s.Folder, log, log, detached()
	if err := process.Start(); err != nil {
		return "", err
	}
	exited := make(chan error, 1)
	go func() { exited <- process.Wait() }()
	printed := func() string {
		text, _ := os.ReadFile(log.Name()) // unreadable output leaves the process's exit to tell
		return string(text)
	}
	for deadline := time.After(patience); !strings.Contains(printed(), "Server online at "+s.SQL); {
		select {
		case <-exited:
			return printed(), errUnfit
		case <-time.After(poll):
			continue
		case <-deadline:
			err = errors.New("it did not come online")
		case <-ctx.Done():
			err = ctx.Err()
		}
		_ = process.Process.Kill() // it may have exited meanwhile
		<-exited
		return "", err
	}
	return "", nil
}

// admit makes the accounts of a new database, and takes the default passwords off it.
func (s *Server) admit(ctx context.Context) error {
	ctx = context.WithoutCancel(ctx)
	err := s.greet(ctx)
	if refusal, ok := errors.AsType[*sparql.StatusError](err); !ok || refusal.Status != http.StatusUnauthorized {
		return err
	}
	// Newer releases give an account no graph by its role alone. Of the permission bits, 1 reads and 15 does all.
	script := `USER_CREATE('writer', '%[1]s');
GRANT SPARQL_UPDATE TO "writer";
USER_CREATE('reader', '%[1]s');
GRANT SPARQL_SELECT TO "reader";
DB.DBA.RDF_DEFAULT_USER_PERMS_SET('writer', 15);
DB.DBA.RDF_DEFAULT_USER_PERMS_SET('reader', 1);
UPDATE SYS_USERS SET U_ACCOUNT_DISABLED = 1 WHERE U_NAME IN ('dav', '__rdf_repl');
USER_SET_PASSWORD('dba', '%[1]s');
`
	if !s.options.Anonymous {
		script += `REVOKE SPARQL_SELECT FROM "SPARQL";` + "\n"
	}
	client := exec.Command(s.isql, s.SQL, "dba", "dba")
	client.Stdin, client.SysProcAttr = strings.NewReader(fmt.Sprintf(script, s.Password)), detached()
	output, err := client.CombinedOutput()
	if err != nil || bytes.Contains(output, []byte("*** Error")) {
		return fmt.Errorf("its accounts could not be made: %s", strings.ReplaceAll(string(output), s.Password, "…"))
	}
	return s.greet(ctx)
}

// Close gives up this share, and stops the server if it was the last.
func (s *Server) Close() error {
	if err := s.turn.Lock(); err != nil {
		return err
	}
	defer s.turn.Close()
	if err := s.users.Unlock(); err != nil {
		return err
	}
	defer s.users.Close()
	last, err := s.users.TryLock()
	if err != nil || !last {
		return err
	}
	// Another process may have started it anew. Its answer proves that the pid file is not stale.
	s.settings, err = readSettings(s.Folder)
	if err != nil || s.HTTP == "" || s.greet(context.Background()) != nil {
		return err
	}
	return s.stop()
}

// stop has the server save its state and exit.
func (s *Server) stop() error {
	text, err := os.ReadFile(s.path(pidFile))
	if err != nil {
		return err
	}
	pid, err := strconv.Atoi(strings.TrimSpace(strings.TrimPrefix(string(text), "VIRT_PID=")))
	if err != nil || pid <= 1 {
		return fmt.Errorf("%s names no process", s.path(pidFile))
	}
	process, err := os.FindProcess(pid)
	if err == nil {
		err = process.Signal(shutdown)
	}
	running := func() bool {
		_, err := os.Stat(s.path(pidFile))
		return s.Listens() || err == nil && process.Signal(syscall.Signal(0)) == nil
	}
	for deadline := time.Now().Add(patience); err == nil && running(); time.Sleep(poll) {
		if time.Now().After(deadline) {
			return process.Kill()
		}
	}
	return err
}
