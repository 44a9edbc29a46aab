package web

import (
	"slices"

	"github.com/actalib/acta/internal/app"
)

// lesson shows the rule that a source's corrections of a field lead to, and its effect.
func (s *Server) lesson(v *visit) error {
	if !v.Admin() {
		return v.askToLogIn()
	}
	lesson, err := s.lib.Lesson(v.context(), v.Param("name"), v.Param("field"))
	if err != nil {
		return err
	}
	return v.render("lesson", v.T("teach"), lesson)
}

func (s *Server) teach(v *visit) (err error) {
	if v.r.PostForm.Has("forget") {
		err = s.lib.ForgetLessons(v.context(), v.Param("name"))
	} else {
		err = s.lib.Teach(v.context(), v.Param("name"), v.Param("field"))
	}
	if err != nil {
		return err
	}
	return v.redirect(sourcePath(v.Param("name")))
}

// Teaches reports whether a form's correction can become a rule of the document's source.
func (f correctionForm) Teaches() bool {
	return f.Corrected && slices.Contains(app.TeachableFields, f.Field)
}
