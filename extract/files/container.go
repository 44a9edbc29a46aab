package files

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path"
	"strings"

	"github.com/richardlehane/mscfb"
)

// source is one file being read and, for an archive or a compound file, its parts.
type source struct {
	*reading
	data  []byte
	names []string
	parts map[string]member // by partKey
}

type member struct {
	size uint64
	read func() ([]byte, error)
}

// partKey makes names comparable: producers differ in case and in slashes.
func partKey(name string) string {
	return strings.ToLower(path.Clean("/" + strings.ReplaceAll(name, `\`, "/")))[1:]
}

func (s *source) add(name string, m member) {
	if len(s.names) == MaxMembers {
		overLimit("it holds more than %d files", MaxMembers)
	}
	if s.parts == nil {
		s.parts = map[string]member{}
	}
	s.names = append(s.names, name)
	s.parts[partKey(name)] = m
}

func (s *source) openZip() error {
	archive, err := zip.NewReader(bytes.NewReader(s.data), int64(len(s.data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		if !bytes.Contains(s.data[max(0, len(s.data)-1<<16):], []byte("PK\x05\x06")) {
			return fmt.Errorf("%w: its ZIP directory is missing", ErrCut)
		}
		return corrupt("%v", err)
	}
	var total uint64
	for _, file := range archive.File {
		total += min(file.UncompressedSize64, MaxExpanded+1)
		if total > MaxExpanded {
			overExpanded()
		}
		if strings.HasSuffix(file.Name, "/") {
			continue
		}
		s.add(file.Name, member{file.UncompressedSize64, func() ([]byte, error) {
			const encrypted = 1
			if file.Flags&encrypted != 0 {
				return nil, ErrPassword
			}
			stream, err := file.Open()
			if err != nil {
				return nil, err
			}
			defer stream.Close()
			return s.unpack(stream, file.UncompressedSize64)
		}})
	}
	return nil
}

func (s *source) openCompound() error {
	compound, err := mscfb.New(bytes.NewReader(s.data))
	if err != nil {
		return damaged(err)
	}
	for _, file := range compound.File {
		if len(file.Path) == 0 && file.Size > 0 {
			size := uint64(file.Size)
			s.add(file.Name, member{size, func() ([]byte, error) { return s.unpack(file, size) }})
		}
	}
	return nil
}

// damaged names the fault behind a container's error. mscfb keeps only the text of its cause.
func damaged(err error) error {
	switch {
	case errors.Is(err, ErrPassword):
		return err
	case strings.Contains(err.Error(), io.EOF.Error()):
		return ErrCut
	}
	return corrupt("%v", err)
}

func (s *source) has(name string) bool {
	_, ok := s.parts[partKey(name)]
	return ok
}

// part unpacks a member, within what is left of the file's allowance.
func (s *source) part(name string) ([]byte, error) {
	m, ok := s.parts[partKey(name)]
	if !ok {
		return nil, corrupt("its part %q is missing", name)
	}
	data, err := m.read()
	if err != nil {
		return nil, damaged(err)
	}
	return data, nil
}

// unpack reads a member to its end, which makes its archive check it. Size is what the archive claims.
func (r *reading) unpack(stream io.Reader, size uint64) ([]byte, error) {
	const trustedSize = 32 << 20
	allowance := MaxExpanded - r.expanded
	if size > uint64(allowance) {
		overExpanded()
	}
	var data bytes.Buffer
	data.Grow(int(min(size, trustedSize)) + bytes.MinRead)
	unpacked, err := data.ReadFrom(io.LimitReader(stream, allowance+1))
	if unpacked > allowance {
		overExpanded()
	}
	r.expanded += unpacked
	return data.Bytes(), err
}

func overExpanded() { overLimit("it expands to more than %d MiB", MaxExpanded>>20) }

// resolve returns the name of the part that a reference inside another part means.
func resolve(from, reference string) string {
	reference, _, _ = strings.Cut(strings.TrimSpace(reference), "#")
	if plain, err := url.PathUnescape(reference); err == nil {
		reference = plain
	}
	if !strings.HasPrefix(reference, "/") {
		reference = path.Join(path.Dir(from), reference)
	}
	return partKey(reference)
}

// relationship links two parts of an Office or XPS package.
type relationship struct{ id, kind, target string }

func (s *source) relationships(of string) []relationship {
	dir, name := path.Split(of)
	var found []relationship
	// A part need not have relationships; a needed one is missed where it is used.
	_ = s.walk(dir+"_rels/"+name+".rels", visitor{open: func(e *element) {
		if e.name == "Relationship" && e.attr("TargetMode") != "External" {
			found = append(found, relationship{e.attr("Id"), path.Base(e.attr("Type")), resolve(of, e.attr("Target"))})
		}
	}})
	return found
}

func (s *source) mainPart() string {
	for _, rel := range s.relationships("") {
		if rel.kind == "officeDocument" || rel.kind == "fixedrepresentation" {
			return rel.target
		}
	}
	return ""
}

// scanParts reads the named pictures as pages.
func (s *source) scanParts(names []string) (string, error) {
	var all strings.Builder
	for _, name := range names {
		if !isPictureName(name) || !s.has(name) {
			continue
		}
		text, err := s.scan(func() ([]byte, error) { return s.part(name) })
		if err != nil {
			return "", err
		}
		all.WriteString(text + "\n")
	}
	return all.String(), nil
}

// orPictures reads the pictures in a folder when the file had next to no text
// after the mark: a scan pasted into a document.
func (s *source) orPictures(mark int, folder string) error {
	if s.text.Len()-mark >= 2*minPageText {
		return nil
	}
	var names []string
	for _, name := range inNaturalOrder(s.names) {
		if key := partKey(name); strings.HasPrefix(key, folder) && s.parts[key].size >= minScanSize {
			names = append(names, name)
		}
	}
	text, err := s.scanParts(names)
	s.paragraph(text)
	return err
}

const (
	minPageText = 40       // bytes; less is a stamp or a page number
	minScanSize = 10 << 10 // bytes; a smaller picture is a logo
)
