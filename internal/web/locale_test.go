package web

import (
	"testing"

	"github.com/actalib/acta/lang/nti"
)

func TestEveryLanguageHasEveryWord(t *testing.T) {
	locales, err := loadLocales()
	if err != nil {
		t.Fatal(err)
	}
	for _, l := range locales {
		for _, other := range locales {
			for key := range other.words {
				if l.words[key] == "" && (l.Lang != "es" || nti.Index(key) < 0) {
					t.Errorf("%s lacks %s", l.Lang, key)
				}
			}
		}
	}
}
