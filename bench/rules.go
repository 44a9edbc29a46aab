package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// writtenRules are of the kinds that people write, and each scans the whole page.
const writtenRules = `items: //div[contains(@class, 'news-item')]
item_fields: {url: .//a/@href, title: .//a, date: {css: .when}}
fields:
  title: //h1
  price: {xpath: "//span[contains(@class, 'price')]", type: number}
  number: [{label: Reference}, {xpath: //p, regex: '\d+/\d{4}'}]
  phone: "//*[normalize-space(text())='Phone:']/following-sibling::*[1]"
`

// benchRules extracts each site of the swde corpus with no rules, with those learnt from its first page, and with writtenRules.
func benchRules() error {
	const repeats, rounds = 10, 3
	manifests := map[string][]byte{}
	pages := 0
	for line := range bytes.Lines(must(os.ReadFile(shared("corpora", "swde", "cases.jsonl")))) {
		var row struct {
			File   string          `json:"file"`
			Site   string          `json:"site"`
			Fields json.RawMessage `json:"fields"`
		}
		if err := json.Unmarshal(line, &row); err != nil {
			return err
		}
		row.File = shared("corpora", "swde", row.File)
		manifests[row.Site], pages = append(append(manifests[row.Site], must(json.Marshal(row))...), '\n'), pages+repeats
	}
	save := func(name string, content []byte) string {
		path := filepath.Join(scratch(), name)
		return must(path, os.WriteFile(path, content, 0o600))
	}
	var cpu [3]time.Duration
	for _, rows := range manifests {
		first, _, _ := bytes.Cut(rows, []byte("\n"))
		learned := must(exec.Command(acta(), "rules", "learn", "--examples", save("example.jsonl", first)).Output())
		manifest := save("pages.jsonl", bytes.Repeat(rows, repeats))
		for i, rules := range []string{"", save("learnt.yaml", learned), save("written.yaml", []byte(writtenRules))} {
			least := time.Hour
			for range rounds {
				least = min(least, must(measure(exec.Command(acta(), "extract", "--manifest", manifest, "--rules", rules))).cpu)
			}
			cpu[i] += least
		}
	}
	fmt.Println("| Rules | CPU ms a page | Times automatic |\n|---|---|---|")
	for i, name := range []string{"none", "learnt from one page", "written: XPath, a label and a regular expression"} {
		fmt.Printf("| %s | %.2f | %.2f |\n", name, 1000*cpu[i].Seconds()/float64(pages), cpu[i].Seconds()/cpu[0].Seconds())
	}
	return nil
}
