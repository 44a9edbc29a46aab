package sandbox

import (
	"fmt"
	"strings"

	"github.com/actalib/acta/extract/pattern"
)

// firstBytes keeps the start of a crash report.
type firstBytes []byte

func (b *firstBytes) Write(p []byte) (int, error) {
	*b = append(*b, p[:min(len(p), 1024-len(*b))]...)
	return len(p), nil
}

var (
	lackOfMemory = pattern.New(outOfMemory + `|cannot allocate memory|stack overflow`)
	// A child over its cap is refused whatever the Go runtime asks for next. When that is a thread's
	// stack, or a buffer that the collector uses unchecked, the report does not speak of memory.
	runtimeFailure = pattern.New(`pthread_create failed|failed to create new OS thread|^SIGSEGV.*\n.*\n\ngoroutine 0 .*\nruntime\.`)
)

// explain names the cause of a child's end, from its crash report.
func (p *pool) explain(end error, crash string) error {
	firstLine, _, _ := strings.Cut(crash, "\n")
	switch {
	case lackOfMemory.MatchString(crash):
		return fmt.Errorf("%w of %d MiB", ErrMemory, p.memory>>20)
	case runtimeFailure.MatchString(crash):
		return fmt.Errorf("probably %w of %d MiB: %s", ErrMemory, p.memory>>20, firstLine)
	}
	return fmt.Errorf("the process for %s ended: %w %s", p.name, end, firstLine)
}
