// Package property runs property tests from a fixed seed.
package property

import (
	"flag"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

var seed = sync.OnceFunc(func() {
	if given := flag.Lookup("rapid.seed").Value; given.String() == "0" {
		_ = given.Set("2027") // any number is accepted
	}
})

// Check runs a property test from a fixed seed, so that every run tries the same cases. -rapid.seed tries others.
func Check(t *testing.T, holds func(*rapid.T)) {
	t.Helper()
	seed()
	rapid.Check(t, holds)
}
