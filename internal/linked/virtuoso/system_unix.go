//go:build unix

package virtuoso

import (
	"os"
	"syscall"
)

// shutdown makes Virtuoso write a checkpoint before it exits.
var shutdown = os.Interrupt

// detached keeps one terminal's Ctrl-C from a server that other processes share.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
