package virtuoso

import (
	"os"
	"syscall"
)

// shutdown is the one signal that Windows has; Virtuoso replays its log at the next start.
var shutdown = os.Kill

// detached keeps one console's Ctrl-C from a server that other processes share.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
