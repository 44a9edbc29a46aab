package config

import (
	"cmp"
	"net/mail"
	"net/url"
	"regexp"
	"strings"

	"golang.org/x/text/language"

	"github.com/actalib/acta/internal/setting"
	"github.com/actalib/acta/internal/source"
)

// The values of Config.Triplestore that are not a URL.
const (
	TriplestoreAuto = "auto"
	TriplestoreNone = "none"
)

// Linked says how documents are published as RDF.
type Linked struct {
	// Base and Subject make a document's IRI; Subject may hold {id}, {sector} and {code}.
	Base    string `yaml:"base"`
	Subject string `yaml:"subject"`
	// URLCodes maps the beginning of a URL to what stands for it in {code}.
	URLCodes map[string]string `yaml:"url_codes"`
	Graph    string            `yaml:"graph"`

	// UpdateURL and GraphStoreURL are for a store that takes writes elsewhere than queries.
	UpdateURL     string `yaml:"update_url"`
	GraphStoreURL string `yaml:"graph_store_url"`
	// CredentialsFile holds "user:password".
	CredentialsFile string           `yaml:"credentials_file"`
	QueryTimeout    setting.Duration `yaml:"query_timeout"`
	// AllGraphs opens every graph of a shared Virtuoso to the web's queries, not only the library's.
	AllGraphs bool `yaml:"all_graphs"`
}

// Catalog describes the DCAT catalogue.
type Catalog struct {
	Title       string `yaml:"title"`
	Description string `yaml:"description"`
	// Language is that of the title and description.
	Language     string `yaml:"language"`
	source.Terms `yaml:",inline"`
	// Contact, Places and Keywords are those of every dataset. Places are IRIs.
	Contact  Contact      `yaml:"contact"`
	Places   setting.List `yaml:"place"`
	Keywords setting.List `yaml:"keywords"`
}

// Contact is where a catalogue's users may write to.
type Contact struct {
	Name  string `yaml:"name"`
	Email string `yaml:"email"`
	URL   string `yaml:"url"`
}

func (c Contact) check() error {
	_, unreadable := mail.ParseAddress("<" + c.Email + ">")
	switch {
	case c == Contact{}:
		return nil
	case c.Name == "" || c.Email == "" && c.URL == "":
		return setting.Faultf("contact", "needs a name, and an email or a url")
	case c.Email != "" && unreadable != nil:
		return setting.Faultf("contact", "%q is not an email address", c.Email)
	case c.URL != "" && !setting.IsIRI(c.URL):
		return setting.Faultf("contact", "%q is not a URL", c.URL)
	}
	return nil
}

var (
	subjectForm = regexp.MustCompile(`^(?:[\w./~:-]|\{(?:id|sector|code)\})*$`)
	urlCode     = regexp.MustCompile(`^\w+$`)
)

// NormalizeTriplestore checks a value of the triplestore setting, and gives it one spelling.
func NormalizeTriplestore(value string) (string, error) {
	value = strings.TrimSpace(value)
	switch strings.ToLower(value) {
	case "", TriplestoreAuto:
		return TriplestoreAuto, nil
	case TriplestoreNone, "off", "false":
		return TriplestoreNone, nil
	}
	if u, err := url.Parse(value); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return "", setting.Faultf("triplestore", "must be auto, none, or a SPARQL endpoint's http(s) URL") // the value may hold a password
	}
	return value, nil
}

func (l *Linked) normalize(dir string) error {
	l.CredentialsFile = anchor(dir, l.CredentialsFile)
	for key, iri := range map[string]string{"base": l.Base, "graph": l.Graph} {
		if iri != "" && !setting.IsIRI(iri) {
			return setting.Faultf(key, "%q is not an IRI such as https://data.example.org/", iri)
		}
	}
	if l.Subject != "" && (!subjectForm.MatchString(l.Subject) || !strings.Contains(l.Subject, "{id}") && !strings.Contains(l.Subject, "{code}")) {
		return setting.Faultf("subject", `%q must be a path with {id} or {code}, and may hold {sector}, as in "{sector}/documents/{id}"`, l.Subject)
	}
	for prefix, code := range l.URLCodes {
		if !urlCode.MatchString(code) {
			return setting.Faultf("url_codes", "the code of %q must be letters or digits", prefix)
		}
		for other, otherCode := range l.URLCodes {
			if other != prefix && strings.HasPrefix(otherCode, code) {
				return setting.Faultf("url_codes", "the code of %q begins with that of %q, so two URLs could share an IRI", other, prefix)
			}
		}
	}
	return nil
}

func (c *Catalog) normalize() error {
	if c.Language != "" {
		tag, err := language.Parse(c.Language)
		if err != nil {
			return setting.Faultf("language", "%q is not a language code such as es or zh", c.Language)
		}
		c.Language = tag.String()
	}
	for _, place := range c.Places {
		if !setting.IsIRI(place) {
			return setting.Faultf("place", "%q is not an IRI such as http://datos.gob.es/recurso/sector-publico/territorio/Autonomia/Aragon", place)
		}
	}
	return cmp.Or(c.Contact.check(), c.Normalize())
}
