package main

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/actalib/acta/internal/testenv"
)

// benchWriters imports four sources into PostgreSQL, by one, two and four processes at a time.
// With a delay on the way to the server, writers that did not wait for each other would scale even on few cores.
func benchWriters() error {
	const sources, documents = 4, 600
	var postgres testenv.Postgres
	defer postgres.Close()
	files := dealRows(inflated(documents), sources)
	fmt.Println("| Added to a round trip | Writers | Documents a second | Against one |\n|---|---|---|---|")
	for _, delay := range []time.Duration{0, 2 * time.Millisecond} {
		var single float64
		for _, writers := range []int{1, 2, 4} {
			database := must(url.Parse(must(postgres.NewDatabase())))
			if delay > 0 {
				proxy := slowProxy(database.Host, delay)
				defer proxy.Close()
				database.Host = proxy.Addr().String()
			}
			took, err := importAtOnce(database.String(), files, writers)
			if err != nil {
				return err
			}
			rate := float64(documents) / took.Seconds()
			if writers == 1 {
				single = rate
			}
			fmt.Printf("| %s | %d | %.0f | %.2f× |\n", delay, writers, rate, rate/single)
		}
	}
	return nil
}

// dealRows deals the rows of a file out to n files, in turn.
func dealRows(path string, n int) []string {
	parts := make([][]byte, n)
	dealt := 0
	for row := range bytes.Lines(must(os.ReadFile(path))) {
		parts[dealt%n] = append(parts[dealt%n], row...)
		dealt++
	}
	folder, files := scratch(), make([]string, n)
	for i, part := range parts {
		files[i] = filepath.Join(folder, fmt.Sprint(i, ".jsonl"))
		must(0, os.WriteFile(files[i], part, 0o600))
	}
	return files
}

// importAtOnce imports each file as a source of its own.
func importAtOnce(database string, files []string, writers int) (time.Duration, error) {
	program := acta()
	var group errgroup.Group
	group.SetLimit(writers)
	began := time.Now()
	for i, file := range files {
		group.Go(func() error {
			_, err := measure(exec.Command(program, "import", file, "--source", fmt.Sprint("source-", i), "--library", database))
			return err
		})
	}
	err := group.Wait()
	return time.Since(began), err
}

// slowProxy passes connections on to a server, and holds back what the client sends.
func slowProxy(server string, delay time.Duration) net.Listener {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go relay(client, must(net.Dial("tcp", server)), delay)
		}
	}()
	return listener
}

// relay ends when either side has closed.
func relay(client, server net.Conn, delay time.Duration) {
	go func() {
		defer client.Close()
		_, _ = io.Copy(client, server)
	}()
	defer server.Close()
	_, _ = io.Copy(slowWriter{server, delay}, client)
}

type slowWriter struct {
	to    io.Writer
	delay time.Duration
}

func (w slowWriter) Write(data []byte) (int, error) {
	time.Sleep(w.delay)
	return w.to.Write(data)
}
