// Package cause says why something failed, in the words of a reader and in each language of the interface.
// An error or a report carries a Code beside its technical text, so that nobody has to parse a message.
package cause

import (
	_ "embed"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"
)

// Code names a cause. A frontier.Code, which says why one page failed, is one too.
type Code string

// Why a harvest is broken or incomplete.
const (
	RunFault      Code = "run_fault"
	StartFailed   Code = "start_failed"
	NoDocuments   Code = "no_documents"
	DocumentsKept Code = "documents_kept"
	PagesFailed   Code = "pages_failed"
	NewFailed     Code = "new_failed"
	LinksFailed   Code = "links_failed"
	ListBrokeOff  Code = "list_broke_off"
	MorePages     Code = "more_pages"
	ShortList     Code = "short_list"
	LonePage      Code = "lone_page"
	SiteWentDown  Code = "site_went_down"
	Interrupted   Code = "interrupted"
	PageLimit     Code = "page_limit"
	Redesigned    Code = "redesigned"
	Repaired      Code = "repaired"
	ListMoved     Code = "list_moved"
)

// Why a change to a source is refused.
const (
	NameTaken    Code = "name_taken"
	AddressTaken Code = "address_taken"
	NoName       Code = "no_name"
	BadAddress   Code = "bad_address"
	BadSchedule  Code = "bad_schedule"
	BadDay       Code = "bad_day"
	BadCharset   Code = "bad_charset"
	BadSteps     Code = "bad_steps"
	BadSetting   Code = "bad_setting"
	Configured   Code = "configured"
	Paused       Code = "paused"
	BadSource    Code = "bad_source"
	NoRule       Code = "no_rule"
	RulesFile    Code = "rules_file"
)

// Why an alert is refused, or its message fails.
const (
	NoReceiver  Code = "no_receiver"
	NoMail      Code = "no_mail"
	BadMail     Code = "bad_mail"
	BadTemplate Code = "bad_template"
	MailFailed  Code = "mail_failed"
	ChatFailed  Code = "chat_failed"
)

// Why a file is not imported.
const (
	NoFile      Code = "no_file"
	BadFileName Code = "bad_file_name"
	FileCharset Code = "file_charset"
	FileKind    Code = "file_kind"
	FileDamaged Code = "file_damaged"
	FileLocked  Code = "file_locked"
	BadRow      Code = "bad_row"
)

// Why another request fails.
const (
	BadQuery      Code = "bad_query"
	BadValue      Code = "bad_value"
	TooLong       Code = "too_long"
	NoIndex       Code = "no_index"
	BadSPARQL     Code = "bad_sparql"
	LargeAnswer   Code = "large_answer"
	StoreBehind   Code = "store_behind"
	NoTriplestore Code = "no_triplestore"
)

type coded struct {
	error
	code Code
}

func (c coded) Unwrap() error { return c.error }

// Mark gives an error this cause, and keeps its text. It leaves nil as it is.
func (c Code) Mark(err error) error {
	if err == nil {
		return nil
	}
	return coded{err, c}
}

// Errorf returns a new error with this cause.
func (c Code) Errorf(format string, args ...any) error { return c.Mark(fmt.Errorf(format, args...)) }

// Of returns the cause that an error was last marked with, or "".
func Of(err error) Code {
	marked, _ := errors.AsType[coded](err)
	return marked.code
}

//go:embed words.yaml
var wordsFile []byte

// words holds each code's sentence by language.
var words = sync.OnceValue(func() (all map[Code]map[string]string) {
	if err := yaml.Unmarshal(wordsFile, &all); err != nil {
		panic(err) // the file is part of the program
	}
	return all
})

// Say tells what happened and what to do, in a language such as "zh". An unknown code adds nothing.
func Say(lang string, codes ...Code) string {
	var sentences []string
	for _, code := range codes {
		sentences = append(sentences, words()[code][lang])
	}
	return strings.TrimSpace(strings.Join(sentences, " "))
}
