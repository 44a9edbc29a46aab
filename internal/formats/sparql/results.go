package sparql

import (
	"bufio"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/actalib/acta/internal/formats/rdf"
	"github.com/actalib/acta/internal/formats/sheet"
)

// Term is the value of a variable.
type Term struct {
	// Type is "uri", "literal" or "bnode".
	Type     string `json:"type"`
	Value    string `json:"value"`
	Datatype string `json:"datatype,omitempty"`
	Language string `json:"xml:lang,omitempty"`
}

// Solution is one row of results, by variable name.
type Solution map[string]Term

// Results is the answer to a SELECT query or, when Boolean is set, to an ASK query.
type Results struct {
	Variables []string
	Rows      []Solution
	Boolean   *bool
}

// resultsJSON is the shape of the SPARQL 1.1 JSON format.
type resultsJSON struct {
	Head struct {
		Vars []string `json:"vars,omitzero"`
	} `json:"head"`
	Results *bindingsJSON `json:"results,omitempty"`
	Boolean *bool         `json:"boolean,omitempty"`
}

type bindingsJSON struct {
	Bindings []Solution `json:"bindings"`
}

// ReadResults reads results in JSON, in SPARQL 1.1's form or its drafts'.
func ReadResults(in io.Reader) (*Results, error) {
	var answer resultsJSON
	if err := json.NewDecoder(in).Decode(&answer); err != nil || answer.Results == nil && answer.Boolean == nil {
		return nil, errors.Join(errors.New("the answer is not SPARQL results in JSON"), err)
	}
	r := &Results{Variables: answer.Head.Vars, Boolean: answer.Boolean}
	if answer.Results != nil {
		r.Rows = answer.Results.Bindings
	}
	for _, row := range r.Rows {
		for name, term := range row {
			if term.Type == "typed-literal" {
				term.Type = "literal"
				row[name] = term
			}
		}
	}
	return r, nil
}

// Write writes the results in the JSON, XML, CSV or TSV format, as a media type asks.
func (r *Results) Write(out io.Writer, mediaType string) error {
	switch {
	case strings.HasSuffix(mediaType, "xml"):
		return r.writeXML(out)
	case mediaType == "text/csv":
		return writeRows(out, r.table("", Term.cell), ",", "\r\n")
	case mediaType == "text/tab-separated-values":
		return writeRows(out, r.table("?", Term.turtle), "\t", "\n")
	}
	answer := resultsJSON{Boolean: r.Boolean}
	if r.Boolean == nil {
		answer.Head.Vars, answer.Results = append([]string{}, r.Variables...), &bindingsJSON{append([]Solution{}, r.Rows...)}
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(answer)
}

func (r *Results) table(mark string, cell func(Term) string) [][]string {
	if r.Boolean != nil {
		return [][]string{{mark + "boolean"}, {fmt.Sprint(*r.Boolean)}}
	}
	table := make([][]string, len(r.Rows)+1)
	for _, name := range r.Variables {
		table[0] = append(table[0], mark+name)
		for i, row := range r.Rows {
			table[i+1] = append(table[i+1], cell(row[name]))
		}
	}
	return table
}

func writeRows(out io.Writer, rows [][]string, separator, end string) error {
	buffered := bufio.NewWriter(out)
	for _, row := range rows {
		_, _ = buffered.WriteString(strings.Join(row, separator) + end) // Flush returns the error
	}
	return buffered.Flush()
}

// cell writes a CSV field. Package csv would change the line ends within a value along with those of the rows.
func (t Term) cell() string {
	value := t.Value
	if t.Type == "bnode" {
		value = t.turtle()
	} else if t.Datatype == "" || t.Datatype == rdf.XSD+"string" {
		value = sheet.Guard(value)
	}
	if value == "" && t.Type != "" || strings.ContainsAny(value, "\",\r\n") {
		return `"` + strings.ReplaceAll(value, `"`, `""`) + `"`
	}
	return value
}

func (t Term) turtle() string {
	switch {
	case t.Type == "":
		return ""
	case t.Type == "uri":
		return "<" + cmp.Or(rdf.IRI(t.Value).Value(), t.Value) + ">"
	case t.Type == "bnode":
		return fmt.Sprintf("_:b%x", t.Value)
	case t.Datatype != "":
		return rdf.Text(t.Value).String() + "^^<" + t.Datatype + ">"
	}
	return rdf.Tagged(t.Value, t.Language).String()
}

func (r *Results) writeXML(out io.Writer) error {
	type (
		value struct {
			XMLName  xml.Name
			Datatype string `xml:"datatype,attr,omitempty"`
			Language string `xml:"xml:lang,attr,omitempty"`
			Text     string `xml:",chardata"`
		}
		named struct {
			Name  string `xml:"name,attr"`
			Value *value
		}
		result struct {
			Bindings []named `xml:"binding"`
		}
		results struct {
			Rows []result `xml:"result"`
		}
	)
	var answer struct {
		XMLName xml.Name `xml:"http://www.w3.org/2005/sparql-results# sparql"`
		Head    struct {
			Variables []named `xml:"variable"`
		} `xml:"head"`
		Results *results `xml:"results"`
		Boolean *bool    `xml:"boolean"`
	}
	answer.Boolean = r.Boolean
	if r.Boolean == nil {
		answer.Results = &results{make([]result, len(r.Rows))}
	}
	for _, name := range r.Variables {
		answer.Head.Variables = append(answer.Head.Variables, named{Name: name})
		for i, row := range r.Rows {
			if t, bound := row[name]; bound && r.Boolean == nil {
				at := &answer.Results.Rows[i]
				at.Bindings = append(at.Bindings, named{name, &value{xml.Name{Local: t.Type}, t.Datatype, t.Language, t.Value}})
			}
		}
	}
	if _, err := io.WriteString(out, xml.Header); err != nil {
		return err
	}
	return xml.NewEncoder(out).Encode(answer)
}
