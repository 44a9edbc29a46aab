package e2e

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	codeBlock    = regexp.MustCompile("(?ms)^ *```(\\w+)\n(.*?)^ *```")
	actaCommand  = regexp.MustCompile(`(?m)(?:^\s*|\| )(?:acta|go run \./cmd/acta) ([^#>|\n]*)`)
	shellWord    = regexp.MustCompile(`(?:'[^']*'|"[^"]*"|[^\s'"\\])+`)
	relativeLink = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.+)`)
	notInAnchor  = regexp.MustCompile(`[^\pL\pN -]`)
	settingsKey  = regexp.MustCompile(`(?m)^(?:library|sources|webhooks|attributes|register|triplestore):`)
)

// checkCommands has acta parse each command of a text, with its flags.
func checkCommands(u *user, text string) (n int) {
	for _, command := range actaCommand.FindAllStringSubmatch(text, -1) {
		if strings.Count(command[1], "'")%2 == 1 { // a quoted query that runs over several lines
			command[1], _, _ = strings.Cut(command[1], "'")
		}
		args := shellWord.FindAllString(command[1], -1)
		if help := u.run(append(args, "--help")...); !strings.Contains(help, "acta "+args[0]) {
			u.t.Errorf("no such command: acta %s", command[1])
		}
		n++
	}
	return n
}

// anchorsOf returns the names that a forge gives to a page's headings.
func anchorsOf(text string) (anchors []string) {
	for _, match := range heading.FindAllStringSubmatch(text, -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return anchors
}

// manual returns the paths of its pages.
func manual() []string {
	pages, _ := filepath.Glob("../docs/*.md") // the pattern is well formed
	return append(pages, "../README.md")
}

func TestTheManualMatchesTheProduct(t *testing.T) {
	t.Parallel()
	u, commands := newUser(t), 0
	for _, page := range append(manual(), "../CHANGELOG.md", "../CONTRIBUTING.md") {
		text := readPage(t, page)
		for _, block := range codeBlock.FindAllStringSubmatch(text, -1) {
			if block[1] == "sh" {
				commands += checkCommands(u, block[2])
			} else if block[1] == "yaml" && settingsKey.MatchString(block[2]) && !strings.Contains(block[2], " rules: ") {
				u.run("status", "--config", u.write("example.yaml", block[2]+"\n"), "--library", seeded(u))
			}
		}
		for _, link := range relativeLink.FindAllStringSubmatch(codeBlock.ReplaceAllString(text, ""), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(link[1], filepath.Base(page)))
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s: %v", page, link[1], err)
			} else if link[2] != "" && !slices.Contains(anchorsOf(readPage(t, target)), link[2]) {
				t.Errorf("%s links to %s, which has no heading %s", page, target, link[2])
			}
		}
	}
	if commands < 30 {
		t.Errorf("only %d commands were found", commands)
	}
}

// seeded returns a new library with one document.
func seeded(u *user) string {
	other := newUser(u.t)
	other.imports(awkward[0])
	return other.library
}

// examples returns those of each command's --help.
func examples(u *user) (all []string) {
	for line := range strings.Lines(u.run("__complete", "")) {
		if name, _, described := strings.Cut(line, "\t"); described && name != "help" && name != "completion" {
			_, text, _ := strings.Cut(u.run(name, "--help"), "Examples:\n")
			if text, _, _ = strings.Cut(text, "\n\n"); checkCommands(u, text) == 0 {
				u.t.Errorf("acta %s --help has no example", name)
			}
			all = append(all, text+"\n")
		}
	}
	return all
}

func TestHelpAndCompletion(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	examples(u)
	contains(t, u.run("__complete", "search", "--status", ""), "in_force")
	contains(t, u.run("completion", "bash"), "__start_acta")
	contains(t, u.run("version"), "acta ")
}
