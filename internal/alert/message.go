package alert

import (
	"cmp"
	"fmt"
	"strings"
)

// A message names so many documents for each event, and counts the rest. Chats refuse long messages.
const (
	listedInMail = 100
	listedInChat = 10
)

// event is what has become of a document or a source.
type event string

const (
	arrived    event = "new"
	changed    event = "changed"
	ended      event = "ended"
	broken     event = "broken"
	incomplete event = "incomplete"
	test       event = "test"
)

var eventWords = map[string]map[event]string{
	"en": {arrived: "New", changed: "Changed", ended: "No longer in force", broken: "Broken sources", incomplete: "Incomplete sources", test: "Test"},
	"zh": {arrived: "新增", changed: "有变更", ended: "已失效", broken: "出现故障的来源", incomplete: "采集不完整的来源", test: "测试"},
	"es": {arrived: "Nuevos", changed: "Modificados", ended: "Ya no vigentes", broken: "Fuentes averiadas", incomplete: "Fuentes incompletas", test: "Prueba"},
	"ru": {arrived: "Новые", changed: "Изменённые", ended: "Утратили силу", broken: "Неисправные источники", incomplete: "Неполные источники", test: "Проверка"},
}

// entry is a document or a source.
type entry struct{ text, link string }

// section holds the first of an event's entries.
type section struct {
	event   event
	entries []entry
	total   int
}

type message struct {
	name, lang string
	sections   []section
	// link leads to the search, or to the sources, when the library has a public address.
	link string
}

func (m message) heading(s section) string {
	word := cmp.Or(eventWords[m.lang][s.event], eventWords["en"][s.event])
	if s.total == 0 {
		return word
	}
	return fmt.Sprintf("%s: %d", word, s.total)
}

// subject is such as "Acta · Elderly care · New: 3 · Changed: 1".
func (m message) subject() string {
	parts := []string{"Acta", m.name}
	for _, s := range m.sections {
		parts = append(parts, m.heading(s))
	}
	return strings.Join(parts, " · ")
}

// text lists up to a number of entries for each event.
func (m message) text(listed int) string {
	lines := []string{"Acta · " + m.name}
	for _, s := range m.sections {
		lines = append(lines, "", m.heading(s))
		shown := s.entries[:min(len(s.entries), listed)]
		for _, e := range shown {
			lines = append(lines, "- "+oneLine(e.text))
			if e.link != "" {
				lines = append(lines, "  "+e.link)
			}
		}
		if s.total > len(shown) {
			lines = append(lines, fmt.Sprintf("… +%d", s.total-len(shown)))
		}
	}
	if m.link != "" {
		lines = append(lines, "", m.link)
	}
	return strings.Join(lines, "\n") + "\n"
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
