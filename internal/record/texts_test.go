package record

import (
	"math/rand"
	"reflect"
	"testing"
	"testing/quick"

	"github.com/actalib/acta/document"
)

// Every field is filled at random, so one that is added to a provision or an entity and not packed is noticed.
func TestTextsReadBack(t *testing.T) {
	readsBack := func(text, summary, annex string, keywords []string, entities []document.Entity, provisions []document.Provision) bool {
		d := document.Document{Title: "Kept", Text: text, Summary: summary, Attachments: []document.Attachment{{Name: "annex", Text: annex}}}
		d.Keywords = append(keywords, "one")
		d.Entities = append(entities, document.Entity{Text: "杭州市"})
		d.Provisions = append(provisions, document.Provision{ID: "art_1"}, document.Provision{ID: "art_1__para_1", Parent: "art_1"})
		read := withoutTexts(d)
		return UnpackTexts(PackTexts(&d), &read) == nil && reflect.DeepEqual(read, d)
	}
	if err := quick.Check(readsBack, &quick.Config{Rand: rand.New(rand.NewSource(1))}); err != nil {
		t.Error(err)
	}
}

func TestTextsThatAreCutShortAreRefused(t *testing.T) {
	packed := PackTexts(&document.Document{Text: "第一条", Keywords: []string{"a"}, Provisions: []document.Provision{{ID: "art_1", End: 3}}})
	for length := range packed {
		if UnpackTexts(packed[:length], &document.Document{}) == nil {
			t.Errorf("%d of %d bytes were accepted", length, len(packed))
		}
	}
}

func FuzzUnpackTexts(f *testing.F) {
	f.Add(PackTexts(&document.Document{Text: "第一条", Provisions: []document.Provision{{ID: "art_1"}, {ID: "art_1__para_1", Parent: "art_1"}}}))
	f.Fuzz(func(t *testing.T, packed []byte) {
		var first, second document.Document
		if UnpackTexts(packed, &first) != nil {
			return
		}
		if err := UnpackTexts(PackTexts(&first), &second); err != nil || !sameTexts(&first, &second) {
			t.Errorf("%+v reads back as %+v, %v", first, second, err)
		}
	})
}
