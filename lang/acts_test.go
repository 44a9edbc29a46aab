package lang_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/lang"
)

const forestLaw = `En nombre del Rey y como Presidente de la Comunidad Autónoma de Aragón, promulgo la presente Ley, aprobada por las Cortes de Aragón.
PREÁMBULO
Las Cortes de Aragón aprobaron el Plan Forestal en Teruel. El Gobierno remitirá a Teruel el proyecto de Plan.
Artículo 1. Objeto.
La presente ley tiene por objeto regular la conservación de los montes.
Artículo 2. Límites.
Se admiten instalaciones de hasta 100 kW o 20 Kg. Ref. BOE-A-2020-1`

func TestSummaryOfAnActSaysWhatItRegulates(t *testing.T) {
	analyzer := lang.New(lang.Options{})
	if summary := analyzer.Analyze("Ley de montes", forestLaw).Summary; !strings.HasPrefix(summary, "La presente ley tiene por objeto") {
		t.Error(summary)
	}
	withoutPurpose := strings.Replace(forestLaw, "La presente ley tiene por objeto", "Corresponde al Gobierno", 1)
	if summary := analyzer.Analyze("Ley de montes", withoutPurpose).Summary; summary == "" || strings.Contains(summary, "Rey") {
		t.Error(summary)
	}
}

func TestParliamentAndPlanAreNoVillages(t *testing.T) {
	var places []lang.Entry
	for _, name := range []string{"Cortes de Aragón", "Plan", "Teruel"} {
		places = append(places, lang.Entry{Name: name, IRI: "urn:" + name, Type: document.Place})
	}
	analyzer := lang.New(lang.Options{Register: lang.NewRegister(places)})
	for text, want := range map[string]string{
		forestLaw: "[Teruel] []",
		"El Ayuntamiento de Cortes de Aragón celebra sus fiestas con el municipio de Plan.": "[Cortes de Aragón Plan] []",
	} {
		var linked, persons []string
		for _, entity := range analyzer.Analyze("", text).Entities {
			if entity.IRI != "" {
				linked = append(linked, entity.Text)
			} else if entity.Type == document.Person {
				persons = append(persons, entity.Text)
			}
		}
		if got := fmt.Sprint(linked, persons); got != want {
			t.Errorf("%s, want %s", got, want)
		}
	}
}
