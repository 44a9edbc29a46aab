package virtuoso

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
)

const (
	settingsFile = "server.json"
	iniFile      = "virtuoso.ini"
)

// settings are what a process needs to join a folder's server.
type settings struct {
	Folder   string `json:"folder"`
	Password string `json:"password"`
	// SQL and HTTP are addresses, empty until they are chosen.
	SQL  string `json:"sql"`
	HTTP string `json:"http"`
}

func (s *settings) path(name string) string { return filepath.Join(s.Folder, name) }

func readSettings(folder string) (s settings, err error) {
	folder, err = filepath.Abs(folder)
	if err == nil {
		folder, err = filepath.EvalSymlinks(folder)
	}
	if err != nil {
		return s, err
	}
	text, err := os.ReadFile(filepath.Join(folder, settingsFile))
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return s, err
	}
	// In a copy of the folder, the ports and password are those of the original's server.
	if known := json.Unmarshal(text, &s) == nil; known && s.Folder == folder {
		return s, nil
	}
	s = settings{Folder: folder, Password: rand.Text()}
	return s, s.removeDatabase()
}

func (s *settings) choosePorts() error {
	for _, address := range []*string{&s.SQL, &s.HTTP} {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return err
		}
		defer listener.Close()
		*address = listener.Addr().String()
	}
	return nil
}

func (s *settings) removeDatabase() (err error) {
	for _, extension := range []string{"db", "trx", "tdb", "pxa", "lck"} {
		err = cmp.Or(err, os.RemoveAll(s.path("virtuoso."+extension)))
	}
	return err
}

// save writes the settings, for other processes and for Virtuoso.
func (s *settings) save(options Options) error {
	// Buffers hold 8 KiB each, and take memory only once they are used.
	ini := fmt.Sprintf(`[Database]
DatabaseFile=virtuoso.db
MaxCheckpointRemap=20000
[Parameters]
ServerPort=%[1]s
DisableUnixSocket=1
NumberOfBuffers=40000
MaxDirtyBuffers=30000
MaxQueryMem=512M
MaxSortedTopRows=%[3]d
DirsAllowed=none
[HTTPServer]
ServerPort=%[2]s
ServerRoot=none
ServerThreads=20
MaxKeepAlives=20
[SPARQL]
ResultSetMaxRows=%[3]d
`, s.SQL, s.HTTP, options.MaxRows)
	text, err := json.Marshal(s)
	partial := s.path(settingsFile + ".partial")
	if err := errors.Join(err, os.WriteFile(s.path(iniFile), []byte(ini), 0o600), os.WriteFile(partial, text, 0o600)); err != nil {
		return err
	}
	return os.Rename(partial, s.path(settingsFile))
}
