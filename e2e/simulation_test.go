package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/actalib/acta/internal/testenv/simulation"
)

// The benchmark "simulation" plays a thousand seeds.
func TestLibraryFollowsAPortalThroughRandomStrikes(t *testing.T) {
	t.Parallel()
	for seed := range uint64(12) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			result, err := simulation.Run(t.Context(), seed, binary, t.TempDir())
			if err != nil {
				t.Errorf("%v\n%s", err, strings.Join(result.Story, "\n"))
			}
		})
	}
}
