package cli

import (
	"compress/gzip"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/app"
)

// withoutGzip returns a file's name as it is once unpacked, and whether it has to be.
func withoutGzip(path string) (string, bool) {
	if extension := filepath.Ext(path); strings.EqualFold(extension, ".gz") {
		return strings.TrimSuffix(path, extension), true
	}
	return path, false
}

// writeOutput writes to what --output names: standard output, a device or a file, gzipped if it is called so.
func writeOutput(cmd *cobra.Command, path string, write func(io.Writer) error) error {
	if path == "" || path == "-" {
		return write(cmd.OutOrStdout())
	}
	if _, zipped := withoutGzip(path); zipped {
		plain := write
		write = func(out io.Writer) error {
			zipper := gzip.NewWriter(out)
			return errors.Join(plain(zipper), zipper.Close())
		}
	}
	// /dev/stdout may lead to a file that the shell holds open, which must not be replaced.
	isHeldOpen := strings.HasPrefix(path, "/dev/std") || strings.HasPrefix(path, "/dev/fd/")
	if info, err := os.Stat(path); err == nil && (isHeldOpen || !info.Mode().IsRegular()) {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return err
		}
		return errors.Join(write(file), file.Close())
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if app.IsDatabaseFile(path) {
		return usagef("%s is a library's own database; name another file with --output", path)
	}
	return replaceFile(path, write)
}

// replaceFile leaves an earlier file untouched unless the new one is written whole, and keeps its permissions.
func replaceFile(path string, write func(io.Writer) error) error {
	partial := fmt.Sprintf("%s.%.6s.partial", path, rand.Text())
	file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no folder %s; make it first", filepath.Dir(path))
	} else if err != nil {
		return fmt.Errorf("write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(partial)
	if earlier, missing := os.Stat(path); missing == nil {
		err = file.Chmod(earlier.Mode().Perm())
	}
	if err == nil {
		err = write(file)
	}
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(partial, path)
}
