package files

import (
	"fmt"
	"slices"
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

// rowByRow draws columns of lines as a row of each at a time.
func rowByRow(width int, columns ...[]string) (page string) {
	for row := range columns[0] {
		for i, column := range columns {
			page += testfiles.Text(30+i*width, 700-12*row, column[row])
		}
	}
	return page
}

func TestPDFColumnsDrawnRowByRow(t *testing.T) {
	first := []string{"The council has resolved to", "open the new library in the", "old market, and to keep all", "its rooms open until eight."}
	second := []string{"The fees for the public pool", "stay as they were last year", "for children and for all the", "pensioners of the district."}
	third := []string{"A further meeting is called", "for the first Monday of May", "in the hall of the school to", "hear the views of parents."}
	prose := func(columns ...[]string) string { return strings.Join(slices.Concat(columns...), " ") }
	for name, test := range map[string]struct{ page, want string }{
		"two columns":   {rowByRow(280, first, second), prose(first, second)},
		"three columns": {rowByRow(185, first, second, third), prose(first, second, third)},
		"under a title": {testfiles.Text(150, 715, "Minutes of the meeting of the town council") + rowByRow(280, first, second), "Minutes of the meeting of the town council " + prose(first, second)},
		"a table": {
			rowByRow(280, []string{"Body", "Purpose", "Amount", "Term"}, []string{"Department of Housing and Land", "Repair of roofs in the old town", "120,000 euros in two payments", "Until the end of next year"}),
			"Body Department of Housing and Land Purpose Repair of roofs in the old town Amount 120,000 euros in two payments Term Until the end of next year",
		},
	} {
		content, err := read(testfiles.PDF(test.page))
		if err != nil || strings.ReplaceAll(content.Text, "\n", " ") != test.want {
			t.Errorf("%s: got %+v, %v", name, content, err)
		}
	}
}

func TestGibberishIsToldFromText(t *testing.T) {
	for text, want := range map[string]bool{
		"7KH FRXQFLO KDV UHVROYHG WR RSHQ WKH QHZ OLEUDU\\ LQ WKH ROG PDUNHW. ": true,
		"Ïîñòàíîâëåíèå àäìèíèñòðàöèè ãîðîäà. ":                                  true,
		"\ue001\ue002\ue003 \ue004\ue005\x01\x03 ":                              true,
		`!"#$ %&'()*!+ ,-.#/ 0"$1 #&2!3 `:                                       true,
		"犐狀狋犲狉狀犪狋犻狅狀犪犾 犛狋犪狀犱犪狉犱 ":                                               true,
		"The council has resolved to open the new library in the old market. ":  false,
		"Сведения о доходах за 2023 год. ":                                      false,
		"Índice ........................................ página 3 ":             false,
		"NIF B50123456 CP 50001 RPT 74912 C1/C2 16 B1 21.299,18 € ":             false,
		"张伟 王芳 赵敏 孙丽 周杰 吴磊 郑爽 冯巩 ":                                              false,
	} {
		if got := isGibberish([]rune(strings.Repeat(text, 12))); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestPDFWithGibberishIsReadAsAScan(t *testing.T) {
	line := "7KH FRXQFLO KDV UHVROYHG WR RSHQ WKH QHZ KDOO LQ WKH ROG PDUNHW"
	file := testfiles.PDF(testfiles.Text(72, 700, "Before."), testfiles.Text(72, 700, line, line, line))
	content, err := read(file)
	if err != nil || content.Text != "Before." || content.Scans != 1 {
		t.Errorf("without OCR: got %+v, %v", content, err)
	}
}
