package web

import (
	"mime"
	"net/http"
	"time"
)

func download(w http.ResponseWriter, mediaType, name string) {
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// patient writes a long answer for as long as its reader keeps reading.
type patient struct{ w http.ResponseWriter }

func (p patient) Write(data []byte) (int, error) {
	_ = http.NewResponseController(p.w).SetWriteDeadline(time.Now().Add(requestTimeout)) // without a deadline it still writes
	return p.w.Write(data)
}
