package copies

import (
	"path"
	"slices"
	"strings"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/weburl"
)

// Unwritten is what a page shows its reader that a document's text does not hold.
type Unwritten struct {
	Figures []engine.Figure
	Struck  []string
}

// A text of fewer than captionWords may only introduce its pictures.
const captionWords = 100

// addTo makes struck-out passages a part of a fingerprint's content, and notes its pictures.
func (u Unwritten) addTo(f *record.Fingerprint) {
	if len(u.Struck) > 0 {
		f.Content += hashOf(strings.Join(u.Struck, " "))
	}
	if len(u.Figures) == 0 {
		return
	}
	names := make([]string, len(u.Figures))
	for i, figure := range u.Figures {
		names[i] = pictureName(figure.Source)
	}
	f.Pictures = ident.KeyOf(strings.Join(names, "\n"))
	isAnnounced := slices.ContainsFunc(u.Figures, func(figure engine.Figure) bool { return figure.IsAnnounced })
	f.RestsOnPictures = isAnnounced || f.Size < captionWords
}

// pictureName is a picture's address, or only its file's name when that is a generated one:
// a site copies such a file into the folder of each column that shows it.
func pictureName(source string) string {
	const generatedBytes = 20
	address, parameters := weburl.Parameters(source)
	name := path.Base(address)
	isGenerated := len(name) >= generatedBytes && strings.ContainsAny(name, "0123456789")
	if isGenerated && len(parameters) == 0 && !strings.HasPrefix(source, "data:") {
		return name
	}
	return source
}

// picturesDiffer reports whether two records' pictures keep them apart. A repost gives its pictures
// other addresses, so between sites they count only where the text does not carry the content.
func picturesDiffer(a, b record.Fingerprint) bool {
	if a.Pictures == b.Pictures {
		return false
	}
	if siteOf(a) == siteOf(b) && a.Pictures != 0 && b.Pictures != 0 {
		return true
	}
	return (a.RestsOnPictures || b.RestsOnPictures) && !sameNumber(a, b)
}
