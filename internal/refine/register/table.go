package register

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/formats/table"
	"github.com/actalib/acta/lang"
)

var (
	iriColumn   = table.Column{"iri", "uri", "url", "id"}
	nameColumn  = table.Column{"name", "label", "title", "nombre", "название", "名称"}
	typeColumn  = table.Column{"type", "kind", "class", "tipo", "тип", "类型"}
	aliasColumn = table.Column{"aliases", "alias", "acronym", "siglas", "сокращение", "简称"}

	absoluteIRI = pattern.New("^[A-Za-z][A-Za-z0-9+.-]+:[^\\x00-\\x20<>\"{}|^`\\\\]+$")
)

// typeWords gives the words that may stand in the type column.
var typeWords = map[document.EntityType]string{
	document.Person:       "person persona человек персона 人物 人名",
	document.Organization: "organization organisation org company department organización organizacion organismo entidad empresa departamento организация 机构 组织",
	document.Place: "place location country region province county district municipality city town village " +
		"lugar país región comunidad provincia comarca municipio localidad ciudad место страна регион область район город село 地点 地名 省 市 县 区 镇 乡 村",
	document.Post: "post role position cargo puesto должность 职务",
}

func typeOf(word string) document.EntityType {
	lower := strings.ToLower(word)
	for entityType, words := range typeWords {
		for known := range strings.FieldsSeq(words) {
			if known == lower {
				return entityType
			}
		}
	}
	return classes[canonical(word)]
}

func readTable(content *bufio.Reader) (entries []lang.Entry, err error) {
	for row, err := range table.Read(content, iriColumn, nameColumn, typeColumn) {
		if err != nil && row.Line == 0 {
			return nil, err
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", row.Place(), err)
		}
		entry := lang.Entry{IRI: strings.Trim(row.Get(iriColumn), "<>"), Type: typeOf(row.Get(typeColumn)), Name: row.Get(nameColumn)}
		switch {
		case !absoluteIRI.MatchString(entry.IRI):
			return nil, fmt.Errorf("%s: %q is not an absolute IRI, such as https://example.org/org/12", row.Place(), entry.IRI)
		case entry.Name == "":
			return nil, fmt.Errorf("%s: the name is empty", row.Place())
		case entry.Type == "":
			return nil, fmt.Errorf("%s: the type %q is not person, organization, place or post", row.Place(), row.Get(typeColumn))
		}
		for i, cell := range row.Cells {
			if name := row.Header[i]; cell != "" && !slices.Contains(iriColumn, name) && !slices.Contains(nameColumn, name) && !slices.Contains(aliasColumn, name) {
				entry.Context = append(entry.Context, cell)
			}
		}
		entries = append(entries, entry)
		for alias := range strings.FieldsFuncSeq(row.Get(aliasColumn), func(r rune) bool { return strings.ContainsRune("|;；、\n", r) }) {
			entry.Name = strings.TrimSpace(alias)
			entries = append(entries, entry)
		}
	}
	return entries, nil
}
