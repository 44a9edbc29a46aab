package web

import (
	"net/http"
	"regexp"
	"strings"
	"time"
)

type loginView struct {
	Next  string
	Wrong bool
}

func (s *Server) loginForm(v *visit) error {
	return v.render(http.StatusOK, "login", v.T("log_in"), loginView{Next: v.r.FormValue("next")})
}

// ownPath keeps a login from leading to another site.
var ownPath = regexp.MustCompile(`^/(?:[\w?][^\\\x00-\x1f]*)?$`)

func (s *Server) login(v *visit) error {
	role, next := s.keys.check(v.r.PostFormValue("password")), v.r.PostFormValue("next")
	if role == anyone {
		time.Sleep(300 * time.Millisecond)
		return v.render(http.StatusUnauthorized, "login", v.T("log_in"), loginView{Next: next, Wrong: true})
	}
	s.setCookie(v, sessionCookie, session(s.keys.hashes[role], time.Now().Add(sessionLife).Unix()), sessionLife)
	if !ownPath.MatchString(next) {
		next = "/"
	}
	return v.redirect(next)
}

func (s *Server) logout(v *visit) error {
	s.setCookie(v, sessionCookie, "", -time.Second)
	return v.redirect("/")
}

func (s *Server) setCookie(v *visit, name, value string, life time.Duration) {
	http.SetCookie(v.w, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(life.Seconds()), HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: strings.HasPrefix(s.lib.Config.PublicURL, "https://"),
	})
}
