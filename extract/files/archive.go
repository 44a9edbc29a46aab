package files

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/extract/internal/decode"
	"github.com/actalib/acta/extract/pattern"
)

// readArchive reads every file in an archive, each under its name. A member that
// fails is a problem of the archive, which itself fails when nothing was read.
func readArchive(s *source) error {
	s.content.IsArchive = true
	s.nesting++
	if s.nesting > MaxNesting {
		overLimit("archives nest deeper than %d", MaxNesting)
	}
	defer func() { s.nesting-- }()
	var firstFault error
	read := 0
	for _, name := range inNaturalOrder(s.names) {
		if isLitter(name) {
			continue
		}
		data, err := s.part(name)
		if err == nil {
			if utf8.ValidString(name) && Is(data, "") {
				s.paragraph(path.Base(name))
			}
			_, err = s.file(data)
		}
		switch {
		case err == nil:
			read++
		case errors.Is(err, ErrUnsupported), errors.Is(err, ErrCut), errors.Is(err, ErrCorrupt), errors.Is(err, ErrPassword), errors.Is(err, ErrCharset):
			err = fmt.Errorf("%s: %w", strings.ToValidUTF8(name, "?"), err)
			firstFault = cmp.Or(firstFault, err)
			s.content.Problems = append(s.content.Problems, err.Error())
		default:
			return err
		}
	}
	if read == 0 {
		return firstFault
	}
	return nil
}

// isLitter reports whether a file was left in an archive by the packer's system.
func isLitter(name string) bool {
	base := path.Base(name)
	return strings.HasPrefix(name, "__MACOSX/") || strings.HasPrefix(base, ".") || strings.HasPrefix(base, "~$") ||
		base == "Thumbs.db" || base == "ComicInfo.xml"
}

func isPictureName(name string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg", ".tif", ".tiff", ".gif", ".bmp", ".webp"}, strings.ToLower(path.Ext(name)))
}

func isComic(s *source) bool {
	return slices.ContainsFunc(s.names, isPictureName) &&
		!slices.ContainsFunc(s.names, func(name string) bool { return !isPictureName(name) && !isLitter(name) })
}

func readComic(s *source) error {
	if titles, _ := s.values("ComicInfo.xml", "Title", ""); len(titles) > 0 {
		s.title([]byte(titles[0]))
	}
	text, err := s.scanParts(slices.DeleteFunc(inNaturalOrder(s.names), isLitter))
	s.paragraph(text)
	return err
}

var digitRun = pattern.New(`\d+`)

// inNaturalOrder sorts page2 before page10.
func inNaturalOrder(names []string) []string {
	keys := make(map[string]string, len(names))
	for _, name := range names {
		keys[name] = digitRun.ReplaceAllStringFunc(name, func(n string) string { return fmt.Sprintf("%012s", n) })
	}
	return slices.SortedFunc(slices.Values(names), func(a, b string) int { return strings.Compare(keys[a], keys[b]) })
}

func readPicture(s *source) error {
	text, err := s.scan(func() ([]byte, error) { return s.data, nil })
	s.paragraph(text)
	return err
}

func readText(s *source) error {
	contentType := s.ContentType
	if s.nesting > 0 {
		contentType = ""
	}
	text, unsure := decode.Text(s.data, contentType)
	if unsure && decode.Garbled(text) {
		return ErrCharset
	}
	s.paragraph(strings.ReplaceAll(text, "\r", "\n"))
	return nil
}
