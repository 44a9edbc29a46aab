package sandbox

import (
	"bufio"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"
)

const (
	childVariable = "ACTA_SANDBOX"
	// outOfMemory is also what the Go runtime says when the system refuses it memory.
	outOfMemory = "out of memory"
)

// Any program that links this package can be its own child, a test binary too.
func init() {
	for _, p := range []*pool{filePool, scriptPool} {
		if os.Getenv(childVariable) == p.name {
			serve(p.memory)
			os.Exit(0)
		}
	}
}

func memoryInUse() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}

// watch ends the process when it uses too much memory or has lost its parent.
func watch(limit uint64, busy *atomic.Bool) {
	parent := os.Getppid()
	for range time.Tick(25 * time.Millisecond) {
		if busy.Load() && (memoryInUse() > limit || os.Getppid() != parent) {
			fmt.Fprintln(os.Stderr, outOfMemory)
			os.Exit(1)
		}
	}
}

// serve does jobs until the parent closes the pipe.
func serve(memory uint64) {
	signal.Ignore(os.Interrupt) // the parent decides what Ctrl-C ends
	debug.SetMemoryLimit(int64(memory / 4 * 3))
	capMemory(2 * memory)
	debug.SetGCPercent(400) // little outlives a job, so by default the collector would run several times in each
	var busy atomic.Bool
	go watch(memory, &busy)

	stdin := bufio.NewReader(os.Stdin) // gob adds no buffer of its own to this
	in, out := gob.NewDecoder(stdin), gob.NewEncoder(os.Stdout)
	ask := func(question []byte) (reply answer) {
		if out.Encode(report{Question: question}) != nil || in.Decode(&reply) != nil {
			os.Exit(1)
		}
		return reply
	}
	for {
		var work job
		if in.Decode(&work) != nil {
			return
		}
		if work.File != nil {
			work.File.data = make([]byte, work.File.Size)
			if _, err := io.ReadFull(stdin, work.File.data); err != nil {
				return
			}
		}
		busy.Store(true)
		result := work.do(ask)
		result.Bloated = memoryInUse() > memory/3
		if out.Encode(result) != nil {
			return
		}
		busy.Store(false)
	}
}
