package files

import (
	"fmt"
	"strings"
	"testing"

	"github.com/actalib/acta/extract/engine/testfiles"
)

func TestPDFParagraphs(t *testing.T) {
	page := func(n int, body string) string {
		return testfiles.Text(280, 40, fmt.Sprint(n+40)) + body + testfiles.Text(72, 800, "Official Gazette, sheet "+fmt.Sprint(n))
	}
	content, err := read(testfiles.PDF(
		page(1, testfiles.Text(320, 700, "and goes on in the second one", "for a while longer, until the", "very end of the sentence does", "come into sight at long last,", "as it must.")+
			testfiles.Text(72, 700, "The first paragraph is broken", "over lines and splits the admi-", "nistration.", "  The second is indented and it", "fills the rest of that column")),
		page(2, testfiles.Text(72, 700, "A sentence that does not end on", "the page where it began is kept")),
		page(3, testfiles.Text(72, 700, "in one piece."))))
	want := "Official Gazette, sheet 1\nThe first paragraph is broken over lines and splits the administration.\n" +
		"The second is indented and it fills the rest of that column and goes on in the second one for a while longer, until the very end of the sentence does come into sight at long last, as it must.\n" +
		"A sentence that does not end on the page where it began is kept in one piece."
	if err != nil || content.Text != want {
		t.Errorf("got %+v, %v\nwant %s", content, err, want)
	}
}

func TestLongPDFKeepsEveryPage(t *testing.T) {
	var pages []string
	for n := range 2000 {
		pages = append(pages, testfiles.Text(72, 700, fmt.Sprintf("Entry %d of the register.", n*n))+testfiles.Text(280, 40, fmt.Sprintf("- %d -", n+1)))
	}
	content, err := read(testfiles.PDF(pages...))
	if err != nil || strings.Count(content.Text, "Entry") != 2000 || strings.Contains(content.Text, "-") {
		t.Errorf("got %v, %.200q", err, content.Text)
	}
}

func TestScannedPageTakesItsPlace(t *testing.T) {
	file := testfiles.PDF(testfiles.Text(72, 700, "Before."), testfiles.Scan("x"), "", testfiles.Text(72, 600, "After."))
	if content, err := read(file); err != nil || content.Scans != 1 || content.Recognized != 0 {
		t.Fatalf("got %+v, %v", content, err)
	}
	content, err := Read(file, Options{Recognize: func(picture []byte) (string, error) { return string(picture[:2]), nil }})
	if err != nil || content.Text != "Before.\nP5\nAfter." {
		t.Errorf("got %+v, %v", content, err)
	}
}
