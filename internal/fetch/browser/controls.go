package browser

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"time"

	"github.com/actalib/acta/extract/engine"
)

var (
	//go:embed controls.js
	controlsScript string
	//go:embed press.js
	pressScript string
)

// ControlKind is what a control looks like.
type ControlKind string

// The kinds of control.
const (
	// Forward says "next" or "more", or is the next page's number.
	Forward ControlKind = "forward"
	// Sign is a picture or a symbol below the list, and Worded a button there whose words are not known.
	Sign   ControlKind = "sign"
	Worded ControlKind = "worded"
	Year   ControlKind = "year"
	// Search sends a search form.
	Search ControlKind = "search"
	// Scroll is the end of the page, which every page has.
	Scroll ControlKind = "scroll"
)

// Control is something that a visitor could use to see more of a list.
type Control struct {
	Index int
	Kind  ControlKind
	// Name tells the control from the others, and finds it again on the next page.
	Name string
}

var (
	nextWords      = engine.Words("pager.next")
	loadWords      = engine.Words("pager.load")
	searchWords    = engine.Words("search")
	forbiddenWords = engine.Words("forbidden")
)

// Controls lists the page's controls, the likeliest first. Rows are the addresses of
// the list's rows, and page is the number of the page that it shows, from 1.
func (t *Tab) Controls(rows []string, page int) ([]Control, error) {
	argument, err := json.Marshal(struct {
		Next      []string `json:"next"`
		Load      []string `json:"load"`
		Search    []string `json:"search"`
		Forbidden []string `json:"forbidden"`
		Rows      []string `json:"rows"`
		Page      int      `json:"page"`
	}{nextWords(), loadWords(), searchWords(), forbiddenWords(), append([]string{}, rows...), page})
	if err != nil {
		return nil, err
	}
	return evaluate[[]Control](t, fmt.Sprintf("(%s)(%s)", controlsScript, argument))
}

// Press works one of the controls that were listed last, and returns the page as it then is.
func (t *Tab) Press(control Control) (*View, error) {
	// Unknown words may mean anything, so they get to send nothing.
	t.beginStep(control.Kind == Worded)
	return t.press(fmt.Sprintf("window.actaControls[%d]", control.Index), control.Kind == Forward)
}

// PressElement presses the element at an XPath.
func (t *Tab) PressElement(xpath string) (*View, error) {
	quoted, err := json.Marshal(xpath)
	if err != nil {
		return nil, err
	}
	t.beginStep(false)
	return t.press(fmt.Sprintf("{element: document.evaluate(%s, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue}", quoted), false)
}

// press waits longer for a change when one is likely.
func (t *Tab) press(control string, likely bool) (*View, error) {
	before, err := evaluate[state](t, stateScript)
	if err != nil {
		return nil, err
	}
	if _, err := evaluate[bool](t, fmt.Sprintf("(%s)(%s)", pressScript, control)); err != nil {
		return nil, err
	}
	pressed := time.Now()
	return t.waitUntilQuiet(func(now state) bool {
		return now != before || !likely && time.Since(pressed) > briefPatience
	})
}

func (t *Tab) beginStep(readOnly bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.requests = 0
	t.stirred = time.Now()
	t.readOnly = readOnly
}
