package store

import "context"

// ItemKey names a document, or one provision of it, in a collection.
type ItemKey struct{ Collection, Document, Provision string }

// Item is what a collection holds of a document or a provision.
type Item struct {
	ItemKey
	Note string
	Kept Kept
}

// Kept is an item as it was when a user last confirmed it.
type Kept struct {
	Citation string `json:"citation"`
	URL      string `json:"url"`
	// Text is a provision's; that of a whole document is not kept.
	Text string `json:"text,omitempty"`
	// Digest changes when the words do.
	Digest string `json:"digest"`
}

// Collection is a collection's name and size.
type Collection struct {
	Name  string
	Items int
}

// Collections returns them all, by name.
func (q Queries) Collections(ctx context.Context) ([]Collection, error) {
	columns := func(c *Collection) []any { return []any{&c.Name, &c.Items} }
	return all(ctx, q, columns, "SELECT collection, COUNT(*) FROM collected GROUP BY collection ORDER BY collection")
}

// Items returns a collection's items in the order in which they were added.
func (q Queries) Items(ctx context.Context, collection string) ([]Item, error) {
	columns := func(i *Item) []any {
		return []any{&i.Collection, &i.Document, &i.Provision, &i.Note, fromJSON(&i.Kept)}
	}
	return all(ctx, q, columns, "SELECT collection, document, provision, note, kept FROM collected WHERE collection = $1 ORDER BY place", collection)
}

// SaveItem adds an item at the end of its collection, or replaces it where it stands.
func (tx *Tx) SaveItem(ctx context.Context, item Item) error {
	return tx.exec(ctx, `INSERT INTO collected VALUES ($1, $2, $3, $4, $5, (SELECT coalesce(max(place), 0) + 1 FROM collected WHERE collection = $1))
		ON CONFLICT (collection, document, provision) DO UPDATE SET note = $4, kept = $5`,
		item.Collection, item.Document, item.Provision, item.Note, toJSON(item.Kept))
}

// DeleteItem takes an item out of its collection.
func (tx *Tx) DeleteItem(ctx context.Context, key ItemKey) error {
	return tx.exec(ctx, "DELETE FROM collected WHERE collection = $1 AND document = $2 AND provision = $3", key.Collection, key.Document, key.Provision)
}

// RenameCollection gives a collection a name that no other has.
func (tx *Tx) RenameCollection(ctx context.Context, name, newName string) error {
	return tx.exec(ctx, "UPDATE collected SET collection = $2 WHERE collection = $1", name, newName)
}

// DeleteCollection deletes a collection's items and notes.
func (tx *Tx) DeleteCollection(ctx context.Context, name string) error {
	return tx.exec(ctx, "DELETE FROM collected WHERE collection = $1", name)
}
