package files

import (
	"bytes"
	"strings"
)

// Member is a file inside an archive.
type Member struct {
	// Name is the file's path in the archive. It need not be UTF-8.
	Name string
	Read func() ([]byte, error)
}

// Inspect returns a file's media type without reading its text and, for an archive, the files in it.
func Inspect(data []byte) (mediaType string, members []Member, err error) {
	defer recoverInto(&err)
	s := &source{data: data, reading: &reading{}}
	kind, err := recognise(s)
	switch {
	case err != nil:
		return "", nil, err
	case bytes.HasPrefix(data, rarMagic):
		err = s.openRAR()
	case bytes.HasPrefix(data, sevenZipMagic):
		err = s.openSevenZip()
	case kind.mediaType != zipType:
		return kind.mediaType, nil, nil
	}
	if err != nil {
		return "", nil, err
	}
	for _, name := range inNaturalOrder(s.names) {
		if !isLitter(name) {
			members = append(members, s.member(name))
		}
	}
	return kind.mediaType, members, nil
}

func (s *source) member(name string) Member {
	read := func() (_ []byte, err error) {
		defer recoverInto(&err)
		return s.part(name)
	}
	return Member{Name: strings.TrimPrefix(name, "./"), Read: read}
}
