package gate_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/actalib/acta/internal/linked/gate"
)

var passing = map[string]string{
	`ASK { <urn:s> (<urn:p>|<urn:q>) ?o }`:                          `ASK { <urn:s> ( <urn:p> | <urn:q> ) ?o }`,
	"prefix e: <http://e/> select * { ?s e:a.b e:c\\(d. } # insert": `select * { ?s <http://e/a.b> <http://e/c(d> . }`,
	"BASE <http://e/a/> PREFIX : <../b#> ASK { <c> :d [] }":         `ASK { <http://e/a/c> <http://e/b#d> [ ] }`,
	`ASK { ?s ?p 'DELETE "x"'@es, '''a'b''', "\u00e9\t", "" }`:      `ASK { ?s ?p "DELETE \"x\""@es , "a'b" , "é\u0009" , "" }`,
	`ASK { FILTER(xsd:int(?service)<=-1.5 && ?a < 2) }`:             `ASK { FILTER ( <http://www.w3.org/2001/XMLSchema#int> ( ?service ) <= -1.5 && ?a < 2 ) }`,
	`ASK { ?s a/rdf:rest* "1"^^xsd:int. }`:                          `ASK { ?s a / <http://www.w3.org/1999/02/22-rdf-syntax-ns#rest> * "1"^^<http://www.w3.org/2001/XMLSchema#int> . }`,
}

var refused = map[string]string{
	"ASK { { SELECT * FROM <urn:a> {} } }":                 "outermost query",
	"ASK { { SELECT * {} ORDER BY ?a <http://e/f>(?a) } }": "called as a function",
	"ASK { FILTER <http://e/f>(1) }":                       "called as a function",
	"ASK {" + strings.Repeat("a.", gate.MaxBytes/2-3):      "not closed",
	"":                                                             "empty",
	"INSERT DATA { <urn:a> <urn:b> 1 }":                            "only reads",
	"ASK {} ; CLEAR ALL":                                           "one query",
	"ASK {}\nload <http://e/>":                                     "line 2: LOAD is an update",
	"ASK { SERVICE <http://e/> {} }":                               "fetch a URL",
	`ASK { \u0053ERVICE <http://e/> {}}`:                           "cannot go on",
	`DEFINE get:soft "soft" ASK {}`:                                "DEFINE is not a word",
	`ASK FROM <http://e/> OPTION (get:soft "soft") {}`:             "OPTION is not a word",
	"SELECT (bif:now() AS ?x) {}":                                  "own functions",
	"SELECT (<sql:f>() AS ?x) {}":                                  "own functions",
	`SELECT (<\u0062if:now>() AS ?x) {}`:                           "own functions",
	"PREFIX x: <bi> ASK { ?s x:f:contains 'a' }":                   "own functions",
	"PREFIX xsd: <bif:> SELECT (xsd:now() AS ?x) {}":               "own functions",
	"ASK { ?s <http://www.openlinksw.com/schemas/bif#contains> 1}": "own functions",
	"SELECT (<http://e/f> # c\n() AS ?x) {}":                       "called as a function",
	"ASK FROM <file:///tmp/x> {}":                                  "absolute IRI of data",
	"ASK { ?s ex:p ?o }":                                           "prefix ex: is not declared",
	"ASK { ?s ?p 'open }":                                          "cannot go on",
	`ASK { FILTER(REGEX(?a, "\d")) }`:                              "no escape",
	"ASK { `x` }":                                                  "cannot go on",
	"ASK {}}":                                                      "closes no bracket",
	"ASK " + strings.Repeat("{", 65):                               "nested",
	strings.Repeat(" ", gate.MaxBytes+1):                           "longer than",
}

func TestQueriesAreWrittenAnew(t *testing.T) {
	for given, want := range passing {
		if query, err := gate.Check(given); err != nil || strings.TrimSpace(query.Text) != want {
			t.Errorf("%s\n gives %+v, %v\n want %s", given, query, err, want)
		}
	}
	query, err := gate.Check("SELECT * FROM <urn:a> FROM NAMED <urn:b> { GRAPH ?g { SELECT * {} LIMIT 3 } } LIMIT 7")
	if err != nil || query.Form != gate.Select || query.Limit != 7 || !query.UsesGraph || fmt.Sprint(query.From) != "{[urn:a] [urn:b]}" || strings.Contains(query.Text, "FROM") {
		t.Errorf("%+v, %v", query, err)
	}
}

func TestRefusals(t *testing.T) {
	for given, cause := range refused {
		if _, err := gate.Check(given); !errors.Is(err, gate.ErrRefused) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.80s: %v, want %q", given, err, cause)
		}
	}
}

// What has passed must read as the same tokens again, or a store could see something else in it.
func FuzzCheck(f *testing.F) {
	for _, cases := range []map[string]string{passing, refused} {
		for given := range cases {
			f.Add(given[:min(len(given), 200)])
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		first, err := gate.Check(text)
		if err != nil {
			return
		}
		if second, err := gate.Check(first.Text); err != nil || second.Text != first.Text {
			t.Errorf("%q reads again as %+v: %v", first.Text, second, err)
		}
	})
}

func FuzzForVirtuoso(f *testing.F) {
	for _, seed := range []string{
		`SELECT (REPLACE(?t, "\\w", "é$1") AS ?x) (MIN(?t) AS ?y) { ?d ?p ?t OPTIONAL { FILTER(?t = ?d) } } GROUP BY IF(?t, 1, 2)`,
		`SELECT (GROUP_CONCAT(?t; SEPARATOR="、") AS ?x) { VALUES (?t) {("é"^^xsd:string)} FILTER sameTerm(?t, "é") }`,
		`ASK { FILTER } GROUP BY`, `SELECT REGEX() MIN() GROUP_CONCAT(;) {} GROUP BY IF`, `ASK { VALUES }`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		query, err := gate.Check(text)
		if err != nil {
			return
		}
		mended, _ := query.ForVirtuoso(true)
		// It adds one function of the store's, and nothing else that the gate would refuse.
		_, err = gate.Check(strings.ReplaceAll(mended, "bif:charset_recode", "CONCAT"))
		if err != nil && !strings.Contains(err.Error(), "nested") && !strings.Contains(err.Error(), "longer") {
			t.Errorf("%q became %q: %v", text, mended, err)
		}
	})
}
