package testenv

import "os/exec"

func withoutRoot(*exec.Cmd) {}
