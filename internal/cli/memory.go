package cli

// heapFloor is memory that is never touched, and so costs none. The collector counts it as live, and so
// lets that much more garbage gather. Acta's own heap is small, and would be collected many times a second.
var heapFloor []byte

const heapFloorBytes = 32 << 20

func collectLessOften() { heapFloor = make([]byte, heapFloorBytes) }
