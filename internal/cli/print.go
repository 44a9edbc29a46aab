package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/term"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// output is standard output. It remembers a failed write, so that no command
// succeeds with its result cut short.
type output struct {
	to  io.Writer
	err error
	// stop ends the command, whose further output would be lost.
	stop func()
}

// newOutput passes everything on as it is, except to a terminal, which a page's text must not command.
func newOutput(stdout io.Writer, stop func()) *output {
	if isTerminal(stdout) {
		stdout = transform.NewWriter(stdout, runes.If(runes.Predicate(func(r rune) bool { return r == '\n' }), nil, runes.Map(harmless)))
	}
	return &output{to: stdout, stop: stop}
}

func (o *output) Write(data []byte) (n int, err error) {
	if o.err == nil {
		n, o.err = o.to.Write(data)
		if o.err != nil {
			o.stop()
		}
	}
	return n, o.err
}

func isTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// harmless turns a control character into a space.
func harmless(r rune) rune {
	if unicode.IsControl(r) && r != '\t' {
		return ' '
	}
	return r
}

func printJSON[T any](out io.Writer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// printLine prints one line, without control characters.
func printLine(out io.Writer, format string, args ...any) {
	fmt.Fprintln(out, strings.Map(harmless, fmt.Sprintf(format, args...)))
}

// joined joins the parts that are not empty.
func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// counted writes a number with its noun.
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
