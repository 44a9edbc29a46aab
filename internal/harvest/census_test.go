package harvest

import "testing"

func TestCountingHabitsIsLinear(t *testing.T) {
	for _, pages := range []int{48_000, 480_000} {
		var counted countedHabits
		rowsRead := 0
		for met := reviewBatch; met <= pages; met += reviewBatch {
			var stands bool
			counted, stands = counted.after(reviewBatch)
			if stands && (met <= 4000 || 100*counted.pages < 95*met) {
				t.Fatalf("a count of %d pages stands for %d", counted.pages, met)
			}
			if !stands {
				counted = countedHabits{pages: met}
				rowsRead += met
			}
		}
		if rowsRead > 22*pages {
			t.Errorf("%d pages have %d rows read", pages, rowsRead)
		}
	}
}
