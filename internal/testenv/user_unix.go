//go:build unix

package testenv

import (
	"os"
	"os/exec"
	"syscall"
)

// WithoutRoot runs a program as the user nobody when the tests run as root.
func WithoutRoot(cmd *exec.Cmd) {
	const nobody = 65534
	if os.Geteuid() == 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
}
