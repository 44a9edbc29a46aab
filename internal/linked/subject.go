package linked

import (
	"encoding/base64"
	"net/url"
	"regexp"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/formats/rdf"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/lang/nti"
)

// maxCode keeps a subject below the length at which Virtuoso shortens an IRI.
const maxCode = 1600

// defaultSector is that of a document whose own is unknown.
const defaultSector = "sector-publico"

func sectorOf(slug string) string {
	if nti.Index(slug) < 0 {
		return defaultSector
	}
	return slug
}

// Subject returns a document's IRI.
func (m *Mapping) Subject(d *document.Document) rdf.Term {
	subject := strings.ReplaceAll(strings.ReplaceAll(m.pattern, "{id}", d.ID), "{sector}", sectorOf(d.Sector))
	if strings.Contains(subject, "{code}") {
		subject = strings.ReplaceAll(subject, "{code}", m.code(d.URL))
	}
	return rdf.IRI(m.base + subject)
}

// code is the code of a URL's longest listed beginning, then the rest in base64.
func (m *Mapping) code(address string) string {
	longest := ""
	for prefix := range m.codes {
		if len(prefix) > len(longest) && strings.HasPrefix(address, prefix) {
			longest = prefix
		}
	}
	code := m.codes[longest] + base64.RawURLEncoding.EncodeToString([]byte(address[len(longest):]))
	if len(code) > maxCode {
		return "~" + ident.PublicID(address)
	}
	return code
}

// Identify returns the id of the document that an IRI stands for, under whatever sector, or "".
func (m *Mapping) Identify(iri string) string {
	rest, ok := strings.CutPrefix(iri, m.base)
	found := m.matcher.FindStringSubmatch(rest)
	if !ok || found == nil {
		return ""
	}
	if at := m.matcher.SubexpIndex("id"); at >= 0 {
		return found[at]
	}
	code := found[m.matcher.SubexpIndex("code")]
	if id, ok := strings.CutPrefix(code, "~"); ok {
		return id
	}
	start := ""
	for prefix, short := range m.codes {
		if rest, ok := strings.CutPrefix(code, short); ok {
			start, code = prefix, rest
			break
		}
	}
	end, err := base64.RawURLEncoding.DecodeString(code)
	if err != nil {
		return ""
	}
	return ident.PublicID(start + string(end))
}

// IdentifyPath is Identify for the path of a request, whatever host it came to.
func (m *Mapping) IdentifyPath(path string) string {
	base, err := url.Parse(m.base)
	if err != nil {
		return ""
	}
	return m.Identify(base.Scheme + "://" + base.Host + path)
}

func matcherOf(pattern string) *regexp.Regexp {
	return regexp.MustCompile("^" + strings.NewReplacer(`\{id\}`, `(?P<id>[0-9a-f]{16})`, `\{sector\}`, `[a-z-]+`, `\{code\}`, `(?P<code>[\w~-]+)`).
		Replace(regexp.QuoteMeta(pattern)) + "$")
}
