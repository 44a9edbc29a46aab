package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"unicode/utf8"
)

// spacyScript prints the CPU seconds of spaCy's pipeline, without loading its model.
const spacyScript = `
import json, sys, time, spacy
nlp = spacy.load(sys.argv[1])
texts = [json.loads(line)["text"] for line in open(sys.argv[2], encoding="utf-8")]
began = time.process_time()
for doc in nlp.pipe(texts):
    [token.lemma_ for token in doc], doc.ents
print(time.process_time() - began)
`

// benchAnalysis gives the same texts to acta analyze and to spaCy. Acta's time
// is that of the whole process, with its start, dictionaries, register and JSON.
func benchAnalysis() error {
	python, err := condaPython("spacy", "python=3.11", "spacy", "click", "spacy-model-es_core_news_md", "spacy-model-zh_core_web_sm")
	if err != nil {
		return err
	}
	fmt.Println("| Texts | Characters | Acta, characters per CPU-second | Peak MiB | spaCy | Peak MiB | Acta's lead |\n|---|---|---|---|---|---|---|")
	for _, c := range []struct{ set, model string }{{"ner-es", "es_core_news_md"}, {"ner-zh", "zh_core_web_sm"}, {"ner-ru", ""}} {
		input, characters, err := textsOf(c.set)
		if err != nil {
			return err
		}
		ours, err := measure(exec.Command(acta(), "analyze", input, "--register", shared("corpora", "aragon", "places.ttl")))
		if err != nil {
			return err
		}
		rate := characters / ours.cpu.Seconds()
		fmt.Printf("| %s | %.0f | %.0f | %d |", c.set, characters, rate, ours.peakMiB)
		if c.model == "" {
			fmt.Println(" not run | | |")
			continue
		}
		spacy := exec.Command(python, "-c", spacyScript, c.model, input)
		spacy.Env = append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1") // idle threads would count against it
		peer, err := measure(spacy)
		if err != nil {
			return err
		}
		var seconds float64
		if _, err := fmt.Fscan(strings.NewReader(peer.stdout), &seconds); err != nil {
			return err
		}
		fmt.Printf(" %.0f | %d | %.0f× |\n", characters/seconds, peer.peakMiB, rate*seconds/characters)
	}
	return nil
}

// textsOf writes a corpus's texts, without their labels, as JSON lines.
func textsOf(set string) (path string, characters float64, err error) {
	var lines bytes.Buffer
	for cases := json.NewDecoder(bytes.NewReader(must(os.ReadFile(shared("corpora", set, "cases.jsonl"))))); cases.More(); {
		var c struct {
			Text string `json:"text"`
		}
		if err := cases.Decode(&c); err != nil {
			return "", 0, err
		}
		lines.Write(append(must(json.Marshal(c)), '\n'))
		characters += float64(utf8.RuneCountInString(c.Text))
	}
	path = filepath.Join(scratch(), "texts.jsonl")
	return path, characters, os.WriteFile(path, lines.Bytes(), 0o600)
}
