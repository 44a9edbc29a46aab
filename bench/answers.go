package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// matrixQuestions are asked of every city that has rules on dogs.
var matrixQuestions = strings.Fields("出门不用犬绳牵领怎么处罚 每户可以养几只狗 不清理犬粪罚多少 未登记养犬怎么处罚 养犬需要买保险吗 " +
	"虐待遗弃犬只怎么罚 哪些场所禁止带狗进入 犬吠扰民怎么处理 养犬管理费是多少 多久打一次狂犬疫苗")

// benchAnswers scores and times questions and comparisons on real laws, and then times them on larger libraries.
func benchAnswers() error {
	library := filepath.Join(scratch(), "library")
	must(measure(exec.Command(acta(), "import", shared("corpora", "laws", "documents.jsonl.gz"), "--library", library)))
	withServer(library, func(base string) {
		printTimesHeading(3_366)
		timeAnswers(base)
		fmt.Println()
		tuned, heldOut := splitQuestions(questionLines())
		for _, set := range []struct{ name, path string }{
			{"questions, tuned on", tuned}, {"questions, held out", heldOut}, {"comparisons", shared("corpora", "questions", "comparisons.jsonl")},
		} {
			printScores(base, set.name, set.path)
		}
		fmt.Println()
	})
	scoreSpanishAndRussian()
	for _, n := range sizes(48_000) {
		printTimesHeading(n)
		withServer(lawsLibrary(n), timeAnswers)
	}
	return nil
}

func printScores(base, name, labels string) {
	scores := must(measure(exec.Command("python3", shared("score_answers.py"), base, labels))).stdout
	fmt.Printf("- %s: %s\n", name, strings.Join(strings.Fields(scores), " "))
}

func scoreSpanishAndRussian() {
	library := filepath.Join(scratch(), "library")
	for _, set := range []string{"law-es", "law-ru"} {
		must(measure(exec.Command(acta(), "import", shared("corpora", set, "documents.jsonl.gz"), "--library", library)))
	}
	withServer(library, func(base string) {
		tuned, heldOut := splitQuestions(linesOf(filepath.Join("..", "internal", "ask", "train", "es-ru.jsonl")))
		printScores(base, "Spanish and Russian, tuned on", tuned)
		printScores(base, "Spanish and Russian, held out", heldOut)
		fmt.Println()
	})
}

func timeAnswers(base string) {
	printTimes("questions", timeQuestions(base))
	matrix := url.Values{"q": {"养犬"}, "by": {"city"}, "question": matrixQuestions}
	var times []time.Duration
	for range 5 {
		times = append(times, timeGet(base+"/api/v1/compare?"+matrix.Encode()))
	}
	printTimes("ten questions of every city with the topic 养犬", times)
}

type question struct{ ID, Work, Question string }

func questionLines() [][]byte { return linesOf(shared("corpora", "questions", "questions.jsonl")) }

func linesOf(path string) [][]byte {
	return bytes.Split(bytes.TrimSpace(must(os.ReadFile(path))), []byte("\n"))
}

// timeQuestions asks every fifth question once.
func timeQuestions(base string) (times []time.Duration) {
	lines := questionLines()
	for i := 0; i < len(lines); i += 5 {
		var q question
		must(0, json.Unmarshal(lines[i], &q))
		times = append(times, timeGet(base+"/api/v1/ask?q="+url.QueryEscape(q.Question)))
	}
	return times
}

// splitQuestions writes the questions that the trainer of package ask reads, and those that it does not.
func splitQuestions(lines [][]byte) (tuned, heldOut string) {
	folder := scratch()
	tuned, heldOut = filepath.Join(folder, "tuned.jsonl"), filepath.Join(folder, "held-out.jsonl")
	files := map[string][]byte{}
	for _, line := range lines {
		var q question
		must(0, json.Unmarshal(line, &q))
		path := tuned
		if crc32.ChecksumIEEE([]byte(cmp.Or(q.Work, q.ID)))%3 == 0 {
			path = heldOut
		}
		files[path] = append(append(files[path], line...), '\n')
	}
	for path, lines := range files {
		must(0, os.WriteFile(path, lines, 0o600))
	}
	return tuned, heldOut
}
