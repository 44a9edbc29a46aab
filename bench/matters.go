package main

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"net/http"
	"net/url"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
)

// cellCounts sorts the cells of comparisons by whether the place has the rule, and by what the cell shows.
type cellCounts struct{ found, wrongRule, missed, rightlyEmpty, offeredAnother int }

// benchMatters scores comparisons on matters that many places do not regulate. A third of the questions is held out from tuning.
func benchMatters() error {
	library := filepath.Join(scratch(), "library")
	must(measure(exec.Command(acta(), "import", shared("corpora", "laws", "documents.jsonl.gz"), "--library", library)))
	acts := currentActs(library)
	var tuned, heldOut cellCounts
	withServer(library, func(base string) {
		for _, line := range linesOf("matters.tsv")[1:] {
			fields := strings.Split(string(line), "\t")
			topic, question, rule := fields[0], fields[1], regexp.MustCompile(fields[2])
			counts := &tuned
			if crc32.ChecksumIEEE([]byte(question))%3 == 0 {
				counts = &heldOut
			}
			for place, quoted := range cellsOf(base, "city", topic, question) {
				texts := textsOn(topic, acts[place])
				if len(texts) > 0 {
					counts.add(slices.ContainsFunc(texts, rule.MatchString), quoted != "", rule.MatchString(quoted))
				}
			}
		}
	})
	printCells(heldOut, tuned)
	return nil
}

func printCells(heldOut, tuned cellCounts) {
	fmt.Println("| Questions | Rule found | Another rule quoted | Rule missed | No rule, and said so | No rule, but one quoted |\n|---|---|---|---|---|---|")
	heldOut.print("held out")
	tuned.print("tuned on")
}

func (c *cellCounts) add(hasRule, isFilled, isRight bool) {
	switch {
	case isRight:
		c.found++
	case isFilled && hasRule:
		c.wrongRule++
	case isFilled:
		c.offeredAnother++
	case hasRule:
		c.missed++
	default:
		c.rightlyEmpty++
	}
}

func (c *cellCounts) print(name string) {
	fmt.Printf("| %s | %d | %d | %d | %d | %d |\n", name, c.found, c.wrongRule, c.missed, c.rightlyEmpty, c.offeredAnother)
}

// currentActs returns, by their place, the documents that are not known to be out of force.
func currentActs(library string) map[string][]document.Document {
	acts := map[string][]document.Document{}
	for line := range strings.Lines(must(measure(exec.Command(acta(), "export", "--library", library))).stdout) {
		var d document.Document
		must(0, json.Unmarshal([]byte(line), &d))
		isOut := d.Validity != nil && (d.Validity.Status.Ended() || d.Validity.Status == document.Pending)
		if len(d.Jurisdiction) > 0 && !isOut {
			place := d.Jurisdiction[len(d.Jurisdiction)-1]
			acts[place] = append(acts[place], d)
		}
	}
	return acts
}

func textsOn(topic string, acts []document.Document) (texts []string) {
	for _, act := range acts {
		if strings.Contains(strings.ToLower(act.Title), topic) {
			texts = append(texts, act.Text)
		}
	}
	return texts
}

// cellsOf returns the text that each place's cell quotes, which is empty where it says that there is no such rule.
func cellsOf(base, by, topic, question string) map[string]string {
	response := must(http.Get(base + "/api/v1/compare?" + url.Values{"q": {topic}, "by": {by}, "question": {question}}.Encode()))
	defer response.Body.Close()
	var comparison struct {
		Regions []struct {
			Name    string
			Answers []struct {
				Text     string
				RefersTo struct{ Text string } `json:"refers_to"`
			}
		}
	}
	must(0, json.NewDecoder(response.Body).Decode(&comparison))
	cells := map[string]string{}
	for _, region := range comparison.Regions {
		cells[region.Name] = ""
		if len(region.Answers) > 0 {
			cells[region.Name] = region.Answers[0].Text + region.Answers[0].RefersTo.Text
		}
	}
	return cells
}
