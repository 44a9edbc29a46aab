package paging

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/extract/records"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/weburl"
)

// This file finds the parameter that pages a list in JSON whose address does not show it.
// The reply's own names suggest some, and the one that brings new rows is kept.

// maxParameters is how many are tried.
const maxParameters = 8

var (
	tokenName  = pattern.New(`(?i)cursor|token|after|continu|marker|scroll|next|last_?(?:id|key)`)
	tokenLike  = pattern.New(`^\S*(?:[A-Za-z]\S*\d|\d\S*[A-Za-z])\S*$`)
	backName   = pattern.New(`prev|before|start(?:cursor|token)|csrf`)
	nextAffix  = pattern.New(`(?i)^(?:next|end)[_-]?|[_-]?next$`)
	offsetName = pattern.New(`(?i)^\$?(?:offset|start|skip|from|start_?(?:index|row))$`)
	numberName = pattern.New(`(?i)^(?:cur\w*?_?)?pag(?:e|ina)_?(?:no|num|number|index)?$`)
)

// findParameter returns a template that gives the rows after those of a first reply, or nil.
func (l *list) findParameter(ctx context.Context, first *raw.Response, saysMore bool) *frontier.Template {
	if nextInHeader.MatchString(strings.Join(first.Header.Values("Link"), ",")) {
		return nil
	}
	around := envelopeOf(first)
	guesses := tokenGuesses(first.URL, around)
	if saysMore {
		guesses = append(guesses, counterGuesses(first.URL, around, len(l.page.Items))...)
	}
	guesses = append(guesses, echoGuesses(first.URL, around)...)
	var shown rowSet
	shown.add(l.page.Items)
	for _, guess := range guesses[:min(len(guesses), maxParameters)] {
		next := l.readReply(guess, 0, first).next
		if next == nil {
			continue
		}
		more := l.rowsAt(ctx, guess, next.Request)
		if 2*shown.count(more) >= len(more) {
			continue
		}
		// A counter that begins elsewhere would jump over a page.
		if !guess.IsPaged() || sameRows(l.rowsAt(ctx, guess, guess.For(0)), l.page.Items) {
			return guess
		}
	}
	return nil
}

// rowsAt returns the rows that a request gives, and keeps nothing of it. A refusal gives none.
func (l *list) rowsAt(ctx context.Context, template *frontier.Template, request raw.Request) []document.Item {
	page, err := l.pass.Peek(ctx, request)
	if err != nil {
		return nil
	}
	return l.rowsIn(template, 1, page.Response).Items
}

// tokenGuesses pairs each value that may be a cursor with the names under which it may be sent back.
func tokenGuesses(address string, around envelope) (guesses []*frontier.Template) {
	for _, value := range around.values {
		if !tokenName.MatchString(value.path) || backName.MatchString(value.path) {
			continue
		}
		var names []string
		for _, own := range parametersOf(address) {
			if tokenName.MatchString(own.key) {
				names = append(names, own.key)
			}
		}
		names = append(names, withoutNext(value.key), value.key, "cursor", "after")
		for i, name := range names {
			if name != "" && slices.Index(names, name) == i {
				guesses = append(guesses, sentBack(address, value, name))
			}
		}
	}
	return guesses
}

// echoGuesses sends back, under its own name, each value that looks like a cursor and is named in unknown words.
func echoGuesses(address string, around envelope) (guesses []*frontier.Template) {
	for _, value := range around.values {
		isOpaque := tokenLike.MatchString(value.text) && !records.IsAddress(value.text)
		if isOpaque && !tokenName.MatchString(value.path) {
			guesses = append(guesses, sentBack(address, value, value.key))
		}
	}
	return guesses
}

func sentBack(address string, value envelopeValue, parameter string) *frontier.Template {
	token := &frontier.Token{Path: value.path, Parameter: parameter}
	return &frontier.Template{Request: records.Request{URL: address}, ShownAt: address, Token: token}
}

// withoutNext makes pageToken of nextPageToken, and cursor of next_cursor.
func withoutNext(key string) string {
	name := nextAffix.ReplaceAllString(key, "")
	if name == "" || key[0] < 'a' {
		return name
	}
	return strings.ToLower(name[:1]) + name[1:]
}

// counterGuesses counts up the numbers of the address and of the reply that are named like a page's or a row's, and then the usual ones.
func counterGuesses(address string, around envelope, rows int) (guesses []*frontier.Template) {
	usual := []envelopeValue{{key: "page", text: "1"}, {key: "offset", text: "0"}}
	for _, value := range slices.Concat(parametersOf(address), around.values, usual) {
		first, err := strconv.Atoi(value.text)
		step := 1
		if offsetName.MatchString(value.key) {
			step = rows
		} else if !numberName.MatchString(value.key) {
			continue
		}
		// The counter's braces must not be escaped, so it is added after the empty value.
		counted := withParameter(address, value.key, "") + fmt.Sprintf("{page:%d:%d}", first, step)
		isTried := slices.ContainsFunc(guesses, func(guess *frontier.Template) bool { return guess.URL == counted })
		if err == nil && first >= 0 && !isTried {
			guesses = append(guesses, &frontier.Template{Request: records.Request{URL: counted}, ShownAt: address})
		}
	}
	return guesses
}

func parametersOf(address string) (values []envelopeValue) {
	_, parameters := weburl.Parameters(address)
	for _, parameter := range parameters {
		name, text, _ := strings.Cut(parameter, "=")
		if key, err := url.QueryUnescape(name); err == nil {
			values = append(values, envelopeValue{key: key, text: text})
		}
	}
	return values
}
