package xmltree

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/actalib/acta/extract/pattern"
)

const (
	maxExpression = 8 << 10
	namePattern   = `[\pL_][\pL\pN\pM._-]*`
)

var (
	tokenPattern = pattern.New(`"[^"]*"|'[^']*'|\d+\.?\d*|\.\d+|\.\.|//|::|[!<>]=|` + namePattern + `(?::(?:\*|` + namePattern + `))?|\S`)
	startsName   = pattern.New(`^[\pL_*]`)
	// operators are listed from the loosest to the tightest.
	operators = [][]string{{"or"}, {"and"}, {"=", "!="}, {"<", "<=", ">", ">="}, {"+", "-"}, {"*", "div", "mod"}}
	nodeTypes = map[string]html.NodeType{"node": html.ErrorNode, "text": html.TextNode, "comment": html.CommentNode, "processing-instruction": html.RawNode}
)

// mistake unwinds the parser.
type mistake string

func refuse(format string, args ...any) { panic(mistake(fmt.Sprintf(format, args...))) }

// Compile checks an expression. A prefix that namespaces lacks matches the one
// that a document writes, and a name with no prefix also matches in a default namespace.
func Compile(source string, namespaces map[string]string) (path *Path, err error) {
	if len(source) > maxExpression {
		return nil, fmt.Errorf("the XPath is longer than the limit of %d bytes", maxExpression)
	}
	defer func() {
		if cause := recover(); cause != nil {
			if _, ours := cause.(mistake); !ours {
				panic(cause)
			}
			err = fmt.Errorf("%q is not XPath 1.0: %s", source, cause)
		}
	}()
	p := parser{tokens: tokenPattern.FindAllString(source, -1), namespaces: namespaces}
	whole := p.binary(0)
	p.expect("")
	return &Path{whole}, nil
}

type parser struct {
	tokens     []string
	namespaces map[string]string
	// counts is set once the innermost predicate has called position() or last().
	counts bool
}

func (p *parser) peek(ahead int) string {
	if ahead >= len(p.tokens) {
		return ""
	}
	return p.tokens[ahead]
}

func (p *parser) take() string {
	token := p.peek(0)
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return token
}

func (p *parser) accept(token string) bool { return p.peek(0) == token && p.take() == token }

func (p *parser) expect(token string) {
	if !p.accept(token) {
		p.unexpected()
	}
}

func (p *parser) unexpected() {
	if len(p.tokens) == 0 {
		refuse("it ends too early")
	}
	refuse("%s is out of place", p.peek(0))
}

func (p *parser) binary(level int) expression {
	if level == len(operators) {
		return p.unary()
	}
	left := p.binary(level + 1)
	for slices.Contains(operators[level], p.peek(0)) {
		left = combine(p.take(), left, p.binary(level+1))
	}
	return left
}

func (p *parser) unary() expression {
	if p.accept("-") {
		operand := p.unary().asNumber()
		return expression{number: func(c context) float64 { return 0 - operand(c) }}
	}
	union := p.path()
	for p.accept("|") {
		left, right := union.asNodes(), p.path().asNodes()
		union = expression{nodes: func(c context) []Node { return inOrder(append(left(c), right(c)...)) }}
	}
	return union
}

func (e expression) asNodes() func(context) []Node {
	if e.nodes == nil {
		refuse("a string, number or boolean stands where nodes are needed")
	}
	return e.nodes
}

func isLiteral(token string) bool { return len(token) > 1 && (token[0] == '"' || token[0] == '\'') }

// primary reads a literal, a call or an expression in parentheses, if one is next.
func (p *parser) primary() (e expression, ok bool) {
	token := p.peek(0)
	_, isNodeType := nodeTypes[token]
	switch {
	case p.accept("("):
		e = p.binary(0)
		p.expect(")")
	case isLiteral(token):
		text := p.take()[1 : len(token)-1]
		e.text = func(context) string { return text }
	case numberOf(token) >= 0:
		number := numberOf(p.take())
		e.constant, e.number = number, func(context) float64 { return number }
	case p.peek(1) == "(" && !isNodeType && startsName.MatchString(token):
		p.tokens = p.tokens[2:]
		var arguments []expression
		for !p.accept(")") {
			if len(arguments) > 0 {
				p.expect(",")
			}
			arguments = append(arguments, p.binary(0))
		}
		e, p.counts = call(token, arguments), p.counts || token == "position" || token == "last"
	default:
		return e, false
	}
	return e, true
}

// atSlash reports whether "/" or "//" comes next.
func (p *parser) atSlash() bool { return strings.HasPrefix(p.peek(0), "/") }

func startsStep(token string) bool {
	return startsName.MatchString(token) || slices.Contains([]string{".", "..", "@"}, token)
}

// singleStep returns a relative path of one step, such as "." or "@class".
func singleStep(only step) expression {
	if only.isSelf {
		return here
	}
	path := locationPath(here.nodes, []step{only})
	path.firstText = attributeNamed(only.attribute)
	return path
}

