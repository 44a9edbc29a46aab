package main

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
)

// comparedSize is the number of documents at which an import is set beside OpenSearch.
const comparedSize = 48_000

// benchScale imports, rebuilds and exports libraries of growing size.
func benchScale() error {
	fmt.Println("| Documents | Job | CPU s | Wall s | Peak MiB | Library MiB | Times the file |\n|---|---|---|---|---|---|---|")
	for _, n := range sizes(4_800, 48_000, 480_000) {
		printRow := func(job string, used usage) {
			size := sizeOf(lawsFolder(n))
			fmt.Printf("| %d | `%s` | %.1f | %.1f | %d | %d | %.3f |\n", n, job, used.cpu.Seconds(), used.wall.Seconds(), used.peakMiB,
				size>>20, float64(size)/float64(must(os.Stat(inflated(n))).Size()))
		}
		printRow("import", importLaws(n))
		if n == comparedSize {
			peer := startOpenSearch()
			fmt.Printf("| %d | OpenSearch, only indexing | %.1f | | | | |\n", n, loadPeer(peer, n).Seconds())
			peer.Close()
		}
		for _, job := range []string{"refine", "export"} {
			cmd := exec.Command(acta(), job, "--library", lawsFolder(n))
			cmd.Stdout = io.Discard
			used, err := measure(cmd)
			if err != nil {
				return err
			}
			printRow(job, used)
		}
	}
	return nil
}

// sizeOf returns the bytes of all the files in a folder.
func sizeOf(folder string) (size int64) {
	must(0, filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			size += must(entry.Info()).Size()
		}
		return err
	}))
	return size
}
