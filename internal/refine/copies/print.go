package copies

import (
	"fmt"
	"math"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/lang/tokens"
)

const (
	shingleWords = 5
	sketchBins   = 32
	// Each band is two bins. Texts that share nine tenths of their shingles miss all six about once in 20,000 times.
	bands = 6
	// Below shortWords a text says too little to be looked up by.
	shortWords = 50
)

// Fingerprint returns what merging knows of a document, and the keys under which its copies will be found.
func Fingerprint(d *document.Document) (record.Fingerprint, []ident.Key) {
	title := BareTitle(d.Title)
	p := record.Fingerprint{
		Title: title, Number: fields.NumberKey(d.Number), Issuer: tokens.Key(d.Issuer), Date: d.Date, Issued: d.Issued,
		Comment: d.Kind == document.Interpretation, Version: d.Version, Length: len(d.Text),
	}
	if title == d.Title {
		p.Own = ownership(d)
	} else if p.Own = -1; strings.Contains(tokens.Key(strings.TrimSuffix(d.Title, title)), p.Issuer) {
		p.Issuer = "" // the reposter's name
	}
	var bins [sketchBins]uint64
	body := Body(d)
	if p.Size, bins = minHash(body); p.Number != "" {
		p.Amended = amendments(body)
	}
	keys := []ident.Key{URLKey(d.URL), ident.KeyOf("title " + tokens.Key(title))}
	if p.Number != "" {
		keys = append(keys, ident.KeyOf("number "+p.Number))
	}
	for band := range bands {
		if a, b := bins[2*band], bins[2*band+1]; p.Size >= shortWords && max(a, b) != math.MaxUint64 {
			keys = append(keys, ident.KeyOf(fmt.Sprint("band ", a, b)))
		}
	}
	for _, least := range bins {
		p.Sketch = append(p.Sketch, byte(least>>8))
	}
	return p, keys
}

// URLKey is the key that several sources' records of one page share.
func URLKey(url string) ident.Key { return ident.KeyOf("url " + url) }

func ownership(d *document.Document) int {
	issuer := tokens.Key(d.Issuer)
	if issuer == "" {
		issuer = tokens.Key(d.Title)
	}
	if owner := tokens.Key(d.Organization); owner != "" && issuer != "" && related(issuer, owner) {
		return 2
	}
	if region := tokens.Key(d.Region); region != "" && strings.Contains(issuer, region) {
		return 1
	}
	return 0
}

// minHash keeps the least hash of the text's shingles in each bin.
func minHash(text string) (size int, bins [sketchBins]uint64) {
	for i := range bins {
		bins[i] = math.MaxUint64
	}
	var window [shingleWords]uint64
	for unit := range tokens.Units(text) {
		copy(window[:], window[1:])
		window[shingleWords-1] = uint64(ident.KeyOf(unit.Text))
		size++
		var hash uint64
		for _, w := range window {
			hash = (hash ^ w) * 0x9E3779B97F4A7C15
			hash ^= hash >> 29
		}
		bins[hash%sketchBins] = min(bins[hash%sketchBins], hash)
	}
	return size, bins
}

// overlap estimates the share of shingles that two texts have in common.
func overlap(a, b record.Fingerprint) float64 {
	same, used := 0, 0
	for i := range min(len(a.Sketch), len(b.Sketch)) {
		if a.Sketch[i] != math.MaxUint8 || b.Sketch[i] != math.MaxUint8 {
			used++
			if a.Sketch[i] == b.Sketch[i] {
				same++
			}
		}
	}
	return float64(same) / float64(max(used, 1))
}
