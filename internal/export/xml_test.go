package export

import (
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/testenv"
)

// fillAll gives every part of a value some content, so that a key which the schema lacks fails the test.
func fillAll(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString("a <b> & \"c\"\x01\n]]>")
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fillAll(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fillAll(v.Index(0))
	case reflect.Map:
		member := reflect.New(v.Type().Elem()).Elem()
		fillAll(member)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(reflect.ValueOf(`1 "<name>"`), member)
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[time.Time]() {
			v.Set(reflect.ValueOf(time.Now()))
			return
		}
		for _, field := range v.Fields() {
			fillAll(field)
		}
	default:
		v.Set(reflect.ValueOf(1).Convert(v.Type()))
	}
}

func TestXMLFollowsItsSchema(t *testing.T) {
	var full document.Document
	fillAll(reflect.ValueOf(&full).Elem())
	var out strings.Builder
	for _, d := range []document.Document{full, {}} {
		if err := WriteXML(&out, &d); err != nil {
			t.Fatal(err)
		}
	}
	xmllint := exec.Command(testenv.Program(t, "xmllint"), "--noout", "--schema", filepath.Join(testenv.Root(), "docs", "acta.xsd"), "-")
	xmllint.Stdin = strings.NewReader(XMLStart + out.String() + XMLEnd)
	if report, err := xmllint.CombinedOutput(); err != nil {
		t.Errorf("%s\n%s", report, &out)
	}
}
