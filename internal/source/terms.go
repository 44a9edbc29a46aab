package source

import (
	"regexp"
	"strings"

	"github.com/actalib/acta/internal/setting"
)

// Terms say who publishes a catalogue or one of its datasets, and under which licence.
type Terms struct {
	// Publisher is an IRI; a DIR3 code is turned into one.
	Publisher     string `yaml:"publisher" json:"publisher,omitempty"`
	PublisherName string `yaml:"publisher_name" json:"publisher_name,omitempty"`
	License       string `yaml:"license" json:"license,omitempty"`
}

// DIR3 begins the IRI of each body in Spain's common directory.
const DIR3 = "http://datos.gob.es/recurso/sector-publico/org/Organismo/"

var dir3Code = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]{4}\d{4}$`)

// Normalize checks the terms, and turns a DIR3 code into its IRI.
func (t *Terms) Normalize() error {
	if dir3Code.MatchString(t.Publisher) {
		t.Publisher = DIR3 + strings.ToUpper(t.Publisher)
	}
	if t.Publisher != "" && !setting.IsIRI(t.Publisher) {
		return setting.Faultf("publisher", "%q is neither a DIR3 code nor an IRI; a name goes in publisher_name", t.Publisher)
	}
	if t.License != "" && !setting.IsIRI(t.License) {
		return setting.Faultf("license", "%q is not a licence's URL, such as https://creativecommons.org/licenses/by/4.0/", t.License)
	}
	return nil
}
