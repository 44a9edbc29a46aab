package cause

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"testing"
)

// neverReported are the codes with which a task only waits.
var neverReported = []Code{"awaits_layout", "awaits_review", "awaits_site", "cleared", "reread", "too_early"}

func TestEveryCodeHasWordsInEveryLanguage(t *testing.T) {
	declaration := regexp.MustCompile(`\sCode = "(\w+)"`)
	var declared []Code
	for _, file := range []string{"cause.go", "../frontier/outcome.go"} {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range declaration.FindAllSubmatch(text, -1) {
			declared = append(declared, Code(match[1]))
		}
	}
	for _, code := range declared {
		for _, lang := range []string{"en", "zh", "es", "ru"} {
			if Say(lang, code) == "" && !slices.Contains(neverReported, code) {
				t.Errorf("%s has no words in %s", code, lang)
			}
		}
	}
	for code := range words() {
		if !slices.Contains(declared, code) {
			t.Errorf("%s has words, but is not declared", code)
		}
	}
}

func TestAMarkSurvivesWrapping(t *testing.T) {
	err := fmt.Errorf("send: %w", MailFailed.Mark(io.EOF))
	if Of(err) != MailFailed || !errors.Is(err, io.EOF) || err.Error() != "send: EOF" {
		t.Errorf("%q has the cause %q", err, Of(err))
	}
}
