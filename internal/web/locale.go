package web

import (
	"embed"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/goccy/go-yaml"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/actalib/acta/lang/nti"
)

//go:embed locales
var localeFiles embed.FS

// languages are those of the interface; the first is the default.
var languages = []language.Tag{language.English, language.Chinese, language.Spanish, language.Russian}

const languageCookie = "acta_lang"

// locale holds the words of one language.
type locale struct {
	Lang  string
	words map[string]string
}

func loadLocales() ([]locale, error) {
	locales := make([]locale, len(languages))
	for i, tag := range languages {
		locales[i].Lang = tag.String()
		data, err := localeFiles.ReadFile("locales/" + tag.String() + ".yaml")
		if err == nil {
			err = yaml.Unmarshal(data, &locales[i].words)
		}
		if err != nil {
			return nil, fmt.Errorf("locale %s: %w", tag, err)
		}
	}
	return locales, nil
}

// T returns the words for a key, or the key itself when there are none.
func (l locale) T(key any) string {
	name := fmt.Sprint(key)
	if words, ok := l.words[name]; ok {
		return words
	}
	if at := nti.Index(name); at >= 0 { // Spanish has the standard's own names
		return nti.Sectors[at].Label
	}
	return name
}

// Count writes a number with the language's separators.
func (l locale) Count(n int) string { return message.NewPrinter(language.Make(l.Lang)).Sprint(n) }

// Locales lists the languages to switch to.
func (v *visit) Locales() []locale { return v.s.pages.locales }

// chooseLanguage follows the address, then an earlier choice, then the browser.
func (v *visit) chooseLanguage() {
	asked, remembered := v.Param("lang"), ""
	if slices.ContainsFunc(v.Locales(), func(l locale) bool { return l.Lang == asked }) {
		v.s.setCookie(v, languageCookie, asked, 365*24*time.Hour)
	}
	if cookie, err := v.r.Cookie(languageCookie); err == nil {
		remembered = cookie.Value
	}
	_, at := language.MatchStrings(matcher(), asked, remembered, v.r.Header.Get("Accept-Language"))
	v.locale = v.Locales()[at]
}

var matcher = sync.OnceValue(func() language.Matcher { return language.NewMatcher(languages) })
