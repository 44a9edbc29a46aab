package files

import (
	"bytes"
	"errors"
	"os"
	"testing"

	"github.com/actalib/acta/extract/engine/testfiles"
)

// sevenZip returns an archive that 7-Zip made.
func sevenZip(t testing.TB, name string) []byte {
	data, err := os.ReadFile("testdata/" + name + ".7z")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestRARAndSevenZipGiveTheirFiles(t *testing.T) {
	for name, test := range map[string]struct {
		data []byte
		want string
	}{
		"RAR":        {testfiles.RAR("b10.txt", "ten", "b2.docx", string(testfiles.DOCX("two"))), "b2.docx\ntwo\nb10.txt\nten"},
		"7z":         {sevenZip(t, "solid"), "2.txt\n补贴名单：甲公司。\n10.txt\n第二份材料。"},
		"RAR in ZIP": {testfiles.Zip("a.rar", string(testfiles.RAR("a.txt", "inner"))), "a.rar\na.txt\ninner"},
	} {
		content, err := read(test.data)
		if err != nil || content.Text != test.want || !Is(test.data, "text/html") {
			t.Errorf("%s: got %+v, %v", name, content, err)
		}
	}
}

func TestBadRARAndSevenZipNameTheirFault(t *testing.T) {
	rar, solid := testfiles.RAR("a.txt", "the first file", "b.txt", "the second file"), sevenZip(t, "solid")
	for name, test := range map[string]struct {
		data []byte
		want error
	}{
		"cut RAR":         {rar[:len(rar)-12], ErrCut},
		"empty RAR":       {rar[:9], ErrCut},
		"altered RAR":     {bytes.Replace(rar, []byte("first"), []byte("other"), 1), ErrCorrupt},
		"cut 7z":          {solid[:len(solid)/2], ErrCut},
		"altered 7z":      {bytes.Replace(solid, []byte("甲"), []byte("乙"), 1), ErrCorrupt},
		"locked 7z":       {sevenZip(t, "locked"), ErrPassword},
		"locked 7z names": {sevenZip(t, "locked-names"), ErrPassword},
		"7z bomb":         {sevenZip(t, "bomb"), ErrLimit},
	} {
		if _, err := read(test.data); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", name, err, test.want)
		}
	}
}
