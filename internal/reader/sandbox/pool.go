// Package sandbox reads strangers' files and runs their scripts in child
// processes, so that one which hangs or eats memory fails alone.
//
// A child is the running program started again. It is started on first use,
// serves many jobs, and ends when it has been idle or its parent is gone.
package sandbox

import (
	"bufio"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"sync"
	"time"
)

// The reasons why a child is ended.
var (
	ErrTime   = errors.New("over the time limit")
	ErrMemory = errors.New("over the memory limit")
)

const idleLife = 30 * time.Second

// pool runs one kind of job.
type pool struct {
	name string
	// time does not count the waits for the parent's answers.
	time   time.Duration
	memory uint64
	// turns bounds the children that are computing.
	turns chan struct{}

	mu   sync.Mutex
	idle []*child
}

func newPool(name string, limit time.Duration, memory uint64) *pool {
	return &pool{name: name, time: limit, memory: memory, turns: make(chan struct{}, min(max(2, runtime.GOMAXPROCS(0)), 8))}
}

type child struct {
	cmd    *exec.Cmd
	stdin  io.Writer
	send   *gob.Encoder
	read   *gob.Decoder
	stderr firstBytes
	expiry *time.Timer
}

func (p *pool) take() (*child, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.idle) > 0 {
		c := p.idle[len(p.idle)-1]
		p.idle = p.idle[:len(p.idle)-1]
		if c.expiry.Stop() {
			return c, nil
		}
	}
	self, err := executable()
	if err != nil {
		return nil, err
	}
	c := &child{cmd: exec.Command(self)}
	c.cmd.Args[0] = "acta-" + p.name
	// The parent's environment may hold passwords. Windows needs its SystemRoot.
	c.cmd.Env = []string{childVariable + "=" + p.name, "SystemRoot=" + os.Getenv("SystemRoot")}
	c.cmd.Stderr = &c.stderr
	stdin, err := c.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := c.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	c.stdin, c.send, c.read = stdin, gob.NewEncoder(stdin), gob.NewDecoder(bufio.NewReaderSize(stdout, 64<<10))
	return c, c.cmd.Start()
}

func (p *pool) keep(c *child) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, c)
	c.expiry = time.AfterFunc(idleLife, func() {
		p.mu.Lock()
		p.idle = slices.DeleteFunc(p.idle, func(other *child) bool { return other == c })
		p.mu.Unlock()
		c.end()
	})
}

// Stop ends the children that are idle. A later job starts new ones.
func Stop() {
	for _, p := range []*pool{filePool, scriptPool} {
		p.mu.Lock()
		idle := p.idle
		p.idle = nil
		p.mu.Unlock()
		for _, c := range idle {
			if c.expiry.Stop() {
				c.end()
			}
		}
	}
}

func (c *child) kill() { _ = c.cmd.Process.Kill() } // it may have ended by itself

func (c *child) end() {
	c.kill()
	_ = c.cmd.Wait()
}

// run gives a job to a child and answers its questions until it has a result.
func (p *pool) run(ctx context.Context, work job, answer func([]byte) answer) (*report, error) {
	var c *child
	left := p.time
	for message := any(work); ; {
		select {
		case p.turns <- struct{}{}:
		case <-ctx.Done():
			if c != nil {
				c.end()
			}
			return nil, ctx.Err()
		}
		var err error
		if c == nil {
			c, err = p.take()
			if err != nil {
				<-p.turns
				return nil, fmt.Errorf("start a process for %s: %w", p.name, err)
			}
		}
		began := time.Now()
		reply, err := p.exchange(ctx, c, message, left)
		<-p.turns
		left -= time.Since(began)
		switch {
		case err != nil:
			return nil, err
		case reply.Question != nil:
			message = answer(reply.Question)
		case reply.Bloated:
			c.end()
			return reply, nil
		default:
			p.keep(c)
			return reply, nil
		}
	}
}

// exchange sends one message and reads one. After an error the child has ended.
func (p *pool) exchange(ctx context.Context, c *child, message any, limit time.Duration) (*report, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("%w of %s", ErrTime, p.time))
	defer cancel()
	spare := context.AfterFunc(ctx, c.kill)
	reply := new(report)
	err := c.send.Encode(message)
	if work, ok := message.(job); ok && work.File != nil && err == nil {
		_, err = c.stdin.Write(work.File.data)
	}
	if err == nil {
		err = c.read.Decode(reply)
	}
	if spare() && err == nil {
		return reply, nil
	}
	c.end()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if errors.Is(err, io.EOF) {
		err = errors.New(c.cmd.ProcessState.String())
	}
	return nil, p.explain(err, string(c.stderr))
}
