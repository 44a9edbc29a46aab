package importer

import (
	"slices"
	"strings"

	quickjson "github.com/segmentio/encoding/json"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/internal/formats/sheet"
	"github.com/actalib/acta/internal/formats/table"
)

// aliases are the names under which people keep a column or a key, the likeliest first.
var aliases = map[string]table.Column{
	"url": {"url", "link", "网址", "链接", "原文链接", "enlace", "ссылка"},
	"title": {
		"title", "headline", "标题", "文件标题", "政策标题", "文件名称", "政策名称", "法规名称", "名称",
		"título", "titulo", "заголовок", "название", "наименование", "название_документа", "наименование_документа",
	},
	"text": {
		"text", "content", "body", "full_text", "fulltext", "正文", "正文内容", "内容", "全文", "文件内容", "政策内容",
		"texto", "texto_completo", "contenido", "текст", "текст_документа", "содержание",
	},
	"date": {
		"date", "published", "publication_date", "publish_date", "publishdate", "pubdate", "published_at", "publish_time", "publishtime",
		"发布日期", "发布时间", "公布日期", "日期",
		"fecha_de_publicación", "fecha_de_publicacion", "fecha", "дата_публикации", "дата_опубликования", "дата",
	},
	"issued": {"issued", "成文日期", "印发日期", "发文日期", "fecha_de_disposición", "дата_принятия", "дата_подписания"},
	"issuer": {"issuer", "发文机关", "发文单位", "发布机构", "发布单位", "发布机关", "制定机关", "organismo", "órgano_emisor", "emisor", "принявший_орган", "орган"},
	"number": {"number", "文号", "发文字号", "número", "номер"},
	"region": {"region", "地区", "región", "регион"},
}

var required = []table.Column{aliases["title"], aliases["text"]}

// fillFromOtherKeys gives a document the texts that its JSON has under keys which a Document lacks.
// Those that are no alias become attributes, as the further columns of a table do.
func fillFromOtherKeys(d *document.Document, data []byte) {
	var (
		key   string
		names []string
		// values stay quoted until one is needed, since the text is among them.
		values []quickjson.RawValue
	)
	for token := quickjson.NewTokenizer(data); token.Next(); {
		switch {
		case token.Depth != 1 || !token.Value.String():
		case token.IsKey:
			key = string(token.Value.Unquote())
		default:
			names = append(names, table.ColumnName(key))
			values = append(values, token.Value)
		}
	}
	used := make([]bool, len(names))
	for name, column := range aliases {
		field := d.Field(name)
		at := indexOf(column, names)
		if *field == "" && at >= 0 {
			*field, used[at] = string(values[at].Unquote()), true
		}
	}
	for at, name := range names {
		if !used[at] && !isDocumentKey(name) && len(values[at]) <= maxAttributeBytes {
			addAttribute(d, name, strings.TrimSpace(string(values[at].Unquote())))
		}
	}
}

// maxAttributeBytes keeps a scraper's copy of the page's markup out of the attributes.
const maxAttributeBytes = 1000

func isDocumentKey(name string) bool {
	isColumn := slices.ContainsFunc(sheet.Columns, func(column sheet.Column) bool { return column.Name == name })
	return isColumn || name == "page_type" || name == "next"
}

// addAttribute keeps a value under its name. A name that pages use too, such as 有效性 or 颁布单位, means what it does there.
func addAttribute(d *document.Document, name, value string) {
	if value == "" {
		return
	}
	key := engine.Names{}.Known(name)
	d.Attributes = append(d.Attributes, document.Attribute{Name: name, Value: value, Key: key})
	_, isDay := fields.Date(value)
	isDateField := isDay && slices.Contains(dateFields, key)
	fitsField := key == "number" || key == "issuer" || isDateField
	if fitsField && *d.Field(key) == "" {
		*d.Field(key) = value
	}
}

// indexOf returns the place of a column's likeliest name, or -1.
func indexOf(column table.Column, names []string) int {
	for _, name := range column {
		at := slices.Index(names, name)
		if at >= 0 {
			return at
		}
	}
	return -1
}
