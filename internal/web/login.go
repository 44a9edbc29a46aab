package web

import (
	"errors"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/actalib/acta/internal/app"
)

const (
	sessionCookie      = "acta_session"
	wrongPasswordDelay = 300 * time.Millisecond
)

// roleOf goes by a request's password, or else by its session.
func (s *Server) roleOf(r *http.Request) (app.Role, error) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if strings.EqualFold(scheme, "Bearer") {
		return s.keys.RoleOfPassword(token), nil
	}
	if _, password, ok := r.BasicAuth(); ok {
		return s.keys.RoleOfPassword(password), nil
	}
	return s.keys.RoleOfSession(r.Context(), sessionToken(r))
}

func sessionToken(r *http.Request) string {
	cookie, err := r.Cookie(sessionCookie)
	if err != nil {
		return ""
	}
	return cookie.Value
}

type loginView struct{ Next string }

func (s *Server) loginForm(v *visit) error {
	return v.render("login", v.T("log_in"), loginView{Next: v.r.FormValue("next")})
}

// ownPath keeps a login from leading to another site.
var ownPath = regexp.MustCompile(`^/(?:[\w?][^\\\x00-\x1f]*)?$`)

func (s *Server) login(v *visit) error {
	next := v.r.PostFormValue("next")
	token, err := s.keys.LogIn(v.context(), v.r.PostFormValue("password"))
	if errors.Is(err, app.ErrPassword) {
		time.Sleep(wrongPasswordDelay)
		v.Problem = &problem{Words: v.T("wrong_password"), status: http.StatusUnauthorized}
		return v.render("login", v.T("log_in"), loginView{Next: next})
	}
	if err != nil {
		return err
	}
	if err := s.keys.LogOut(v.context(), sessionToken(v.r)); err != nil { // the cookie that is replaced
		return err
	}
	s.setCookie(v, sessionCookie, token, app.SessionLife)
	if !ownPath.MatchString(next) {
		next = "/"
	}
	return v.redirect(next)
}

func (s *Server) logout(v *visit) error {
	if err := s.keys.LogOut(v.context(), sessionToken(v.r)); err != nil {
		return err
	}
	s.setCookie(v, sessionCookie, "", -time.Second)
	return v.redirect("/")
}

func (s *Server) setCookie(v *visit, name, value string, life time.Duration) {
	http.SetCookie(v.w, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(life.Seconds()), HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: strings.HasPrefix(s.lib.Config.PublicURL, "https://"),
	})
}
