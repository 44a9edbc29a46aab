//go:build linux && !race

package sandbox

import "syscall"

// executable stays right when the program's file is replaced while it runs.
func executable() (string, error) { return "/proc/self/exe", nil }

// capMemory has the kernel stop a child whose allocation is too sudden for watch to see.
func capMemory(bytes uint64) {
	_ = syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: bytes, Max: bytes}) // fails only under a lower cap
}