func (p *parser) path() expression {
	start, steps := here.nodes, []step(nil)
	primary, isPrimary := p.primary()
	switch {
	case isPrimary:
		if !slices.Contains([]string{"[", "/", "//"}, p.peek(0)) {
			return primary
		}
		nodes, predicates := primary.asNodes(), p.predicates()
		start = func(c context) []Node { return filter(nodes(c), predicates) }
	case p.peek(0) == "/" && !startsStep(p.peek(1)):
		p.take()
		return expression{nodes: rootOf}
	case p.atSlash():
		start = rootOf
	default:
		steps = append(steps, p.step())
		if !p.atSlash() {
			return singleStep(steps[0])
		}
	}
	for p.atSlash() {
		deep, next := p.take() == "//", p.step()
		if deep && next.axis == "child" && len(next.predicates) == 0 {
			next.axis = "descendant"
		} else if deep {
			steps = append(steps, step{axis: "descendant-or-self", test: anyNode})
		}
		steps = append(steps, next)
	}
	return locationPath(start, steps)
}

func locationPath(start func(context) []Node, steps []step) expression {
	path := expression{nodes: follow(start, steps)}
	if last := len(steps) - 1; last >= 0 {
		lead := follow(start, steps[:last])
		path.exists = func(c context) bool { return steps[last].reaches(lead(c)) }
	}
	return path
}

// here is the expression ".".
var here = expression{
	nodes:     func(c context) []Node { return []Node{c.node} },
	firstText: func(c context) (string, bool) { return c.node.Text(), true },
}

func anyNode(Node) bool { return true }

func rootOf(c context) []Node {
	n := c.node.Node
	for n.Parent != nil {
		n = n.Parent
	}
	return []Node{{Node: n}}
}

func follow(start func(context) []Node, steps []step) func(context) []Node {
	return func(c context) []Node {
		nodes := start(c)
		for _, s := range steps {
			nodes = s.from(nodes)
		}
		return nodes
	}
}

func attributeNamed(name string) func(context) (string, bool) {
	if name == "" {
		return nil
	}
	return func(c context) (string, bool) {
		for i := range c.node.Attr {
			if a := &c.node.Attr[i]; a.Key == name && c.node.Attribute == 0 {
				return a.Val, true
			}
		}
		return "", false
	}
}

func (p *parser) step() step {
	s := step{axis: "child"}
	switch {
	case p.accept("."):
		return step{axis: "self", test: anyNode, isSelf: true}
	case p.accept(".."):
		return step{axis: "parent", test: anyNode}
	case p.accept("@"):
		s.axis = "attribute"
		if !strings.ContainsAny(p.peek(0), "*:") && p.peek(1) != "[" && p.peek(1) != "(" {
			s.attribute = p.peek(0)
		}
	case p.peek(1) == "::":
		s.axis = axis(p.take())
		if !slices.Contains(axes, string(s.axis)) {
			refuse("%s is not an axis", s.axis)
		}
		p.take()
	}
	s.test, s.predicates = p.nodeTest(s.axis), p.predicates()
	for len(s.predicates) > 0 && !s.predicates[0].counts {
		test, passes := s.test, s.predicates[0].passes
		s.test, s.predicates = func(n Node) bool { return test(n) && passes(context{node: n}) }, s.predicates[1:]
	}
	return s
}

func (p *parser) nodeTest(along axis) func(Node) bool {
	if !startsName.MatchString(p.peek(0)) {
		p.unexpected()
	}
	name := p.take()
	if kind, isNodeType := nodeTypes[name]; isNodeType && p.accept("(") {
		target := ""
		if kind == html.RawNode && isLiteral(p.peek(0)) {
			target = strings.Trim(p.take(), `"'`)
		}
		p.expect(")")
		return func(n Node) bool { return name == "node" || n.Type == kind && (target == "" || n.name() == target) }
	}
	ofAttributes := along == "attribute" || along == "namespace"
	principal := func(n Node) bool { return n.Type == html.ElementNode && (n.Attribute != 0) == ofAttributes }
	prefix, local, prefixed := strings.Cut(name, ":")
	switch namespace := p.namespaces[prefix]; {
	case name == "*":
		return principal
	case along == "namespace":
		return func(n Node) bool { return n.name() == "xmlns:"+name }
	case prefixed && namespace != "":
		return func(n Node) bool {
			return principal(n) && n.namespace() == namespace && (local == "*" || n.localName() == local)
		}
	case local == "*":
		return func(n Node) bool { return principal(n) && strings.HasPrefix(n.name(), prefix+":") }
	}
	return func(n Node) bool { return principal(n) && n.name() == name }
}

func (p *parser) predicates() (all []predicate) {
	outer := p.counts
	for p.accept("[") {
		p.counts = false
		e := p.binary(0)
		p.expect("]")
		if e.number != nil {
			all = append(all, predicate{func(c context) bool { return e.number(c) == float64(c.position) }, true, int(e.constant)})
		} else {
			all = append(all, predicate{passes: e.asTruth(), counts: p.counts})
		}
	}
	p.counts = outer
	return all
}
