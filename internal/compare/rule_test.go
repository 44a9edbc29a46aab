package compare

import (
	"fmt"
	"testing"
)

func TestReferences(t *testing.T) {
	own := place{article: 40, paragraph: 2}
	for text, want := range map[string]string{
		"第四十条 违反本条例第二十条规定的":                                                     "[{20 0 0}]",
		"违反本条例第二十条第一款第（三）项、第五项，第二十一条规定":                                         "[{20 1 3} {20 1 5} {21 0 0}]",
		"违反第十条第一项至第三项":                                                          "[{10 0 1} {10 0 2} {10 0 3}]",
		"违反第十条第一、四项":                                                            "[{10 0 1} {10 0 4}]",
		"违反第十条第（一）（二）（六）项规定之一的":                                                 "[{10 0 1} {10 0 2} {10 0 6}]",
		"（三）违反第十条规定的":                                                           "[{10 0 0}]",
		"违反前款第二项规定的":                                                            "[{40 1 2}]",
		"依照《治安管理处罚法》第七十五条和本条例第九条处罚，每只犬一项费":                                      "[{9 0 0}]",
		"El incumplimiento del artículo 12.2 y del artículo 3 de la Ley 5/2002": "[{12 2 0}]",
		"нарушение статьи 7 настоящего Закона":                                  "[{7 0 0}]",
	} {
		if got := fmt.Sprint(references(text, own)); got != want {
			t.Errorf("%s: %s, want %s", text, got, want)
		}
	}
}

func TestAnExceptionIsNotReferredTo(t *testing.T) {
	named, excepted := referencesLessExceptions("违反第十五条或者第十八条除第四项以外的其他规定的", place{article: 27})
	if got := fmt.Sprint(named, excepted); got != "[{15 0 0} {18 0 0}] [{18 0 4}]" {
		t.Error(got)
	}
}

func FuzzReferences(f *testing.F) {
	f.Add("违反本条例第二十条第一款第（三）项至第99999999999项, artículo 3.1")
	f.Fuzz(func(t *testing.T, text string) {
		if places := references(text, place{article: 1, paragraph: 2}); len(places) > maxReferred*len(text) {
			t.Errorf("%d places", len(places))
		}
	})
}

func TestPioneersNameEveryTieAndLeaveNoYearOut(t *testing.T) {
	first := func(name, day string) Region { return Region{Name: name, FirstTitled: First{Date: day}} }
	got := pioneersOf([]Region{first("c", "2003-01-01"), first("a", "2001-05-01"), first("none", ""), first("b", "2001-05-01")})
	if fmt.Sprint(got) != "{[a b] 2001-05-01 0 [{2001 [a b]} {2002 []} {2003 [c]}]}" {
		t.Error(got)
	}
}
