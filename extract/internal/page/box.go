package page

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// LockedBox is a box of a form that is shown, but cannot be edited.
type LockedBox struct {
	// At is where it stands in Page.Text, which does not hold its value.
	At    int
	Value string
}

var textInputTypes = []string{"", "text", "date", "number", "email", "tel", "url"}

// isBox reports whether an element is a form's control that shows its value as text.
func isBox(n *html.Node) bool {
	if n.DataAtom == atom.Input {
		return slices.Contains(textInputTypes, strings.ToLower(Attr(n, "type")))
	}
	return n.DataAtom == atom.Textarea || n.DataAtom == atom.Select
}

func isLocked(n *html.Node) bool {
	return HasAttr(n, "readonly") || HasAttr(n, "disabled")
}

// HasAttr reports whether an element has an attribute, even an empty one.
func HasAttr(n *html.Node, key string) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key })
}

func (l *layout) lockedBox(n *html.Node, parent int) {
	index := l.enter(n, parent)
	l.leave(index)
	if !l.Elements[index].Hidden {
		l.LockedBoxes = append(l.LockedBoxes, LockedBox{At: len(l.text), Value: shownIn(n)})
	}
}

func shownIn(box *html.Node) string {
	switch {
	case box.DataAtom == atom.Input:
		return Attr(box, "value")
	case box.DataAtom == atom.Select:
		return chosenIn(box)
	case box.FirstChild != nil:
		return box.FirstChild.Data
	}
	return ""
}

// chosenIn returns the options of a select that are marked as chosen.
func chosenIn(box *html.Node) string {
	var chosen []string
	for n := range box.Descendants() {
		if n.DataAtom != atom.Option || n.FirstChild == nil || !HasAttr(n, "selected") {
			continue
		}
		isPrompt := HasAttr(n, "value") && Attr(n, "value") == "" // "Choose one"
		if !isPrompt {
			chosen = append(chosen, Squeeze(n.FirstChild.Data))
		}
	}
	return strings.Join(chosen, ", ")
}
