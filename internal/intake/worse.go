package intake

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/standin"
	"github.com/actalib/acta/lang/tokens"
)

// ErrWorse refuses a reading that would replace a good document with a worse one.
var ErrWorse = errors.New("the stored document is kept")

// A text shorter than this may be an error message that the extractor does not know.
const messageRunes = 200

func size(d *document.Document) int {
	return utf8.RuneCountInString(d.FullText())
}

// worse returns ErrWorse when a page's new reading looks like a fault, not like an edit.
func worse(stored, read *document.Document, row document.Item) error {
	if read.PageType != document.Detail {
		return fmt.Errorf("the page is now a %s page, not a document; %w", read.PageType, ErrWorse)
	}
	if standin.IsUnlikeRow(stored, row) && !standin.IsUnlikeRow(read, row) { // the stored one was the fault
		return nil
	}
	was, is := size(stored), size(read)
	hasOtherTitle := tokens.Key(read.Title) != tokens.Key(stored.Title)
	isMessage := is < messageRunes
	hasVanished := is == 0 && was > 0
	hasCollapsed := was >= messageRunes && is < was/5 && (hasOtherTitle || isMessage)
	isReplaced := hasOtherTitle && isMessage && is < was/2
	if hasVanished || hasCollapsed || isReplaced {
		return fmt.Errorf("the text collapsed from %d to %d characters; %w", was, is, ErrWorse)
	}
	return nil
}
