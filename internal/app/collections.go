package app

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/cause"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/law"
	"github.com/actalib/acta/internal/store"
)

// The limits of what a user types for a collection, in characters.
const (
	maxCollectionName = 100
	maxNote           = 10_000
)

type (
	// Collection is a collection's name and size.
	Collection = store.Collection
	// ItemKey names a document, or one provision of it, in a collection.
	ItemKey = store.ItemKey
)

// Item is a collected document or provision, with what has become of it.
type Item struct {
	store.Item
	// Now is how the library has it today, and nil when it no longer does.
	Now *law.Passage
	// Changed is set when its words differ from those that the user last confirmed.
	Changed bool
}

// Flags returns the keys of what a reader must know before relying on the item.
func (i Item) Flags() (keys []string) {
	if i.Now == nil {
		return []string{"item_missing"}
	}
	if i.Now.Status.Ended() {
		keys = append(keys, "item_ended")
	}
	if i.Changed {
		keys = append(keys, "item_changed")
	}
	return keys
}

// Collections lists them by name.
func (l *Library) Collections(ctx context.Context) ([]Collection, error) {
	return l.Store.Collections(ctx)
}

// Collection returns the items of one. An item whose document has been merged follows it.
func (l *Library) Collection(ctx context.Context, name string) ([]Item, error) {
	stored, err := l.Store.Items(ctx, name)
	if err != nil || len(stored) == 0 {
		return nil, cmp.Or(err, ErrNotFound)
	}
	items := make([]Item, len(stored))
	for i, item := range stored {
		items[i].Item = item
		now, kept, err := l.Collectable(ctx, item.Document, item.Provision)
		if errors.Is(err, ErrNotFound) {
			continue
		}
		if err != nil {
			return nil, err
		}
		items[i].Now, items[i].Changed = &now, kept.Digest != item.Kept.Digest
	}
	return items, nil
}

// Collectable returns a provision, or with none its whole document, as it is now and as a collection would keep it.
func (l *Library) Collectable(ctx context.Context, id, provision string) (law.Passage, store.Kept, error) {
	p, err := l.Store.Resolve(ctx, id)
	if err != nil {
		return law.Passage{}, store.Kept{}, err
	}
	passage, words := law.PassageOf(&p.Doc, law.Span{}), wordsOf(&p.Doc)
	if provision != "" {
		span, isThere := law.Citation{Provision: provision}.Locate(&p.Doc)
		if !isThere {
			return law.Passage{}, store.Kept{}, ErrNotFound
		}
		passage = law.PassageOf(&p.Doc, span)
		words = passage.Text
	}
	digest := ident.PublicID(strings.Join(strings.Fields(words), "")) // copies differ in their spacing
	return passage, store.Kept{Citation: passage.Citation, URL: passage.URL, Text: passage.Text, Digest: digest}, nil
}

func wordsOf(d *document.Document) string {
	texts := []string{d.Text}
	for _, attachment := range d.Attachments {
		texts = append(texts, attachment.Text, attachment.SHA256)
	}
	return strings.Join(texts, "\n")
}

func collectionName(typed string) (string, error) {
	name := strings.Join(strings.Fields(typed), " ")
	if name == "" {
		return "", mistake{cause.NoName.Errorf("a collection needs a name")}
	}
	if utf8.RuneCountInString(name) > maxCollectionName {
		return "", mistake{cause.TooLong.Errorf("a collection's name has at most %d characters", maxCollectionName)}
	}
	return name, nil
}

// Collect adds an item to a collection, which is made if it is new, and returns the collection's name.
// An item that is there already is confirmed as it is now, and keeps its note beside any new one.
func (l *Library) Collect(ctx context.Context, key ItemKey, note string) (name string, err error) {
	key.Collection, err = collectionName(key.Collection)
	if err != nil {
		return "", err
	}
	_, kept, err := l.Collectable(ctx, key.Document, key.Provision)
	if err != nil {
		return "", err
	}
	return key.Collection, l.changeItem(ctx, key, func(item *store.Item) error {
		note = plainNote(note)
		switch {
		case strings.Contains(note, item.Note):
			item.Note = note
		case !strings.Contains(item.Note, note):
			item.Note += "\n" + note
		}
		item.Kept = kept
		return nil
	})
}

