//go:build unix

package store

import (
	"io/fs"
	"os"
	"syscall"
)

// handOver gives what root has made in a library's folder to the folder's owner, who would otherwise be shut out.
// It is a courtesy, so a file that it cannot change is left as it is.
func handOver(folder string) {
	if os.Geteuid() != 0 {
		return
	}
	root, err := os.OpenRoot(folder) // no link leads out of it
	if err != nil {
		return
	}
	defer root.Close()
	owner := statOf(root, ".")
	if owner == nil || owner.Uid == 0 {
		return
	}
	_ = fs.WalkDir(root.FS(), ".", func(path string, entry fs.DirEntry, _ error) error {
		file := statOf(root, path)
		// A file with a second name may be a hard link to one of root's own.
		if file != nil && file.Uid == 0 && (entry.IsDir() || file.Nlink == 1) {
			_ = root.Lchown(path, int(owner.Uid), int(owner.Gid))
		}
		return nil
	})
}

func statOf(root *os.Root, path string) *syscall.Stat_t {
	info, err := root.Lstat(path)
	if err != nil {
		return nil
	}
	stat, _ := info.Sys().(*syscall.Stat_t)
	return stat
}
