package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/actalib/acta/internal/app"
)

// usageError is a mistake in the command line or configuration: exit status 2.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

func exitStatus(err error) int {
	if errors.As(err, new(usageError)) || app.IsMistake(err) {
		return 2
	}
	return 1
}

// password finds one in a URL, even a mistyped one, and in a connection string.
var password = regexp.MustCompile("(?i)((?:^|[\\s\"'`/=])[^\\s\"'`/:@]*:)[^\\s/][^\\s/]*(@)|(password=)[^\\s&\"]+")

// printFailure prints an error without passwords, and then what to do about it.
func printFailure(stderr io.Writer, err error, next string) {
	text := password.ReplaceAllString(err.Error(), "$1${3}xxxxx$2")
	text = strings.ReplaceAll(text, context.Canceled.Error(), "interrupted")
	for _, line := range slices.Compact(strings.Split(joined("\n", "acta: "+text, next), "\n")) {
		printLine(stderr, "%s", line)
	}
}

// advice says what to do about the faults that the system and the databases report in their own words.
func advice(err error) string {
	if next := app.Advice(err); next != "" {
		return next
	}
	dial, _ := errors.AsType[*net.OpError](err)
	switch {
	case errors.Is(err, app.ErrDiskFull): // it has its own
		return ""
	case errors.Is(err, context.Canceled):
		return "Nothing stored is lost. Run the command again to finish."
	case dial != nil && dial.Op == "dial":
		return "Check the host and port, and that the server is running."
	case dial != nil && dial.Op == "listen":
		return "Choose another address with --listen."
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EFBIG):
		return "Free some space, or write to another disk. TMPDIR names the folder for temporary files."
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return "Choose another path, or run as a user who may use this one."
	}
	return ""
}
