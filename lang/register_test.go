package lang_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/lang"
)

var testEntries = []lang.Entry{
	{IRI: "urn:/Provincia/Zaragoza", Type: document.Place, Name: "Zaragoza"},
	{IRI: "urn:/Municipio/Zaragoza", Type: document.Place, Name: "Zaragoza"},
	{IRI: "urn:/Municipio/Muela", Type: document.Place, Name: "Muela (La)"},
	{IRI: "urn:/Municipio/Luna", Type: document.Place, Name: "Luna"},
	{IRI: "urn:/Municipio/Libros", Type: document.Place, Name: "Libros"},
	{IRI: "urn:/Municipio/Andorra", Type: document.Place, Name: "Andorra"},
	{IRI: "urn:/Municipio/Alcañiz", Type: document.Place, Name: "Alcañiz"},
	{IRI: "urn:/Municipio/Sabiñánigo", Type: document.Place, Name: "Sabiñánigo"},
	{IRI: "urn:/Municipio/Daroca", Type: document.Place, Name: "Daroca"},
	{IRI: "urn:/Comarca/Daroca", Type: document.Place, Name: "Campo de Daroca"},
	{IRI: "urn:/Comarca/Cinca", Type: document.Place, Name: "Bajo Cinca / Baix Cinca"},
	{IRI: "urn:francia", Type: document.Place, Name: "Francia"},
	{IRI: "urn:org/agua", Type: document.Organization, Name: "Instituto Aragonés del Agua (IAA)"},
	{IRI: "urn:org/archivo-1", Type: document.Organization, Name: "Archivo Municipal", Context: []string{"Alcañiz"}},
	{IRI: "urn:org/archivo-2", Type: document.Organization, Name: "Archivo Municipal", Context: []string{"Sabiñánigo"}},
	{IRI: "urn:pilar", Type: document.Person, Name: "PILAR IBÁÑEZ GIL"},
	{IRI: "urn:turismo", Type: document.Post, Name: "Director General de Turismo"},
	{IRI: "urn:tver", Type: document.Place, Name: "Тверская область"},
	{IRI: "urn:moscow", Type: document.Place, Name: "Москва"},
	{IRI: "urn:minfin", Type: document.Organization, Name: "Министерство финансов"},
	{IRI: "urn:petrov", Type: document.Person, Name: "Петров Иван Ильич"},
	{IRI: "urn:anna", Type: document.Person, Name: "Анна Смирнова"},
	{IRI: "urn:chengdu", Type: document.Place, Name: "成都"},
	{IRI: "urn:government", Type: document.Organization, Name: "成都市人民政府"},
	{IRI: "urn:zhecheng", Type: document.Place, Name: "柘城县"},
	{IRI: "urn:wang", Type: document.Person, Name: "王为民"},
}

var testRegister = lang.NewRegister(testEntries)

func links(text string) string {
	var iris []string
	for _, e := range lang.New(lang.Options{Register: testRegister}).Analyze("", text).Entities {
		if e.IRI != "" {
			iris = append(iris, strings.TrimPrefix(e.IRI, "urn:"))
		}
	}
	return strings.Join(iris, " ")
}

func TestLinks(t *testing.T) {
	for text, want := range map[string]string{
		// Spelling.
		"Hay obras en SABIÑANIGO y en el Baix Cinca.":            "/Municipio/Sabiñánigo /Comarca/Cinca",
		"El IAA es el Instituto Aragones del Agua.":              "org/agua org/agua",
		"Habló Pilar Ibáñez Gil, directora general de Turismo.":  "pilar turismo",
		"El Ayuntamiento de La Muela exporta a Francia.":         "/Municipio/Muela francia",
		"Иван Петров и Анне Смирновой пишут из Тверской области": "petrov anna tver",
		"Он служил в министерстве финансов и жил под Москвой.":   "minfin moscow",
		"成都市人民政府在柘城县会见王为民。":                                      "government zhecheng wang",
		"他們來到成都。": "chengdu",
		// The longest name wins.
		"Llueve en el Campo de Daroca.": "/Comarca/Daroca",
		// A common noun, a person, a team or a street is not a village.
		"Libros y más libros. Le duele la muela bajo la luna.":  "",
		"Luna dijo que Ana Daroca vive en la calle de Alcañiz.": "",
		"El Zaragoza ganó al Alcañiz y viajó a Andorra.":        "",
		"Pedro Daroca ganó. Todos confían en Daroca.":           "",
		"Las obras en Libros empiezan hoy.":                     "/Municipio/Libros",
		"Es vecino de Luna (Ohio).":                             "",
		"Es vecino de Luna (Zaragoza).":                         "/Municipio/Luna /Provincia/Zaragoza",
		"El alcalde de Libros visitó Alcañiz y Andorra.":        "/Municipio/Libros /Municipio/Alcañiz /Municipio/Andorra",
		// Context settles namesakes, or no link is made.
		"Vive en Zaragoza.":                        "",
		"Vive en la provincia de Zaragoza.":        "/Provincia/Zaragoza",
		"Lo paga el Ayuntamiento de Zaragoza.":     "/Municipio/Zaragoza",
		"Abre el Archivo Municipal.":               "",
		"En Sabiñánigo abre el Archivo Municipal.": "/Municipio/Sabiñánigo org/archivo-2",
	} {
		if got := links(text); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestRegisterNamesAreFoundAtTheEndOfABook(t *testing.T) {
	book := strings.Repeat("El río baja despacio por el valle y riega los campos.\n", 20_000) + "La historia termina en Alcañiz."
	if got := links(book); got != "/Municipio/Alcañiz" {
		t.Errorf("got %q", got)
	}
}

func TestFingerprintFollowsContentNotOrder(t *testing.T) {
	entries := slices.Clone(testEntries)
	slices.Reverse(entries)
	if lang.NewRegister(entries).Fingerprint() != testRegister.Fingerprint() {
		t.Error("the order changed the fingerprint")
	}
	entries[0].Name += "x"
	if lang.NewRegister(entries).Fingerprint() == testRegister.Fingerprint() {
		t.Error("a new name left the fingerprint as it was")
	}
}
