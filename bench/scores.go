package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/actalib/acta/internal/testenv"
)

// scoredSets are the corpora of extraction, with the measures that each is labelled for.
var scoredSets = []struct{ corpus, measures string }{
	{"gov-zh", "snippets title date"},
	{"gov-zh", "number attributes page_type"},
	{"gov-zh", "issued issuer attachments kind"},
	{"portals-es-ru", "snippets title date"},
	{"lists", "items item_dates next"},
	{"aeb", "text"},
	{"daniel", "text"},
	{"trafilatura", "snippets author"},
	{"wcxb", "text"},
	{"htmldate", "date"},
	{"swde", "attributes"},
	{"files", "snippets"},
	{"regulations", "snippets"},
}

var scoredPeers = []string{"trafilatura", "trafilatura-fallback", "readability-readeck", "readability-shiori"}

// benchScores fits the models again, fold by fold, and scores them beside the shipped ones and the peers.
func benchScores() error {
	folds := scratch()
	train := exec.Command("go", "run", "./extract/internal/train", "-weights", scratch(), "-predictions", folds)
	train.Dir = ".."
	if _, err := measure(train); err != nil {
		return err
	}
	fmt.Println("| Set | Measure | Cross-validated | As shipped | Best peer |\n|---|---|---|---|---|")
	var crossValidated, shipped, peers []map[string]testenv.Score
	for i, set := range scoredSets {
		if i == 0 || set.corpus != scoredSets[i-1].corpus {
			cases, predictions := shared("corpora", set.corpus, "cases.jsonl"), filepath.Join(folds, set.corpus+".jsonl")
			crossValidated, shipped, peers = nil, append(shipped[:0], scoreOutput(cases, acta(), "extract", "--manifest", cases)), nil
			if _, err := os.Stat(predictions); err == nil { // files are read by no model, and by no peer
				crossValidated = append(crossValidated, must(testenv.ScoreFiles(cases, predictions)))
				for _, peer := range scoredPeers {
					peers = append(peers, scoreOutput(cases, goPeers(), peer, cases))
				}
			}
		}
		measures := strings.Fields(set.measures)
		fmt.Printf("| `%s` | %s | %s | %s | %s |\n", set.corpus, strings.Join(measures, " / "), bestF1(crossValidated, measures), bestF1(shipped, measures), bestF1(peers, measures))
	}
	return nil
}

// scoreOutput scores what a program prints.
func scoreOutput(cases, program string, args ...string) map[string]testenv.Score {
	answers := filepath.Join(scratch(), "answers.jsonl")
	must(0, os.WriteFile(answers, []byte(must(measure(exec.Command(program, args...))).stdout), 0o600))
	return must(testenv.ScoreFiles(cases, answers))
}

// bestF1 gives the highest F1 that any of the runs has in each measure.
func bestF1(runs []map[string]testenv.Score, measures []string) string {
	if len(runs) == 0 {
		return "none"
	}
	cells := make([]string, len(measures))
	for i, name := range measures {
		best := 0.0
		for _, scores := range runs {
			best = max(best, scores[name].F1)
		}
		cells[i] = strings.TrimPrefix(fmt.Sprintf("%.3f", best), "0")
	}
	return strings.Join(cells, " / ")
}

// countingTests log the figures that they also guard.
var countingTests = []string{
	"./extract/engine -run SmallPortals -portals.from 100000 -portals 5000",
	"./internal/rules/learn",
	"./internal/corpora -run Village|RealRegister|TestScores$",
	"./e2e -run RealLaws|RedesignsAreSurvived",
	"./internal/reader -run ^$ -bench Pager",
}

var loggedLine = regexp.MustCompile(`(?m)^(=== (RUN|NAME) .*\n)? +\w+_test\.go:\d+: .*$|^(Benchmark.* ns/op|--- FAIL).*$`)

// benchCounts prints the figures of rules, redesigns, analysis and reposts.
func benchCounts() error {
	for _, args := range countingTests {
		test := exec.Command("go", append([]string{"test", "-v", "-count=1", "-timeout=1h"}, strings.Fields(args)...)...)
		test.Dir, test.Env = "..", append(os.Environ(), "REDESIGNS=120")
		// At these sizes a test may meet a case that it fails on; the log names it.
		output, err := test.CombinedOutput()
		lines := loggedLine.FindAllString(string(output), -1)
		if len(lines) == 0 {
			return fmt.Errorf("%s logged nothing: %w\n%s", test, err, output)
		}
		fmt.Printf("`go test %s`\n\n```text\n%s\n```\n\n", args, strings.Join(lines, "\n"))
	}
	return nil
}
