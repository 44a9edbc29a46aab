package main

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// finedTopics are words in the titles of Spanish acts that set fines.
var finedTopics = strings.Fields(`animales caza espectáculos turismo bibliotecas comercio cooperativas carreteras aguas juego
	montes renovables estadística vivienda pesca deporte audiovisual puertos artesanía drogas discapacidad lgtbi ferroviarios
	cine transportes accesibilidad perros mayores feriales cultural`)

// fineQuestions ask for the fine of one grade of offence, with a pattern for that grade.
var fineQuestions = map[string]string{
	"¿Cuál es la multa por infracción grave?":           `(?:[^y] |^)graves?\b`,
	"¿Cuánto se paga de multa por una infracción leve?": `\bleves?\b`,
	"¿Qué sanción tienen las infracciones muy graves?":  `muy graves?\b`,
}

// benchFines scores comparisons of Spanish fines. A cell is right when it has the grade and a sum of money.
// A third of the topics is held out from tuning.
func benchFines() error {
	const sum = `\d\pZ?(?:de )?(?:euros|€|pesetas)|(?:mil|cient[oa]s|millones|millón)(?: \pL+){0,3} (?:euros|pesetas)`
	library := filepath.Join(scratch(), "library")
	must(measure(exec.Command(acta(), "import", shared("corpora", "law-es", "documents.jsonl.gz"), "--library", library)))
	acts, hasSum := currentActs(library), regexp.MustCompile(sum).MatchString
	var tuned, heldOut cellCounts
	withServer(library, func(base string) {
		for question, grade := range fineQuestions {
			hasGrade := regexp.MustCompile(`(?im)` + grade).MatchString
			setsFine := regexp.MustCompile(`(?im)` + grade + `(?s:.{0,300}?)(?:` + sum + `)`).MatchString
			for i, topic := range finedTopics {
				counts := &tuned
				if i%3 == 2 {
					counts = &heldOut
				}
				for place, quoted := range cellsOf(base, "province", topic, question) {
					texts := textsOn(topic, acts[place])
					if len(texts) > 0 {
						counts.add(slices.ContainsFunc(texts, setsFine), quoted != "", hasGrade(quoted) && hasSum(quoted))
					}
				}
			}
		}
	})
	printCells(heldOut, tuned)
	return nil
}