// plainNote undoes what a browser's form does to a note's lines.
func plainNote(typed string) string {
	return strings.TrimSpace(strings.ReplaceAll(typed, "\r\n", "\n"))
}

// Annotate replaces an item's note.
func (l *Library) Annotate(ctx context.Context, key ItemKey, note string) error {
	return l.changeItem(ctx, key, func(item *store.Item) error {
		if item.Kept.Digest == "" {
			return ErrNotFound
		}
		item.Note = note
		return nil
	})
}

// changeItem saves what a function makes of an item, which is empty if it is new.
func (l *Library) changeItem(ctx context.Context, key ItemKey, change func(*store.Item) error) error {
	return l.writeAsAdministrator(ctx, func(ctx context.Context, tx *store.Tx) error {
		items, err := tx.Items(ctx, key.Collection)
		if err != nil {
			return err
		}
		item := store.Item{ItemKey: key}
		if at := slices.IndexFunc(items, func(other store.Item) bool { return other.ItemKey == key }); at >= 0 {
			item = items[at]
		}
		if err := change(&item); err != nil {
			return err
		}
		item.Note = plainNote(item.Note)
		if utf8.RuneCountInString(item.Note) > maxNote {
			return mistake{cause.TooLong.Errorf("a note has at most %d characters", maxNote)}
		}
		return tx.SaveItem(ctx, item)
	})
}

// Uncollect takes an item out of its collection.
func (l *Library) Uncollect(ctx context.Context, key ItemKey) error {
	return l.writeAsAdministrator(ctx, func(ctx context.Context, tx *store.Tx) error { return tx.DeleteItem(ctx, key) })
}

// RenameCollection gives a collection a name that no other has, and returns that as it is stored.
func (l *Library) RenameCollection(ctx context.Context, name, typed string) (string, error) {
	newName, err := collectionName(typed)
	if err != nil || newName == name {
		return name, err
	}
	return newName, l.writeAsAdministrator(ctx, func(ctx context.Context, tx *store.Tx) error {
		others, err := tx.Items(ctx, newName)
		if err != nil || len(others) > 0 {
			return cmp.Or[error](err, mistake{cause.NameTaken.Errorf("another collection is called %q", newName)})
		}
		return tx.RenameCollection(ctx, name, newName)
	})
}

// DeleteCollection deletes a collection with its notes. Its documents stay in the library.
func (l *Library) DeleteCollection(ctx context.Context, name string) error {
	return l.writeAsAdministrator(ctx, func(ctx context.Context, tx *store.Tx) error { return tx.DeleteCollection(ctx, name) })
}

func (l *Library) writeAsAdministrator(ctx context.Context, change func(context.Context, *store.Tx) error) error {
	if err := requireAdministrator(ctx); err != nil {
		return err
	}
	return l.Store.Write(ctx, change)
}

// WriteCollection writes items as a workbook, with headings and flags in the words that label gives.
func WriteCollection(out io.Writer, items []Item, label func(key string) string) error {
	columns := []sheetColumn{{"citation", 50}, {"status", 14}, {"item_flag", 24}, {"note", 40}, {"text", 80}, {"URL", 40}}
	return writeSheet(out, columns, label, func(addRow func(...any) error) error {
		for _, item := range items {
			now := cmp.Or(item.Now, &law.Passage{Citation: item.Kept.Citation, Text: item.Kept.Text, URL: item.Kept.URL})
			var warnings []string
			for _, key := range item.Flags() {
				warnings = append(warnings, label(key))
			}
			if err := addRow(now.Citation, label(string(now.Status)), strings.Join(warnings, " "), item.Note, now.Text, now.URL); err != nil {
				return err
			}
		}
		return nil
	})
}
