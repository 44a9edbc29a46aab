package rdf

import (
	"encoding/xml"
	"fmt"
	"strings"
)

// XML is RDF/XML. It can write only predicates that end in a name, as all of Acta's do.
var XML = Syntax{
	Name:      "rdfxml",
	Extension: ".rdf",
	MediaType: "application/rdf+xml",
	head:      xml.Header + "<rdf:RDF " + declare("xmlns:%s=%q", "\n  ") + ">\n",
	tail:      "</rdf:RDF>\n",
	node:      (*Node).appendXML,
}

func (n *Node) appendXML(out []byte) []byte {
	out = fmt.Appendf(out, "<rdf:Description rdf:about=\"%s\">\n", escapeXML(n.Subject.value))
	for _, p := range n.properties {
		element, namespace := prefixed(p.predicate), ""
		if element == "" {
			cut := strings.LastIndexAny(p.predicate, "/#") + 1
			element, namespace = p.predicate[cut:], ` xmlns="`+escapeXML(p.predicate[:cut])+`"`
		}
		for _, object := range p.objects {
			value, attributes := escapeXML(object.value), namespace
			switch {
			case object.isIRI:
				value, attributes = "", attributes+` rdf:resource="`+value+`"`
			case object.language != "":
				attributes += ` xml:lang="` + escapeXML(object.language) + `"`
			case object.datatype != "":
				attributes += ` rdf:datatype="` + escapeXML(object.datatype) + `"`
			}
			out = fmt.Appendf(out, "  <%s%s>%s</%[1]s>\n", element, attributes, value)
		}
	}
	return append(out, "</rdf:Description>\n"...)
}

func escapeXML(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder never fails
	return escaped.String()
}
