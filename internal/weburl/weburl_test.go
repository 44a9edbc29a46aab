package weburl

import "testing"

func TestCanonical(t *testing.T) {
	for given, want := range map[string]string{
		"HTTP://Example.ORG:80/a/../b#top":                                            "http://example.org/b",
		"https://user:secret@example.org":                                             "https://example.org/",
		"https://example.org/a?utm_source=x&id=7&fbclid=y":                            "https://example.org/a?id=7",
		"https://example.org/a;jsessionid=AB12?PHPSESSID=9":                           "https://example.org/a",
		"https://example.org/api?page=2&sid=755001":                                   "https://example.org/api?page=2&sid=755001",
		"https://example.org/a?sid=0123456789abcdef0123456789abcdef":                  "https://example.org/a?sid=0123456789abcdef0123456789abcdef",
		`https://example.org\docs\100%.pdf`:                                           "https://example.org/docs/100%25.pdf",
		"https://пример.example/закон":                                                "https://xn--e1afmkfd.example/%D0%B7%D0%B0%D0%BA%D0%BE%D0%BD",
		"https://example.org/pleno?session_id=412&sessionId=0123456789abcdef01234567": "https://example.org/pleno?session_id=412",
		"https://example.org/app#/doc?id=7":                                           "https://example.org/app#/doc?id=7",
		"https://example.org/app#/":                                                   "https://example.org/app",
		"https://example.org/app#/a#list&url=b":                                       "https://example.org/app",
		"mailto:office@example.org":                                                   "",
		"example.org/news":                                                            "",
	} {
		if got, err := Canonical(given); got != want || (err != nil) != (want == "") {
			t.Errorf("Canonical(%q) = %q, %v; want %q", given, got, err, want)
		}
	}
}

func TestResolveKeepsAnotherEncodingsBytes(t *testing.T) {
	if got, err := Resolve("http://example.org/a/b", "\xce\xc4.doc"); got != "http://example.org/a/%CE%C4.doc" {
		t.Error(got, err)
	}
}

func TestScope(t *testing.T) {
	scope := NewScope([]string{"https://www.city.gov.cn/list/", "http://127.0.0.1:8000/"}, []string{"Files.example.org", "https://*.пример.example/"})
	for address, want := range map[string]bool{
		"http://data.city.gov.cn/a":     true,
		"https://other.gov.cn/a":        false,
		"https://notcity.gov.cn/a":      false,
		"https://files.example.org/a":   true,
		"https://xn--e1afmkfd.example/": true,
		"https://example.org/a":         false,
		"http://127.0.0.1:8000/a":       true,
		"http://127.0.0.1:8001/a":       false,
	} {
		if scope.Contains(address) != want {
			t.Errorf("Contains(%q) = %v", address, !want)
		}
	}
}

func TestSiteOnASharedDomainStaysHome(t *testing.T) {
	for _, c := range []struct {
		start, address string
		want           bool
	}{
		{"https://olmo.sede.example/", "https://olmo.sede.example/board", true},
		{"https://olmo.sede.example/", "https://files.olmo.sede.example/1.pdf", true},
		{"https://olmo.sede.example/", "https://pino.sede.example/", false},
		{"https://www.olmo.example/", "https://news.olmo.example/", true},
	} {
		if got := NewSiteScope([]string{c.start}, nil).Contains(c.address); got != c.want {
			t.Errorf("%s contains %s: %v", c.start, c.address, got)
		}
	}
}

func TestWithinTakesWholeSegments(t *testing.T) {
	within := Within{"/news/", "files.example.org", "example.org/政策"}
	for address, want := range map[string]bool{
		"https://example.org/news":                 true,
		"https://example.org/news?page=2":          true,
		"https://example.org/news/1.html":          true,
		"https://example.org/newsletter":           false,
		"https://files.example.org/any":            true,
		"https://example.org/%E6%94%BF%E7%AD%96/1": true,
		"https://other.example/政策/1":               false,
	} {
		if within.Contains(address) != want {
			t.Errorf("Contains(%q) = %v", address, !want)
		}
	}
}

func TestSessionIsTheIDThatLinksShare(t *testing.T) {
	const one, other = "sid=0123456789abcdef0123456789", "sid=9876543210abcdef0123456789"
	if got := SessionIn([]string{"/a?id=1&" + one, "/a?id=2&" + one, "/"}); got != one {
		t.Errorf("a shared id gives %q", got)
	}
	if got := SessionIn([]string{"/a?" + one, "/a?" + other}); got != "" {
		t.Errorf("documents' own ids give %q", got)
	}
}

func TestShapeMasksNumbersAndValues(t *testing.T) {
	if a, b := Shape("http://example.org/2024/05/a1f3.html?x=1&y=2"), Shape("http://example.org/2019/12/77.html?y=9&x="); a != b {
		t.Errorf("%s is not %s", a, b)
	}
	if Shape("http://example.org/news/1") == Shape("http://example.org/laws/1") {
		t.Error("two columns have one shape")
	}
}

func FuzzCanonical(f *testing.F) {
	f.Add("https://example.org/a;jsessionid=1?utm_x=1&b=%zz#c")
	f.Fuzz(func(t *testing.T, address string) {
		once, err := Canonical(address)
		if err != nil {
			return
		}
		if len(once) > MaxLength || once[:4] != "http" {
			t.Errorf("Canonical(%q) = %q", address, once)
		}
	})
}

func TestHideKeys(t *testing.T) {
	for given, want := range map[string]string{
		"http://a/?api_key=1&page=2: HTTP 500":   "http://a/?api_key=hidden&page=2: HTTP 500",
		"http://a/?p=1&accessToken=a.b-c%3D":     "http://a/?p=1&accessToken=hidden",
		"http://a/?key=0123456789abcdef0123":     "http://a/?key=hidden",
		"http://a/?key=news&keyword=1&tokens=10": "http://a/?key=news&keyword=1&tokens=10",
	} {
		if got := HideKeys(given); got != want {
			t.Errorf("%s, want %s", got, want)
		}
	}
}
