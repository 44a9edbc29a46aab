package compare

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/search"
)

func TestAmountsAndDeadlines(t *testing.T) {
	for text, want := range map[string]string{
		"于2026年12月31日前建成，每张补助1.2万元，十五个工作日内办结，处五千元以上罚款。":                                "[1.2万元 五千元以上] [2026年12月31日前 十五个工作日内]",
		"La ayuda será de 1.250 euros (un 40 %), en el plazo de 30 días hábiles.":      "[1.250 euros 40 %] [plazo de 30 días hábiles]",
		"Выплата 9 000 рублей, заявление до 1 сентября или в течение 10 рабочих дней.": "[9 000 рублей] [до 1 сентября в течение 10 рабочих дней]",
	} {
		clause := Clause{Parts: parts(text)}
		if got := fmt.Sprint(clause.Texts("amount"), clause.Texts("deadline")); got != want {
			t.Errorf("%s: %s, want %s", text, got, want)
		}
	}
}

func TestAnEndlessSentenceIsQuotedInPart(t *testing.T) {
	clauses := clausesOf(&document.Document{Text: strings.Repeat("养老机构应当补助300元，", 100_000)}, search.New(nil, nil, nil).Highlighter("养老"))
	if len(clauses) == 0 || len(clauses[0].Text()) > maxSentenceBytes+utf8.UTFMax || !utf8.ValidString(clauses[0].Text()) {
		t.Errorf("%d clauses: %.200v", len(clauses), clauses)
	}
}
