package files

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/actalib/acta/extract/files/internal/numbering"
)

// odfFormats gives OpenDocument's number formats their names in Word. Any other is written in digits.
var odfFormats = map[string]numbering.Format{
	"": "none", "a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman",
	"一, 二, 三, ...": "chineseCounting", "①, ②, ③, ...": "decimalEnclosedCircle",
}

// outlineList is the id of the list that numbers the headings. Other lists count on from it.
const outlineList = 1

type odfLevels = [numbering.Depth]*numbering.Level

// odfNumbers follows an OpenDocument's list styles and lists, to label its numbered paragraphs.
type odfNumbers struct {
	lists  numbering.Lists
	styles map[string]*odfLevels
	// defining is the style whose levels are being read.
	defining *odfLevels
	// instances holds the lists by id. byStyle and byName give the id that a later list continues.
	instances       map[int]*numbering.Instance
	byStyle, byName map[string]int
	// open holds the lists around the current element, the innermost last.
	open []openList
}

type openList struct {
	id, depth int
	// awaitsLabel is set from an item's start to its first paragraph.
	awaitsLabel bool
}

func newODFNumbers() *odfNumbers {
	n := &odfNumbers{styles: map[string]*odfLevels{}, instances: map[int]*numbering.Instance{}, byStyle: map[string]int{}, byName: map[string]int{}}
	n.add(nil)
	return n
}

func (n *odfNumbers) add(levels *odfLevels) (id int) {
	id = len(n.instances) + outlineList
	n.instances[id] = n.lists.Add(id)
	if levels != nil {
		n.instances[id].Definition = &numbering.Definition{Levels: *levels}
	}
	return id
}

// define takes an element of a list style, and passes over any other.
func (n *odfNumbers) define(e *element) {
	switch e.name {
	case "outline-style":
		outline := new(numbering.Definition)
		n.instances[outlineList].Definition, n.defining = outline, &outline.Levels
	case "list-style":
		n.defining = new(odfLevels)
		n.styles[e.attr("name")] = n.defining
	case "list-level-style-number", "outline-level-style":
		if n.defining != nil {
			depth := numbering.Clamp(e.integer("level") - 1)
			n.defining[depth] = odfLevel(e, depth)
		}
	}
}

func odfLevel(e *element, depth int) *numbering.Level {
	var shown []string
	for level := max(depth+1-max(e.integer("display-levels"), 1), 0); level <= depth; level++ {
		shown = append(shown, fmt.Sprint("%", level+1))
	}
	format := cmp.Or(odfFormats[e.attr("num-format")], "decimal")
	if format == "none" {
		shown = nil
	}
	level := &numbering.Level{Start: 1, Format: format, Pattern: e.attr("num-prefix") + strings.Join(shown, ".") + e.attr("num-suffix")}
	if e.attr("start-value") != "" {
		level.Start = e.integer("start-value")
	}
	return level
}

// enter follows the start of an element, and returns its label if it is a numbered paragraph.
func (n *odfNumbers) enter(e *element) string {
	switch {
	case e.name == "list":
		n.open = append(n.open, n.listOf(e))
	case e.name == "list-item" && len(n.open) > 0:
		list := &n.open[len(n.open)-1]
		list.awaitsLabel = true
		if e.attr("start-value") != "" {
			n.instances[list.id].Restart(list.depth, e.integer("start-value"))
		}
	case (e.name == "p" || e.name == "h") && len(n.open) > 0:
		list := &n.open[len(n.open)-1]
		if list.awaitsLabel && e.parent.name == "list-item" {
			list.awaitsLabel = false
			return n.lists.Next(list.id, list.depth)
		}
	case e.name == "h" && e.attr("is-list-header") != "true":
		depth := e.integer("outline-level") - 1
		if e.attr("restart-numbering") == "true" {
			n.instances[outlineList].Restart(depth, cmp.Or(e.integer("start-value"), 1))
		}
		return n.lists.Next(outlineList, depth)
	}
	return ""
}

// listOf places a list: a level deeper in the one around it, after an earlier one, or by itself.
func (n *odfNumbers) listOf(e *element) openList {
	isNested := e.parent.name == "list-item" || e.parent.name == "list-header"
	if isNested && len(n.open) > 0 {
		outer := &n.open[len(n.open)-1]
		outer.awaitsLabel = false
		return openList{id: outer.id, depth: outer.depth + 1}
	}
	style, id := e.attr("style-name"), n.byName[e.attr("continue-list")]
	if id == 0 && e.attr("continue-numbering") == "true" {
		id = n.byStyle[style]
	}
	if id == 0 {
		id = n.add(n.styles[style])
	}
	n.byStyle[style] = id
	if name := e.attr("id"); name != "" {
		n.byName[name] = id
	}
	return openList{id: id}
}

func (n *odfNumbers) leave(e *element) {
	if e.name == "list" && len(n.open) > 0 {
		n.open = n.open[:len(n.open)-1]
	}
}
