// Package nti lists the 22 sectors of Spain's technical standard for the reuse
// of public information (NTI-RISP). It imports no language data.
package nti

import "slices"

// Sector is one of the standard's themes.
type Sector struct {
	// Slug is the last part of the sector's IRI, such as "medio-ambiente".
	Slug string
	// Label is its Spanish name.
	Label string
}

// Sectors holds every sector, in the order of their slugs.
var Sectors = []Sector{
	{"ciencia-tecnologia", "Ciencia y tecnología"},
	{"comercio", "Comercio"},
	{"cultura-ocio", "Cultura y ocio"},
	{"demografia", "Demografía"},
	{"deporte", "Deporte"},
	{"economia", "Economía"},
	{"educacion", "Educación"},
	{"empleo", "Empleo"},
	{"energia", "Energía"},
	{"hacienda", "Hacienda"},
	{"industria", "Industria"},
	{"legislacion-justicia", "Legislación y justicia"},
	{"medio-ambiente", "Medio ambiente"},
	{"medio-rural-pesca", "Medio Rural"},
	{"salud", "Salud"},
	{"sector-publico", "Sector público"},
	{"seguridad", "Seguridad"},
	{"sociedad-bienestar", "Sociedad y bienestar"},
	{"transporte", "Transporte"},
	{"turismo", "Turismo"},
	{"urbanismo-infraestructuras", "Urbanismo e infraestructuras"},
	{"vivienda", "Vivienda"},
}

// Index returns the position of a slug in Sectors, or -1.
func Index(slug string) int {
	return slices.IndexFunc(Sectors, func(s Sector) bool { return s.Slug == slug })
}
