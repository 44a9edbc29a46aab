package web

import (
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/app"
)

// correctionForm offers one field with its present value.
type correctionForm struct {
	Field, Value string
	// Choices holds the values that it can have, when they are fixed.
	Choices   []string
	Corrected bool
}

func correctionForms(d *document.Document) []correctionForm {
	var forms []correctionForm
	for _, field := range document.EditableFields {
		forms = append(forms, correctionForm{field, *d.Field(field), app.Vocabulary(app.Facet(field)), d.Evidence[field].Method == app.Corrected})
	}
	status := correctionForm{Field: app.StatusField, Choices: app.Vocabulary(app.FacetStatus), Corrected: d.Evidence["validity"].Method == app.Corrected}
	if d.Validity != nil {
		status.Value = string(d.Validity.Status)
	}
	return append(forms, status)
}

// correct saves or takes back one field's correction. Saving the value that the field has changes nothing.
func (s *Server) correct(v *visit) error {
	p, err := s.lib.Document(v.context(), v.r.PathValue("id"))
	if err != nil {
		return err
	}
	field, value := v.r.PostFormValue("field"), new(v.r.PostFormValue("value"))
	isUntouched := slices.ContainsFunc(correctionForms(&p.Doc), func(f correctionForm) bool { return f.Field == field && f.Value == *value })
	if v.r.PostForm.Has("undo") {
		value, isUntouched = nil, false
	}
	if !isUntouched {
		if err := s.lib.Correct(v.context(), p.Doc.ID, field, value); err != nil {
			return err
		}
	}
	return v.redirect(v.Link("/documents/"+p.Doc.ID) + "#correct-" + field)
}
