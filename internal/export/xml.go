package export

import (
	"cmp"
	"context"
	"encoding/xml"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/record"
)

// XMLStart and XMLEnd stand around the documents of an XML file, whose schema is docs/acta.xsd.
const (
	XMLStart = xml.Header + "<documents>\n"
	XMLEnd   = "</documents>\n"
)

// singulars names the members of the lists and maps whose name is not theirs with an s.
var singulars = map[string]string{"entities": "entity", "also_at": "url", "evidence": "field", "field": "value", "jurisdiction": "place", "amended": "day"}

// WriteXML writes one document. Its elements have the names and order of the JSON keys.
func WriteXML(out io.Writer, d *document.Document) error {
	var text strings.Builder
	writeElement(&text, "document", "", reflect.ValueOf(d), "")
	_, err := io.WriteString(out, text.String())
	return err
}

func escapeXML(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder cannot fail
	return escaped.String()
}

func writeElement(out *strings.Builder, name, attributes string, value reflect.Value, indent string) {
	out.WriteString(indent + "<" + name + attributes + ">")
	value = reflect.Indirect(value)
	if text, ok := scalarText(value); ok {
		out.WriteString(strings.ReplaceAll(escapeXML(text), "&#xA;", "\n") + "</" + name + ">\n")
		return
	}
	out.WriteByte('\n')
	member := cmp.Or(singulars[name], strings.TrimSuffix(name, "s"))
	switch value.Kind() {
	case reflect.Struct:
		for field, content := range value.Fields() {
			isCollection := content.Kind() == reflect.Slice || content.Kind() == reflect.Map
			isEmpty := content.IsZero() || isCollection && content.Len() == 0
			if !isEmpty {
				key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
				writeElement(out, key, "", content, indent+" ")
			}
		}
	case reflect.Map:
		keys := value.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		for _, key := range keys {
			writeElement(out, member, ` name="`+escapeXML(key.String())+`"`, value.MapIndex(key), indent+" ")
		}
	default:
		for i := range value.Len() {
			writeElement(out, member, "", value.Index(i), indent+" ")
		}
	}
	out.WriteString(indent + "</" + name + ">\n")
}

func scalarText(value reflect.Value) (string, bool) {
	switch moment, isTime := reflect.TypeAssert[time.Time](value); {
	case isTime:
		return moment.Format(time.RFC3339), true
	case value.CanFloat():
		return strconv.FormatFloat(value.Float(), 'f', -1, 64), true
	case value.CanInt(), value.CanUint(), value.Kind() == reflect.String:
		return fmt.Sprint(value), true
	}
	return "", false
}

type xmlFile struct{ out io.Writer }

func openXML(_ context.Context, out io.Writer, _ Library) (writer, error) {
	_, err := io.WriteString(out, XMLStart)
	return xmlFile{out}, err
}

func (f xmlFile) write(p *record.Published) error { return WriteXML(f.out, &p.Doc) }

func (f xmlFile) close() error {
	_, err := io.WriteString(f.out, XMLEnd)
	return err
}
