package extract_test

import (
	"fmt"
	"log"

	"github.com/actalib/acta/extract"
)

func Example() {
	extractor, err := extract.New(extract.Options{Attributes: map[string][]string{"budget": {"Dotación"}}})
	if err != nil {
		log.Fatal(err)
	}
	result, err := extractor.Extract(extract.Input{URL: "https://example.org/normas/12", Body: []byte(`
		<nav><a href="/">Inicio</a></nav>
		<h1>Decreto 12/2024, de 5 de marzo, de ayudas a la vivienda</h1>
		<dl><dt>Órgano emisor<dd>Consejería de Fomento<dt>Publicado<dd>08/03/2024<dt>Dotación<dd>2 millones</dl>
		<p>Se regulan las ayudas a la rehabilitación de viviendas en el medio rural.</p>`)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Number, "|", result.Issuer, "|", result.Issued, "|", result.Date)
	fmt.Println(result.Attributes[2])
	fmt.Println(result.Text)
	// Output:
	// Decreto 12/2024 | Consejería de Fomento | 2024-03-05 | 2024-03-08
	// {Dotación 2 millones budget}
	// Se regulan las ayudas a la rehabilitación de viviendas en el medio rural.
}

func ExampleExtractor_ExtractText() {
	extractor, _ := extract.New(extract.Options{})
	d := extractor.ExtractText("", "某政〔2024〕3号\n某市人民政府\n关于同意设立新区的批复\n同意设立。\n某市人民政府\n2024年3月5日")
	fmt.Println(d.Title, d.Number, d.Issuer, d.Issued, d.Kind)
	// Output: 某市人民政府关于同意设立新区的批复 某政〔2024〕3号 某市人民政府 2024-03-05 approval
}
