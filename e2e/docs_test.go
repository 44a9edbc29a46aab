package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	codeBlock    = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```")
	actaCommand  = regexp.MustCompile(`(?m)(?:^\s*|\| )(?:acta|go run \./cmd/acta) ([^#>|\n]*)`)
	shellWord    = regexp.MustCompile(`(?:'[^']*'|"[^"]*"|[^\s'"\\])+`)
	relativeLink = regexp.MustCompile(`\]\(([^):#]+)[#)]`)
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

func TestTheManualMatchesTheProduct(t *testing.T) {
	t.Parallel()
	pages, _ := filepath.Glob("../docs/*.md")
	u, commands := newUser(t), 0
	for _, page := range append(pages, "../README.md") {
		data, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range codeBlock.FindAllStringSubmatch(string(data), -1) {
			if block[1] == "sh" {
				commands += checkCommands(u, block[2])
			} else if block[1] == "yaml" && settingsKey.MatchString(block[2]) && !strings.Contains(block[2], " rules: ") {
				u.run("status", "--config", u.write("example.yaml", block[2]+"\n"), "--library", seeded(u))
			}
		}
		for _, link := range relativeLink.FindAllStringSubmatch(codeBlock.ReplaceAllString(string(data), ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s links to %s: %v", page, link[1], err)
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

func TestEveryCommandHasAnExample(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	for line := range strings.Lines(u.run("__complete", "")) {
		if name, _, described := strings.Cut(line, "\t"); described && name != "help" && name != "completion" {
			if _, examples, _ := strings.Cut(u.run(name, "--help"), "Examples:"); checkCommands(u, examples) == 0 {
				t.Errorf("acta %s --help has no example", name)
			}
		}
	}
	contains(t, u.run("completion", "bash"), "__start_acta")
	contains(t, u.run("version"), "acta ")
}
