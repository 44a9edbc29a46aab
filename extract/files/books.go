package files

import (
	"fmt"
	"slices"
	"strings"
)

var xhtml = vocabulary{roles: map[string]role{
	"p": block, "div": block, "li": block, "dt": block, "dd": block, "pre": block, "blockquote": block, "section": block,
	"h1": block, "h2": block, "h3": block, "h4": block, "h5": block, "h6": block, "caption": block, "figcaption": block,
	"tr": tableRow, "td": tableCell, "th": tableCell, "br": lineBreak,
	"head": hidden, "script": hidden, "style": hidden, "rt": hidden,
}}

var fictionBook = vocabulary{roles: map[string]role{
	"p": block, "v": block, "subtitle": block, "text-author": block, "tr": tableRow, "td": tableCell, "th": tableCell,
	"binary": hidden, "stylesheet": hidden,
}}

func (r *reading) title(text []byte) {
	if r.content.Title == "" && r.nesting == 0 {
		r.content.Title = strings.TrimSpace(collapse(string(text)))
	}
}

func readEPUB(s *source) error {
	roots, err := s.values("META-INF/container.xml", "rootfile", "full-path")
	if err != nil {
		return err
	}
	if len(roots) == 0 {
		return corrupt("it names no package document")
	}
	items := map[string]string{}
	var spine []string
	err = s.walk(roots[0], visitor{
		open: func(e *element) {
			switch {
			case e.name == "item" && strings.Contains(e.attr("media-type"), "ml"):
				items[e.attr("id")] = resolve(roots[0], e.attr("href"))
			case e.name == "itemref":
				spine = append(spine, e.attr("idref"))
			}
		},
		text: func(in *element, text []byte) {
			if in.name == "title" {
				s.title(text)
			}
		},
	})
	if err != nil {
		return err
	}
	locked, _ := s.values("META-INF/encryption.xml", "CipherReference", "URI") // most books have no such part
	for _, id := range spine {
		chapter, ok := items[id]
		if !ok {
			continue
		}
		if slices.ContainsFunc(locked, func(name string) bool { return resolve("", name) == chapter }) {
			return fmt.Errorf("%w: its chapters are encrypted", ErrPassword)
		}
		if err := xhtml.readPart(s, chapter); err != nil {
			return err
		}
	}
	return nil
}

func readFB2(s *source) error {
	f := &flow{out: s.reading}
	body := fictionBook.visitor(f)
	described := false
	err := walk(s.data, visitor{
		open: func(e *element) {
			described = described || e.name == "body"
			if described {
				body.open(e)
			}
		},
		text: func(in *element, text []byte) {
			if described {
				body.text(in, text)
			} else if in.name == "book-title" {
				s.title(text)
			}
		},
		close: body.close,
	})
	f.flush()
	return err
}
