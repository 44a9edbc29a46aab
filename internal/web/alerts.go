package web

import (
	"cmp"
	"net/url"
	"strings"
	"unicode"

	"github.com/actalib/acta/internal/app"
)

type alertsView struct {
	All []app.Subscription
	// New fills the form, and Search describes its search.
	New       app.Subscription
	Search    string
	Templates []app.ChatTemplate
	HasMail   bool
	// Tested is set when a test has gone out.
	Tested bool
}

// alerts lists the alerts, with a form for a new one: of the search in the page's address, or else of the sources.
func (s *Server) alerts(v *visit) error {
	if !v.Admin() {
		return v.askToLogIn()
	}
	return s.showAlerts(v, alertsView{New: subscriptionOf(v)}, nil)
}

// subscriptionOf reads the search from the address, and the rest from the form if one was sent.
func subscriptionOf(v *visit) app.Subscription {
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;，；", r) }
	query := queryOf(v.r.URL.Query())
	params := url.Values{"q": {query.Text}}
	for _, filter := range query.Conditions() {
		params.Add(filter.Name, filter.Value)
	}
	sub := app.Subscription{
		Name: cmp.Or(v.Posted("name"), query.Text), Query: params.Encode(), Digest: v.Posted("digest"), Lang: v.Lang,
		Mail: strings.FieldsFunc(v.Posted("mail"), isSeparator), Webhook: v.Posted("webhook"), Template: v.Posted("template"),
	}
	if !v.r.URL.Query().Has("follow") {
		sub.Name, sub.Query, sub.OfSources = cmp.Or(sub.Name, v.T("sources")), "", true
	}
	return sub
}

// showAlerts keeps the form as it was filled when the visitor has made a mistake.
func (s *Server) showAlerts(v *visit, view alertsView, failure error) (err error) {
	if err := v.refuse(failure); err != nil {
		return err
	}
	view.All, err = s.lib.Subscriptions(v.context())
	if err != nil {
		return err
	}
	view.Search = describeSearch(v, queryOf(v.r.URL.Query()))
	view.New.Name = cmp.Or(view.New.Name, view.Search)
	view.Templates, view.HasMail = app.ChatTemplates, s.lib.Config.Mail.Server != ""
	return v.render("alerts", v.T("alerts"), view)
}

func (s *Server) changeAlerts(v *visit) (err error) {
	view := alertsView{New: subscriptionOf(v)}
	switch {
	case v.Posted("test") != "":
		err = s.lib.TestSubscription(v.context(), v.Posted("test"))
		view.Tested = err == nil
	case v.Posted("delete") != "":
		err = s.lib.Unsubscribe(v.context(), v.Posted("delete"))
	default:
		err = s.lib.Subscribe(v.context(), view.New)
	}
	if err != nil || view.Tested {
		return s.showAlerts(v, view, err)
	}
	return v.redirect("/alerts")
}

// SearchLink returns the address of a saved search's hits.
func (*visit) SearchLink(query string) string { return "/?" + query }

// DescribeSearch returns a saved search's words and filters.
func (v *visit) DescribeSearch(query string) (string, error) {
	params, err := url.ParseQuery(query)
	return describeSearch(v, queryOf(params)), err
}
