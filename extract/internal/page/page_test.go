package page

import (
	"testing"

	whatwg "github.com/nlnwa/whatwg-url/url"
	"pgregory.net/rapid"
)

func TestNormalAddressesAreLeftAloneByTheStandard(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		address := rapid.StringMatching(isNormal.Regexp().String()).Draw(t, "address")
		parsed, err := whatwg.Parse(address)
		if err != nil || parsed.Href(false) != address {
			t.Fatalf("%v, %v", parsed, err)
		}
	})
}

func TestElementAtUndoesXPath(t *testing.T) {
	p, err := Parse([]byte(`<div><p>a</p><o:p>b</o:p><p>c<b>d</b></p><o:p>e</o:p></div><div>f</div>`), "", "")
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range p.Elements[1:] {
		if path := XPath(e.Node); ElementAt(p.Root, path) != e.Node {
			t.Errorf("%s is not found again", path)
		}
	}
	for _, path := range []string{"", "/html", "/html[2]/body[1]", "/html[1]/body[x]"} {
		if ElementAt(p.Root, path) != nil {
			t.Errorf("%q is found", path)
		}
	}
}
