package gate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// asUnicode has the pattern among a call's arguments read as Unicode. With no flags
// at all, Virtuoso would look for "a|b" literally.
func asUnicode(arguments [][]node, required int) [][]node {
	if len(arguments) < required || len(arguments) > required+1 {
		return arguments // the store names the fault
	}
	if pattern, ok := constantOf(arguments[1]); ok {
		pattern.text = widenClasses(pattern.text)
		arguments[1] = utf8Constant(pattern)
	}
	if len(arguments) == required {
		return append(arguments, constant("u"))
	}
	arguments[required] = call("CONCAT", arguments[required], constant("u"))
	return arguments
}

const (
	wordCharacters = `\p{L}\p{M}\p{N}_`
	wordClass      = `[` + wordCharacters + `]`
)

// Virtuoso's own classes know only ASCII.
var (
	wideClasses = map[string]string{
		`\w`: wordClass,
		`\W`: `[^` + wordCharacters + `]`,
		`\d`: `\p{Nd}`,
		`\D`: `\P{Nd}`,
		`\b`: `(?:(?<=` + wordClass + `)(?!` + wordClass + `)|(?<!` + wordClass + `)(?=` + wordClass + `))`,
	}
	wideClassesInBrackets = map[string]string{`\w`: wordCharacters, `\W`: `\p{P}\p{S}\p{Z}\p{C}`, `\d`: `\p{Nd}`, `\D`: `\P{Nd}`}
)

func widenClasses(pattern string) string {
	var wide strings.Builder
	classes := wideClasses
	for pattern != "" {
		piece := pattern[:1]
		switch piece {
		case `\`:
			piece = pattern[:min(2, len(pattern))]
		case "[":
			classes = wideClassesInBrackets
		case "]":
			classes = wideClasses
		}
		pattern = pattern[len(piece):]
		if class, ok := classes[piece]; ok {
			piece = class
		}
		wide.WriteString(piece)
	}
	return wide.String()
}

// mendReplace keeps text beyond ASCII out of a pattern's replacement, where Virtuoso would encode it twice.
func (m *mender) mendReplace(line int, arguments [][]node) []node {
	if len(arguments) != 4 {
		return call("REPLACE", arguments...)
	}
	replacement, isConstant := constantOf(arguments[2])
	masked, runs := mask(replacement.text)
	if !isConstant {
		if strings.Contains(writeTree(arguments[2]), "$") {
			m.refuse(line, "Virtuoso garbles a computed replacement that has a $ in it; give REPLACE a constant one")
		}
		masked, runs = placeholder(0), [][]node{arguments[2]}
	}
	arguments[2] = constant(masked)
	return unmask(call("REPLACE", arguments...), runs)
}

var beyondASCII = regexp.MustCompile(`[^[:ascii:]]+`)

// placeholder is made of control characters that no text has.
func placeholder(n int) string { return fmt.Sprintf("\x1e%d\x1f", n) }

// mask puts a placeholder for each run of characters beyond ASCII.
func mask(text string) (masked string, runs [][]node) {
	masked = beyondASCII.ReplaceAllStringFunc(text, func(run string) string {
		runs = append(runs, utf8Constant(literalNode(run)))
		return placeholder(len(runs) - 1)
	})
	return masked, runs
}

// unmask puts the runs back into an expression's value. With no flags and a plain pattern, REPLACE keeps them whole.
func unmask(expression []node, runs [][]node) []node {
	for n, run := range runs {
		expression = call("REPLACE", expression, constant(placeholder(n)), run)
	}
	return expression
}

// mendGroupConcat supplies the separator that Virtuoso demands. One beyond ASCII, which it
// turns into "?", is put in afterwards.
func mendGroupConcat(inside []node) []node {
	join := func(values []node, separator string) []node {
		return call("GROUP_CONCAT", slices.Concat(values, []node{markNode(";"), wordNode("SEPARATOR"), markNode("="), literalNode(separator)}))
	}
	at := slices.IndexFunc(inside, func(n node) bool { return n.isMark(";") })
	if at < 0 {
		return join(inside, " ")
	}
	separator, ok := constantOf(inside[min(at+3, len(inside)):])
	if !ok || isASCII(separator.text) {
		return call("GROUP_CONCAT", inside)
	}
	masked, runs := mask(separator.text)
	return unmask(join(inside[:at], masked), runs)
}
