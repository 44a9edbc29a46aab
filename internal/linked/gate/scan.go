package gate

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

type kind int

const (
	end kind = iota
	space
	literal
	iriRef
	variable
	languageTag
	number
	prefixedName
	word
	punctuation
)

// token's text is a literal's or an IRI's without its delimiters and escapes.
type token struct {
	kind kind
	text string
}

func (t token) is(keyword string) bool { return t.kind == word && strings.EqualFold(t.text, keyword) }

const (
	nameChar  = `[\pL\pN\pM_·-]`
	localChar = `(?:` + nameChar + `|:|%[0-9A-Fa-f]{2}|\\[_~.!$&'()*+,;=/?#@%-])`
)

// maxPrefix is the longest prefix of a name, in bytes.
const maxPrefix = 128

type terminal struct {
	kind    kind
	pattern *regexp.Regexp
}

// terminals are those of the SPARQL 1.1 grammar; the first that matches is taken. Blank nodes pass as variables do.
var terminals = sync.OnceValue(func() []terminal {
	of := func(kind kind, pattern string) terminal {
		return terminal{kind, regexp.MustCompile(`^(?:` + pattern + `)`)}
	}
	return []terminal{
		of(space, `[\s\p{Zs}]+|#[^\r\n]*`),
		of(literal, `"""(?:"{0,2}(?:[^"\\]|\\.))*"""|'''(?:'{0,2}(?:[^'\\]|\\.))*'''|"(?:[^"\\\r\n]|\\.)*"|'(?:[^'\\\r\n]|\\.)*'`),
		of(iriRef, "<(?:[^<>\"{}|^`\\\\\\x00-\\x20]|\\\\[uU])*>"),
		of(variable, `[?$][\pL\pN_]+|_:\w+`),
		of(languageTag, `@[A-Za-z]+(?:-[A-Za-z0-9]+)*`),
		of(number, `[+-]?(?:\d+\.\d*[eE][+-]?\d+|\d*\.?\d+(?:[eE][+-]?\d+)?)`),
		of(prefixedName, `(?:\pL(?:\.*`+nameChar+`)*)?:(?:`+localChar+`(?:\.*`+localChar+`)*)?`),
		of(word, `\pL[\pL\pN_]*`),
		of(punctuation, `\^\^|&&|\|\||[!<>]=|[-+*/|^?!=<>(){}\[\].,;]`),
	}
})

type scanner struct {
	rest string
	// line counts from zero.
	line int
}

func (s *scanner) next() (token, error) {
	for s.rest != "" {
		var t token
		for _, candidate := range terminals() {
			// Looking for the colon through all of "a.a.a.a" at each of its words would take quadratic time.
			if candidate.kind == prefixedName && !strings.Contains(s.rest[:min(len(s.rest), maxPrefix)], ":") {
				continue
			}
			t = (token{candidate.kind, candidate.pattern.FindString(s.rest)})
			if t.text != "" {
				break
			}
		}
		if t.text == "" {
			return t, fmt.Errorf("SPARQL cannot go on with %.20q", s.rest)
		}
		s.rest, s.line = s.rest[len(t.text):], s.line+strings.Count(t.text, "\n")
		switch t.kind {
		case space:
			continue
		case literal, iriRef:
			return t.unquoted()
		}
		return t, nil
	}
	return token{}, nil
}

func (t token) unquoted() (token, error) {
	delimiter := 1
	if strings.HasPrefix(t.text, `"""`) || strings.HasPrefix(t.text, `'''`) {
		delimiter = 3
	}
	var out strings.Builder
	for rest := t.text[delimiter : len(t.text)-delimiter]; rest != ""; {
		plain, escape, found := strings.Cut(rest, `\`)
		out.WriteString(plain)
		if !found {
			break
		}
		r, _, tail, err := strconv.UnquoteChar(`\`+escape[:min(len(escape), 9)], escape[0])
		if err != nil || !strings.Contains(`tbnrf"'\uU`, escape[:1]) {
			return t, fmt.Errorf(`\%.1s is no escape; a backslash is written \\`, escape)
		}
		out.WriteRune(r)
		rest = escape[min(len(escape), 9)-len(tail):]
	}
	return token{t.kind, out.String()}, nil
}
