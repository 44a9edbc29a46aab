package web

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/ident"
)

func formPart(name, value string) string {
	return fmt.Sprintf("--part\r\nContent-Disposition: form-data; name=%s\r\n\r\n%s\r\n", name, value)
}

const (
	formEnd  = "--part--\r\n"
	oneFile  = `"files"; filename="aviso.txt"`
	formType = "multipart/form-data; boundary=part"
)

func (s *testServer) sendForm(body string) (status int, page string) {
	reply := s.ask("POST "+uploadPath, body, "Content-Type", formType, "Authorization", "Bearer "+testPassword)
	return reply.Code, reply.Body.String()
}

func TestAnUploadHasLimits(t *testing.T) {
	s := newTestServer(t, config.Config{})
	file := formPart(oneFile, "Aviso del corte de agua\nSe corta el agua el lunes.")
	for name, c := range map[string]struct {
		form string
		want int
	}{
		"the longest region": {formPart("region", strings.Repeat("a", maxValueBytes)), http.StatusOK},
		"a longer one":       {formPart("region", strings.Repeat("a", maxValueBytes+1)), http.StatusBadRequest},
		"the most parts":     {strings.Repeat(formPart("other", ""), maxUploadParts-1), http.StatusOK},
		"one more":           {strings.Repeat(formPart("other", ""), maxUploadParts), http.StatusBadRequest},
	} {
		if status, _ := s.sendForm(c.form + file + formEnd); status != c.want {
			t.Errorf("%s: status %d, want %d", name, status, c.want)
		}
	}
}

func FuzzUpload(f *testing.F) {
	s := newTestServer(f, config.Config{})
	f.Add(formPart("source", "mine") + formPart("charset", "gbk") + formPart(oneFile, "Aviso\nSe corta el agua.") + formEnd)
	f.Add(formPart(`"files"; filename="../a.csv"`, "url,title,text\nhttp://a.example/,b,c"))
	f.Fuzz(func(t *testing.T, body string) {
		if status, _ := s.sendForm(body); status >= http.StatusInternalServerError {
			t.Errorf("status %d", status)
		}
	})
}

// FuzzParameters gives the pages that only read any parameters. None fails, and none lets markup through.
func FuzzParameters(f *testing.F) {
	s := newTestServer(f, config.Config{})
	document := "/documents/" + ident.PublicID(fmt.Sprintf("https://example.org/%x", "50%"))
	names := strings.Fields("q region year sort limit offset from on cites entity question by at edition format name lang")
	for name := range names {
		f.Add(uint8(name), "<blink>Of")
	}
	f.Fuzz(func(t *testing.T, name uint8, value string) {
		parameters := url.Values{"q": {"Of"}}
		parameters.Set(names[int(name)%len(names)], value)
		for _, path := range []string{"/", "/ask", "/compare", "/entities", "/feed.atom", "/collection", "/api/v1/search", document, document + "/diff", document + "/elsewhere"} {
			reply := s.ask("GET "+path+"?"+parameters.Encode(), "")
			isPage := strings.Contains(reply.Header().Get("Content-Type"), "ml")
			if reply.Code >= http.StatusInternalServerError || isPage && strings.Contains(reply.Body.String(), "<blink") {
				t.Errorf("%s?%s: status %d\n%.500s", path, parameters.Encode(), reply.Code, reply.Body)
			}
		}
	})
}
