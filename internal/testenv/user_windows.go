package testenv

import "os/exec"

// WithoutRoot has nothing to do on Windows.
func WithoutRoot(*exec.Cmd) {}
