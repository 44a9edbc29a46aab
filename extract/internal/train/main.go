// Command train fits the models of extraction to the public corpora.
//
// Pages are split into folds by site. Each model learns from features that the
// earlier models gave without having seen the site. With -predictions, every
// page is also extracted by models that have not seen its site, for score.py.
package main

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"flag"
	"log"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/internal/model"
)

const folds = 4

// stage is one model with the way to label its examples.
type stage struct {
	model    *model.Model
	settings settings
	examples func(*sample) []example
	forests  [folds]*model.Forest
}

var stages = []*stage{
	{model: model.Coarse, settings: settings{80, 0.2, 60, 25}, examples: coarseExamples},
	{model: model.Fine, settings: settings{240, 0.05, 80, 30}, examples: fineExamples},
	{model: model.Title, settings: settings{240, 0.05, 8, 3}, examples: titleExamples},
	{model: model.List, settings: settings{240, 0.04, 5, 2}, examples: listExamples},
	{model: model.Date, settings: settings{240, 0.04, 12, 4}, examples: dateExamples},
}

func main() {
	corpora := flag.String("corpora", "../shared/corpora", "folder of the corpora")
	weights := flag.String("weights", "extract/internal/model/weights", "folder to write the models to")
	predictions := flag.String("predictions", "", "folder to write cross-validated documents to, one file a corpus")
	flag.Parse()
	debug.SetGCPercent(60) // the parsed corpora stay in memory
	if err := run(*corpora, *weights, *predictions); err != nil {
		log.Fatal(err)
	}
}

func run(corpora, weights, predictions string) error {
	samples, err := loadSamples(corpora)
	if err != nil {
		return err
	}
	for done, s := range stages {
		var examples []example
		for _, sample := range samples {
			useFold(stages[:done], sample.fold)
			for _, e := range s.examples(sample) {
				e.fold = sample.fold
				examples = append(examples, e)
			}
		}
		log.Printf("%s: %d examples of %d features", s.model.Name, len(examples), len(examples[0].row))
		t := newTable(examples)
		for fold := range folds {
			s.forests[fold] = t.fit(s.settings, fold)
		}
		var encoded bytes.Buffer
		if err := gob.NewEncoder(&encoded).Encode(t.fit(s.settings, -1)); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(weights, s.model.Name+".gob"), encoded.Bytes(), 0o644); err != nil {
			return err
		}
	}
	if predictions == "" {
		return nil
	}
	return predict(samples, predictions)
}

func useFold(fitted []*stage, fold int) {
	for _, s := range fitted {
		s.model.Use(s.forests[fold])
	}
}

func predict(samples []*sample, folder string) error {
	extractor, err := engine.New(engine.Options{})
	if err != nil {
		return err
	}
	lines := map[string][]byte{}
	for _, sample := range samples {
		useFold(stages, sample.fold)
		in, err := sample.load()
		if err != nil {
			return err
		}
		result, err := extractor.Extract(in)
		if err != nil {
			return err
		}
		result.ID = sample.ID
		line, err := json.Marshal(result.Document)
		if err != nil {
			return err
		}
		lines[sample.corpus] = append(append(lines[sample.corpus], line...), '\n')
	}
	for corpus, text := range lines {
		if err := os.WriteFile(filepath.Join(folder, corpus+".jsonl"), text, 0o644); err != nil {
			return err
		}
	}
	return nil
}
