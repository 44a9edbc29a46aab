package testenv

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"time"
)

// OpenSearchVariable names the folder of a conda-forge environment that holds OpenSearch.
const OpenSearchVariable = "ACTA_TEST_OPENSEARCH"

// OpenSearch is a server on loopback.
type OpenSearch struct {
	URL string
	// Heap is the size of Java's heap, such as "2g".
	Heap string

	dir     string
	port    int
	process *exec.Cmd
}

// Start starts the server, and waits until it answers.
func (s *OpenSearch) Start() error {
	prefix := os.Getenv(OpenSearchVariable)
	home := filepath.Join(prefix, "libexec", "opensearch")
	if err := s.prepare(home); err != nil {
		return err
	}
	transportPort, err := freePort()
	if err != nil {
		return err
	}
	s.process = exec.Command(filepath.Join(home, "bin", "opensearch"),
		"-Ediscovery.type=single-node", "-Enetwork.host=127.0.0.1", fmt.Sprint("-Ehttp.port=", s.port), fmt.Sprint("-Etransport.port=", transportPort),
		"-Epath.data="+filepath.Join(s.dir, "data"), "-Epath.logs="+s.dir, "-Ecluster.routing.allocation.disk.threshold_enabled=false")
	options := "-XX:TieredStopAtLevel=1 -Xms512m -Xmx512m" // a test's server should start quickly rather than run quickly
	if s.Heap != "" {
		options = "-Xms" + s.Heap + " -Xmx" + s.Heap
	}
	s.process.Env = append(os.Environ(), "JAVA_HOME="+filepath.Join(prefix, "lib", "jvm"), "OPENSEARCH_JAVA_OPTS="+options,
		"OPENSEARCH_PATH_CONF="+filepath.Join(s.dir, "config"), "OPENSEARCH_TMPDIR="+s.dir)
	log, err := os.Create(filepath.Join(s.dir, "output"))
	if err != nil {
		return err
	}
	defer log.Close()
	s.process.Stdout, s.process.Stderr = log, log
	WithoutRoot(s.process)
	if err := s.process.Start(); err != nil {
		return err
	}
	for deadline := time.Now().Add(3 * time.Minute); time.Now().Before(deadline); time.Sleep(200 * time.Millisecond) {
		response, err := http.Get(s.URL + "/_cluster/health?wait_for_status=yellow")
		if err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK {
			return nil
		}
	}
	output, _ := os.ReadFile(log.Name())
	return fmt.Errorf("OpenSearch did not start:\n%s", output)
}

// prepare makes a folder that any user can write, with settings that make the server write nowhere else.
func (s *OpenSearch) prepare(home string) (err error) {
	s.port, err = freePort()
	if err != nil {
		return err
	}
	s.URL = fmt.Sprint("http://127.0.0.1:", s.port)
	s.dir, err = os.MkdirTemp("", "acta-opensearch-")
	if err != nil {
		return err
	}
	config := filepath.Join(s.dir, "config")
	options, err := os.ReadFile(filepath.Join(home, "config", "jvm.options"))
	if err != nil {
		return err
	}
	options = regexp.MustCompile(`(?m)^.*(logs/|Path=data).*$`).ReplaceAll(options, nil)
	return errors.Join(
		os.CopyFS(config, os.DirFS(filepath.Join(home, "config"))),
		os.WriteFile(filepath.Join(config, "jvm.options"), options, 0o644),
		os.MkdirAll(filepath.Join(home, "plugins"), 0o755),
		os.Chmod(config, 0o777), os.Chmod(s.dir, 0o777))
}

// PID returns the id of the running server's process.
func (s *OpenSearch) PID() int { return s.process.Process.Pid }

// Close stops the server, and deletes its data.
func (s *OpenSearch) Close() {
	if s.process != nil && s.process.Process != nil {
		_, _ = s.process.Process.Kill(), s.process.Wait()
	}
	_ = os.RemoveAll(s.dir) // it is in the temporary folder
}
