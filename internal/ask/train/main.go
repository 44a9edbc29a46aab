// Command train fits the weights of package ask to questions whose answers are known:
//
//	go run ./internal/ask/train LIBRARY QUESTIONS.jsonl internal/ask/data/weights-zh.json
//	go run ./internal/ask/train -decay 0.001 -standing 3 LIBRARY internal/ask/train/es-ru.jsonl internal/ask/data/weights-other.json
//
// The first library holds the corpus "laws", and the second "law-es" and "law-ru". The questions of es-ru.jsonl
// are model-labelled: each was written for an article drawn at random.
//
// Each line has "id", "question" and "answers": for each answering article, the {"url", "label"} of its editions.
// A third is held out, and never read: the questions whose "work", or else id, has a CRC-32 divisible by 3.
package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"hash/crc32"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/actalib/acta/internal/ask"
	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/index/embedded"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/store"
)

const (
	shown = 10
	folds = 4
	// The settings of gradient descent.
	rounds       = 250
	learningRate = 0.3
)

var (
	decay = flag.Float64("decay", 0.0001, "how strongly weights are drawn to zero; fewer questions need more")
	// Questions that were written for random articles cannot teach which acts people mean.
	standing = flag.Float64("standing", 0, "if set, the weight of an act's rank and force; its citations then count for nothing")
)

// keepGiven sets the weights that are not to be fitted.
func keepGiven(w *weights) {
	if *standing == 0 {
		return
	}
	for name, weight := range map[string]float64{"standing": *standing, "citations": 0, "citations_if_vague": 0} {
		w[slices.Index(ask.FeatureNames[:], name)] = weight
	}
}

type weights = ask.Weights

type article struct{ URL, Label string }

type example struct {
	ID, Work, Question string
	Answers            [][]article

	candidates []ask.Candidate
}

func main() {
	flag.Parse()
	if flag.NArg() != 3 {
		log.Fatal("usage: train [-decay D] [-standing W] LIBRARY QUESTIONS.jsonl WEIGHTS.json")
	}
	if err := run(flag.Arg(0), flag.Arg(1), flag.Arg(2)); err != nil {
		log.Fatal(err)
	}
}

func run(folder, questions, output string) error {
	examples, err := read(folder, questions)
	if err != nil {
		return err
	}
	var recall, reciprocal, reachable float64
	for fold := range folds {
		var fitting, checking []example
		for i, e := range examples {
			if i%folds == fold {
				checking = append(checking, e)
			} else {
				fitting = append(fitting, e)
			}
		}
		_, fitted := fitBoth(fitting, examples)
		for _, e := range checking {
			ownRecall, ownReciprocal := e.score(fitted, shown)
			ownReachable, _ := e.score(fitted, len(e.candidates))
			recall, reciprocal, reachable = recall+ownRecall, reciprocal+ownReciprocal, reachable+ownReachable
		}
	}
	n := float64(len(examples))
	fmt.Printf("%d questions, cross-validated: recall@10 %.3f, MRR@10 %.3f; among all candidates, recall %.3f\n", len(examples), recall/n, reciprocal/n, reachable/n)

	draft, final := fitBoth(examples, examples)
	data, err := json.MarshalIndent(ask.NamedWeights{Draft: byName(draft), Final: byName(final)}, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(output, append(data, '\n'), 0o644)
}

// fitBoth fits the draft's weights and then the final ones to some examples. It leaves all examples reviewed by that draft.
func fitBoth(fitting, all []example) (draft, final weights) {
	for _, e := range fitting {
		for i := range e.candidates {
			e.candidates[i].ClearReview()
		}
	}
	draft = fit(fitting)
	for _, e := range all {
		ask.Review(e.candidates, draft)
	}
	return draft, fit(fitting)
}

func byName(w weights) map[string]float64 {
	named := map[string]float64{}
	for feature, weight := range w {
		if weight != 0 {
			named[ask.FeatureNames[feature]] = math.Round(weight*100) / 100
		}
	}
	return named
}

func read(folder, questions string) ([]example, error) {
	ctx := context.Background()
	library, err := store.Open(ctx, folder, false)
	if err != nil {
		return nil, err
	}
	defer library.Close()
	asker := ask.New(library, search.New(library, index.Follow(library, embedded.New(filepath.Join(folder, "index"))), nil))
	file, err := os.Open(questions)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var examples []example
	lines := bufio.NewScanner(file)
	for lines.Scan() {
		var e example
		if err := json.Unmarshal(lines.Bytes(), &e); err != nil {
			return nil, err
		}
		if crc32.ChecksumIEEE([]byte(cmp.Or(e.Work, e.ID)))%3 == 0 {
			continue
		}
		e.candidates, err = asker.Candidates(ctx, search.Query{Text: e.Question, Limit: shown})
		if err != nil {
			return nil, err
		}
		examples = append(examples, e)
	}
	return examples, lines.Err()
}

// answerOf returns which of the answers a candidate is, or -1.
func (e *example) answerOf(c *ask.Candidate) int {
	return slices.IndexFunc(e.Answers, func(editions []article) bool { return slices.Contains(editions, article{c.Document.URL, c.Span.Label}) })
}

func (e *example) score(w weights, limit int) (recall, reciprocal float64) {
	for i := range e.candidates {
		e.candidates[i].Rescore(&w)
	}
	found := map[int]bool{}
	for rank, c := range ask.Best(e.candidates, limit) {
		if answer := e.answerOf(&c); answer >= 0 {
			found[answer], reciprocal = true, max(reciprocal, 1/float64(rank+1))
		}
	}
	return float64(len(found)) / float64(len(e.Answers)), reciprocal
}

// fit minimises the cross-entropy of a softmax over each question's candidates, with Adam.
func fit(examples []example) (w weights) {
	right := make([][]int, len(examples))
	for n, e := range examples {
		for i := range e.candidates {
			if e.answerOf(&e.candidates[i]) >= 0 {
				right[n] = append(right[n], i)
			}
		}
	}
	var mean, square weights
	for round := 1.0; round <= rounds; round++ {
		var gradient weights
		for n, e := range examples {
			addGradient(&gradient, w, e.candidates, right[n])
		}
		for f := range w {
			slope := gradient[f]/float64(len(examples)) + *decay*w[f]
			mean[f], square[f] = 0.9*mean[f]+0.1*slope, 0.99*square[f]+0.01*slope*slope
			w[f] -= learningRate * mean[f] / (1 - math.Pow(0.9, round)) / (math.Sqrt(square[f]/(1-math.Pow(0.99, round))) + 1e-9)
		}
		keepGiven(&w)
	}
	return w
}

func addGradient(gradient *weights, w weights, candidates []ask.Candidate, right []int) {
	if len(right) == 0 {
		return
	}
	shares, sum := make([]float64, len(candidates)), 0.0
	for i := range candidates {
		candidates[i].Rescore(&w)
		shares[i] = math.Exp(candidates[i].Score)
		sum += shares[i]
	}
	for i := range shares {
		shares[i] /= sum
	}
	for _, i := range right {
		shares[i] -= 1 / float64(len(right))
	}
	for i := range candidates {
		for f, value := range &candidates[i].Features {
			gradient[f] += shares[i] * value
		}
	}
}
