//go:build unix

package testenv

import (
	"os"
	"os/exec"
	"syscall"
)

// withoutRoot runs a server that refuses root as the user nobody.
func withoutRoot(cmd *exec.Cmd) {
	const nobody = 65534
	if os.Geteuid() == 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
}
