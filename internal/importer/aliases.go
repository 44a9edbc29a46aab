package importer

import (
	"slices"

	quickjson "github.com/segmentio/encoding/json"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/formats/table"
)

// aliases are the names under which people keep a column or a key, the likeliest first.
var aliases = map[string]table.Column{
	"url":   {"url", "link", "网址", "链接", "原文链接", "enlace", "ссылка"},
	"title": {"title", "标题", "文件标题", "título", "titulo", "заголовок", "название", "наименование"},
	"text":  {"text", "content", "body", "正文", "内容", "全文", "texto", "contenido", "текст"},
	"date": {
		"date", "published", "publication_date", "publish_date", "发布日期", "发布时间", "公布日期", "日期",
		"fecha_de_publicación", "fecha_de_publicacion", "fecha", "дата_публикации", "дата_опубликования", "дата",
	},
	"issued": {"issued", "成文日期", "印发日期", "发文日期", "fecha_de_disposición", "дата_принятия", "дата_подписания"},
	"issuer": {"issuer", "发文机关", "发文单位", "发布机构", "发布单位", "发布机关", "制定机关", "organismo", "órgano_emisor", "emisor", "принявший_орган", "орган"},
	"number": {"number", "文号", "发文字号", "número", "номер"},
	"region": {"region", "地区", "región", "регион"},
}

var required = []table.Column{aliases["title"], aliases["text"]}

// fillFromAliases gives a document the values that its JSON has under other names.
func fillFromAliases(d *document.Document, data []byte) {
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
	for name, column := range aliases {
		field := d.Field(name)
		at := indexOf(column, names)
		if *field == "" && at >= 0 {
			*field = string(values[at].Unquote())
		}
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
