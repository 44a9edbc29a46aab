package web

import (
	"bytes"
	"errors"
	"net/url"

	"github.com/actalib/acta/internal/app"
)

type collectionsView struct {
	All []app.Collection
	// Adding is what the visitor is about to collect, if anything.
	Adding *app.Passage
}

// collections lists them or, given a document, offers to add it to one.
func (s *Server) collections(v *visit) error {
	all, err := s.lib.Collections(v.context())
	if err != nil {
		return err
	}
	view := collectionsView{All: all}
	if v.r.FormValue("document") != "" {
		if !v.Admin() {
			return v.askToLogIn()
		}
		passage, _, err := s.lib.Collectable(v.context(), v.r.FormValue("document"), v.r.FormValue("at"))
		if err != nil {
			return err
		}
		view.Adding = &passage
	}
	return v.render("collections", v.T("collections"), view)
}

type collectionView struct {
	Name  string
	Items []app.Item
}

func (s *Server) collection(v *visit) error { return s.showCollection(v, v.Param("name")) }

func (s *Server) showCollection(v *visit, name string) error {
	items, err := s.lib.Collection(v.context(), name)
	if err != nil {
		return err
	}
	return v.render("collection", name, collectionView{name, items})
}

func (s *Server) exportCollection(v *visit) error {
	items, err := s.lib.Collection(v.context(), v.Param("name"))
	if err != nil {
		return err
	}
	var book bytes.Buffer
	if err := app.WriteCollection(&book, items, func(key string) string { return v.T(key) }); err != nil {
		return err
	}
	download(v.w, workbookType, v.Param("name")+".xlsx")
	_, _ = book.WriteTo(v.w) // the reader may have left
	return nil
}

// changeCollection does what the button that was pressed says, and then shows the collection, or the list once it is empty.
func (s *Server) changeCollection(v *visit) (err error) {
	ctx, name := v.context(), v.Posted("name")
	item := app.ItemKey{Collection: name, Document: v.Posted("document"), Provision: v.Posted("at")}
	switch v.Posted("do") {
	case "collect":
		name, err = s.lib.Collect(ctx, item, v.Posted("note"))
	case "annotate":
		err = s.lib.Annotate(ctx, item, v.Posted("note"))
	case "uncollect":
		err = s.lib.Uncollect(ctx, item)
	case "rename":
		name, err = s.lib.RenameCollection(ctx, name, v.Posted("new_name"))
	case "delete":
		err = s.lib.DeleteCollection(ctx, name)
	default:
		err = errRequest
	}
	if app.IsMistake(err) {
		v.Problem = v.problemOf(err)
		if v.Posted("do") == "collect" {
			return s.collections(v)
		}
		return s.showCollection(v, item.Collection)
	}
	if err != nil {
		return err
	}
	if _, err := s.lib.Collection(ctx, name); errors.Is(err, app.ErrNotFound) {
		return v.redirect("/collections")
	}
	return v.redirect("/collection?name=" + url.QueryEscape(name))
}
