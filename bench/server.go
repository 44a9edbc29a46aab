package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"time"
)

// withServer starts a server, and waits until it answers.
func withServer(library string, use func(base string), flags ...string) {
	must(measure(exec.Command(acta(), append([]string{"index", "--library", library}, flags...)...)))
	server := exec.Command(acta(), append([]string{"serve", "--library", library, "--listen", "127.0.0.1:0"}, flags...)...)
	server.Env = append(os.Environ(), "ACTA_TRIPLESTORE=none")
	announced := bufio.NewScanner(must(server.StdoutPipe()))
	must(0, server.Start())
	defer func() { _, _ = server.Process.Signal(os.Interrupt), server.Wait() }()
	announced.Scan()
	base := regexp.MustCompile(`http://[\d.:]+`).FindString(announced.Text())
	timeGet(base + "/api/v1/search")
	use(base)
}

// timeGet returns how long a URL takes to its last byte.
func timeGet(url string) time.Duration {
	began := time.Now()
	response := must(http.Get(url))
	must(io.Copy(io.Discard, response.Body))
	response.Body.Close()
	if response.StatusCode != http.StatusOK {
		must(0, fmt.Errorf("%s: %s", url, response.Status))
	}
	return time.Since(began)
}
