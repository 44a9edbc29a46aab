package source

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/goccy/go-yaml"

	"github.com/actalib/acta/internal/setting"
)

// Keys returns those that a source has in acta.yaml.
func Keys() []string {
	var keys []string
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Source]()) {
		if key := field.Tag.Get("yaml"); key != "-" && !field.Anonymous {
			keys = append(keys, key)
		}
	}
	return keys
}

// Set gives one key a value as it is typed: plain text, a list with spaces or commas, or YAML
// in brackets or braces. An empty value restores the default. The source has yet to be settled.
func (s *Source) Set(key, value string) error {
	if !slices.Contains(Keys(), key) {
		return fmt.Errorf("a source has no key %q; it has %s", key, strings.Join(Keys(), ", "))
	}
	fields := reflect.VisibleFields(reflect.TypeFor[Source]())
	field := fields[slices.IndexFunc(fields, func(f reflect.StructField) bool { return f.Tag.Get("yaml") == key })]
	target := reflect.ValueOf(s).Elem().FieldByIndex(field.Index)
	target.SetZero()
	value = strings.TrimSpace(value)
	isYAML := strings.HasPrefix(value, "[") || strings.HasPrefix(value, "{")
	switch list, isList := target.Addr().Interface().(*setting.List); {
	case value == "":
		return nil
	case target.Kind() == reflect.String:
		target.SetString(value)
		return nil
	case isList && !isYAML:
		isAddress := key == "start" // which may hold commas
		*list = strings.FieldsFunc(value, func(r rune) bool { return unicode.IsSpace(r) || !isAddress && (r == ',' || r == '，') })
		return nil
	case !isYAML:
		value = strconv.Quote(value)
	}
	if err := yaml.UnmarshalWithOptions([]byte(value), target.Addr().Interface(), yaml.Strict()); err != nil {
		return setting.Faultf(key, "%s", yaml.FormatError(err, false, false))
	}
	return nil
}

// Setting is a key of acta.yaml with its value, written as Set takes it.
type Setting struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

// Settings returns the keys that are set. The values of headers are secret, and left out.
func (s Source) Settings() []Setting {
	var settings []Setting
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Source]()) {
		key, value := field.Tag.Get("yaml"), reflect.ValueOf(s).FieldByIndex(field.Index)
		if key == "-" || field.Anonymous || value.IsZero() {
			continue
		}
		var text string
		switch value := value.Interface().(type) {
		case setting.List:
			text = strings.Join(value, " ")
		case *setting.Duration:
			text = time.Duration(*value).String()
		case map[string]string:
			text = strings.Join(slices.Sorted(maps.Keys(value)), " ") + " (values hidden)"
		case []Step:
			data, _ := json.Marshal(value) // JSON is YAML too, and a Step holds nothing that it cannot
			text = string(data)
		default:
			text = fmt.Sprint(value)
		}
		settings = append(settings, Setting{key, text})
	}
	return settings
}

// IsActive reports whether a source is harvested: it has an address, and is not paused.
func (s Source) IsActive() bool { return len(s.Start) > 0 && !s.Paused }
