package e2e

import (
	"fmt"
	"strings"
	"testing"
)

func TestAnalyzeKeepsOrderAndGoesOnAfterABadLine(t *testing.T) {
	u := newUser(t)
	register := u.write("places.csv", "iri;type;name\nurn:alcañiz;place;Alcañiz\n")
	var input strings.Builder
	input.WriteString("\ufeff{\"id\": \"empty\", \"text\": \"\"}\r\n\nnot JSON\n")
	const texts = 40
	for i := range texts { // the earlier take longer
		fmt.Fprintf(&input, "{\"id\": %d, \"text\": %q}\n", i, strings.Repeat("Abren dos hospitales en Alcañiz. ", 10*(texts-i)))
	}
	stdout, stderr, status := u.try("analyze", u.write("texts.jsonl", input.String()), "--register", register)
	lines := strings.Split(strings.TrimSpace(stdout), "\n")
	if status != 1 || !strings.Contains(stderr, "line 3") || len(lines) != texts+2 {
		t.Fatalf("exit %d, %d lines, %s", status, len(lines), stderr)
	}
	if lines[0] != `{"id":"empty"}` || !strings.HasPrefix(lines[1], `{"error":"line 3: `) {
		t.Errorf("got %q", lines[:2])
	}
	for i, line := range lines[2:] {
		if !strings.HasPrefix(line, fmt.Sprintf(`{"id":%d,"lang":"es","lemmas":["abrir","dos","hospital","alcañiz"`, i)) ||
			!strings.Contains(line, `"entities":[{"text":"Alcañiz","type":"place","iri":"urn:alcañiz"}],"summary":"Abren dos hospitales en Alcañiz."`) ||
			!strings.HasSuffix(line, `"sector":"salud"}`) {
			t.Fatalf("line %d is %.100s…%s", i, line, line[len(line)-250:])
		}
	}
}
