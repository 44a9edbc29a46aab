package cli

import (
	"os"
	"runtime/debug"
)

// The collector runs when the heap has grown by heapGrowthPercent, which is half of Go's usual, so that one
// huge document takes less memory. A small heap would then be collected many times a second. heapFloor
// prevents that: it counts as live, but is never touched and so takes no memory.
const (
	heapGrowthPercent = 50
	heapFloorBytes    = 64 << 20
)

var heapFloor []byte //nolint:unused // it only has to stay alive

func paceCollector() {
	if os.Getenv("GOGC") == "" {
		heapFloor = make([]byte, heapFloorBytes)
		debug.SetGCPercent(heapGrowthPercent)
	}
}
