package rules

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
)

// anywhere is the step of a JSON path that ".." makes.
const anywhere = ".."

var jsonStep = pattern.New(`^(?:\.\.|\.?(?:\[(?:(\*|\d*)|'([^']*)'|"([^"]*)")\]|([^.\[\]()?]+)))`)

// compileJSON reads a path such as data.list, $.data.list[*] or $..title.
func compileJSON(path string) (steps []string, err error) {
	for rest := strings.TrimPrefix(strings.TrimSpace(path), "$"); rest != "" && rest != "."; {
		m := jsonStep.FindStringSubmatch(rest)
		if m == nil {
			return nil, fmt.Errorf("%q is not a JSON path such as data.items[0].title: %s is out of place", path, rest)
		}
		if step := strings.Join(m[1:], ""); m[0] == anywhere {
			steps = append(steps, anywhere)
		} else if step != "" && step != "#" {
			steps = append(steps, step)
		}
		rest = rest[len(m[0]):]
	}
	return steps, nil
}

// walkJSON follows a path. An array stands for each of its members, and so does JSON-LD's @graph.
func walkJSON(nodes []*html.Node, steps []string) []*html.Node {
	nodes = members(nodes)
	for _, step := range steps {
		var next []*html.Node
		index, notIndex := strconv.Atoi(step)
		position := map[*html.Node]int{}
		for _, n := range nodes {
			switch {
			case step == anywhere:
				for d := n; d != nil; d = engine.NextNode(d, n) {
					next = append(next, d)
				}
			case engine.IsRepeated(n) && (step == "*" || notIndex == nil):
				position[n.Parent]++
				if step == "*" || position[n.Parent] == index+1 {
					next = append(next, n)
				}
			default:
				next = appendNamed(next, n, step)
			}
		}
		nodes = next
		if step != anywhere {
			nodes = members(nodes)
		}
	}
	return nodes
}

func appendNamed(found []*html.Node, parent *html.Node, name string) []*html.Node {
	for n := range parent.ChildNodes() {
		if n.Type == html.ElementNode && (n.Data == name || name == "*") {
			found = append(found, n)
		} else if n.Data == "@graph" {
			found = appendNamed(found, n, name)
		}
	}
	return found
}

// members puts an unnamed array's members in its place.
func members(nodes []*html.Node) (all []*html.Node) {
	for _, n := range nodes {
		if n.FirstChild != nil && n.FirstChild.Data == engine.JSONMember && engine.IsRepeated(n.FirstChild) {
			all = appendNamed(all, n, engine.JSONMember)
		} else {
			all = append(all, n)
		}
	}
	return all
}
