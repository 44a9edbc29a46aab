package page

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// scan feeds the builder with the source's text, tags and comments, cut as the
// HTML standard cuts them. Their strings are parts of the source, not copies.
func (b *builder) scan(source string) {
	for from := 0; source != "" && b.parts <= MaxParts; {
		at := strings.IndexByte(source[from:], '<')
		at += from
		if at < from || at+1 == len(source) {
			b.text(unescape(source))
			return
		}
		next := source[at+1]
		if !isLetter(next) && next != '/' && next != '!' && next != '?' {
			from = at + 1
			continue
		}
		if at > 0 {
			b.text(unescape(source[:at]))
		}
		source, from = source[at+1:], 0
		switch {
		case isLetter(next):
			source = b.scanStartTag(source)
		case next == '/' && len(source) > 1 && isLetter(source[1]):
			name, rest := cutName(source[1:])
			_, source, _ = strings.Cut(rest, ">")
			b.end(atom.Lookup([]byte(name)), name)
		default:
			source = b.scanComment(source)
		}
	}
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// endsName reports whether a byte cannot be in the name of a tag or attribute. Letters fail the first test.
func endsName(c byte) bool { return c <= '>' && (c <= ' ' || c == '/' || c >= '=') }

// cutName splits off the name of a tag or attribute, in lower case.
func cutName(source string) (name, rest string) {
	end, upper := 0, false
	for ; end < len(source); end++ {
		c := source[end]
		if end > 0 && endsName(c) {
			break
		}
		upper = upper || 'A' <= c && c <= 'Z'
	}
	if upper {
		return strings.ToLower(source[:end]), source[end:]
	}
	return source[:end], source[end:]
}

func skipSpace(source string) string {
	i := 0
	for i < len(source) && source[i] <= ' ' {
		i++
	}
	return source[i:]
}

// scanComment reads a comment, or a doctype or stray sign that counts as one.
func (b *builder) scanComment(source string) string {
	if !strings.HasPrefix(source, "!--") {
		_, rest, _ := strings.Cut(source, ">")
		return rest
	}
	text, rest := source[1:], ""
	for end := 0; ; end++ {
		next := strings.IndexByte(text[end:], '>')
		if next < 0 {
			break
		}
		end += next
		before, closed := strings.CutSuffix(text[:end], "--")
		if !closed && end >= len("----!") { // browsers accept this misspelt end
			before, closed = strings.CutSuffix(text[:end], "--!")
		}
		if closed {
			text, rest = before, text[end+1:]
			break
		}
	}
	n := b.node()
	n.Type, n.Data = html.CommentNode, text[min(2, len(text)):]
	b.top().AppendChild(n)
	return rest
}

// bytesPerAttribute is less of a page's source than most have for each attribute.
const bytesPerAttribute = 64

func (b *builder) scanStartTag(source string) string {
	name, source := cutName(source)
	n := b.node()
	n.Type, n.DataAtom, n.Data = html.ElementNode, atom.Lookup([]byte(name)), name
	if cap(b.attributes) < 16 {
		b.attributes = make([]html.Attribute, 0, min(16+len(source)/bytesPerAttribute, 640))
	}
	selfClosing := false
	for source = skipSpace(source); source != "" && source[0] != '>'; source = skipSpace(source) {
		selfClosing = source[0] == '/'
		if selfClosing {
			source = source[1:]
			continue
		}
		var attribute html.Attribute
		attribute.Key, source = cutName(source)
		source = skipSpace(source)
		if strings.HasPrefix(source, "=") {
			attribute.Val, source = cutValue(skipSpace(source[1:]))
		}
		b.attributes, b.parts = append(b.attributes, attribute), b.parts+1
		if b.parts > MaxParts {
			return ""
		}
	}
	if source == "" {
		return "" // the page was cut off inside the tag
	}
	n.Attr, b.attributes = slices.Clip(b.attributes), b.attributes[len(b.attributes):]
	b.start(n, selfClosing)
	return b.scanRawText(n, source[1:])
}

func cutValue(source string) (value, rest string) {
	if source != "" && (source[0] == '"' || source[0] == '\'') {
		end := strings.IndexByte(source[1:], source[0])
		if end < 0 {
			return "", ""
		}
		return unescapeValue(source[1 : end+1]), source[end+2:]
	}
	end := 0
	for end < len(source) && source[end] > ' ' && source[end] != '>' {
		end++
	}
	return unescapeValue(source[:end]), source[end:]
}

// scanRawText reads the content of an element that holds no tags, such as a script.
func (b *builder) scanRawText(n *html.Node, source string) string {
	if classOf(n.DataAtom)&rawText == 0 || n.Namespace != "" {
		return source
	}
	end := rawEnd(source, n.Data)
	// A long noscript is a site's content for readers without scripts.
	if n.DataAtom == atom.Noscript && end > 3000 && b.open[0] == b.body {
		b.noscripts++
		if b.noscripts < 32 {
			return source
		}
	}
	if text := source[:end]; n.DataAtom == atom.Title || n.DataAtom == atom.Textarea {
		b.text(unescape(text))
	} else if text != "" {
		b.text(text)
	}
	return source[end:]
}

// rawEnd finds the end tag of a raw element. Inside <!-- -->, a script may write a whole script element.
func rawEnd(source, name string) int {
	commented, nested := false, false
	for at := 0; ; at++ {
		next := strings.IndexByte(source[at:], '<')
		if next < 0 {
			return len(source)
		}
		if commented && strings.Contains(source[at:at+next], "-->") {
			commented, nested = false, false
		}
		at += next
		switch rest := source[at+1:]; {
		case strings.HasPrefix(rest, "/") && startsWithName(rest[1:], name):
			if !nested {
				return at
			}
			nested = false
		case name == "script" && strings.HasPrefix(rest, "!--"):
			commented = true
		case commented && startsWithName(rest, name):
			nested = true
		}
	}
}

func startsWithName(source, name string) bool {
	n := len(name)
	if len(source) <= n {
		return false
	}
	endsThere := source[n] <= ' ' || source[n] == '>' || source[n] == '/'
	return endsThere && strings.EqualFold(source[:n], name)
}

func unescape(text string) string {
	if strings.IndexByte(text, '&') < 0 {
		return text
	}
	return html.UnescapeString(text)
}

// endsEntity reports whether a character is past the name or number that follows an ampersand.
func endsEntity(r rune) bool {
	isAlphanumeric := r <= 'z' && (isLetter(byte(r)) || '0' <= r && r <= '9')
	return !isAlphanumeric && r != '#'
}

// unescapeValue leaves a name without a semicolon alone, as in "?a=1&copy=2".
func unescapeValue(value string) string {
	if strings.IndexByte(value, '&') < 0 || strings.IndexByte(value, ';') < 0 {
		return value
	}
	var plain strings.Builder
	plain.Grow(len(value))
	for {
		before, after, found := strings.Cut(value, "&")
		plain.WriteString(before)
		if !found {
			return plain.String()
		}
		end := strings.IndexFunc(after, endsEntity)
		switch {
		case strings.HasPrefix(after, "amp;"):
			plain.WriteByte('&')
			value = after[len("amp;"):]
		case end > 0 && after[end] == ';':
			plain.WriteString(html.UnescapeString("&" + after[:end+1]))
			value = after[end+1:]
		default:
			plain.WriteByte('&')
			value = after
		}
	}
}
