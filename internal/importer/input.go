package importer

import (
	"archive/tar"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/files"
	"github.com/actalib/acta/internal/formats/textfile"
)

// input is a file on the disk or in an archive.
type input struct {
	// place and name are as in Row.
	place, name string
	open        func() (io.ReadCloser, error)
	// isPipe is set when it can be read only once.
	isPipe   bool
	inFolder bool
	// nesting counts the archives around it.
	nesting int
}

// isFound reports whether the user named only what holds the file.
func (in input) isFound() bool { return in.inFolder || in.nesting > 0 }

func (in input) extension() string {
	return path.Ext(strings.TrimSuffix(strings.ToLower(in.name), ".gz"))
}

// content opens the file, and undoes gzip.
func (in input) content() (*bufio.Reader, io.Closer, error) {
	file, err := in.open()
	if err != nil {
		return nil, nil, withoutPath(err)
	}
	content, err := textfile.Unzip(file)
	if err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	return content, file, nil
}

func withoutPath(err error) error {
	fault, ok := errors.AsType[*fs.PathError](err)
	if ok {
		return fault.Err
	}
	return err
}

func onDisk(place, name string) input {
	return input{place: place, name: name, open: func() (io.ReadCloser, error) { return os.Open(place) }}
}

// namesOf returns the last part of each path, with as many folders above it as tell it from the others.
func namesOf(paths []string) []string {
	parts := make([][]string, len(paths))
	namesakes := map[string][][]string{}
	for i, given := range paths {
		absolute, err := filepath.Abs(given)
		if err != nil {
			absolute = given
		}
		parts[i] = strings.Split(filepath.ToSlash(absolute), "/")
		last := parts[i][len(parts[i])-1]
		namesakes[last] = append(namesakes[last], parts[i])
	}
	names := make([]string, len(paths))
	for i, own := range parts {
		shared := len(own) - 1
		for _, other := range namesakes[own[len(own)-1]] {
			for shared > 0 && !slices.Equal(own[:shared], other[:min(shared, len(other))]) {
				shared--
			}
		}
		names[i] = path.Join(own[shared:]...)
	}
	return names
}

func (r reader) readPath(place, name string) error {
	info, err := os.Stat(place)
	if err != nil {
		return withoutPath(err)
	}
	if info.IsDir() {
		return r.readFolder(place, name)
	}
	in := onDisk(place, name)
	in.isPipe = !info.Mode().IsRegular()
	return r.read(in)
}

// readFolder follows no link, so that nothing outside the folder gets into the library.
func (r reader) readFolder(folder, name string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return withoutPath(err)
	}
	for _, entry := range entries {
		in := onDisk(filepath.Join(folder, entry.Name()), path.Join(name, entry.Name()))
		in.inFolder = true
		var fault error
		switch {
		case isLitter(entry.Name()), entry.IsDir() && (holdsPageParts(in.place) || isLibrary(in.place)):
		case entry.IsDir():
			fault = r.readFolder(in.place, in.name)
		case entry.Type().IsRegular():
			fault = r.read(in)
		default:
			fault = ErrSkipped
		}
		if err := r.report(in, fault); err != nil {
			return err
		}
	}
	return nil
}

// report makes a row of a found file's fault, so that it fails alone.
func (r reader) report(in input, fault error) error {
	if fault == nil || errors.Is(fault, errStop) {
		return fault
	}
	return r.send(Row{Place: in.place, Err: fault})
}

// isLitter reports whether a file is hidden, or was left by the system or an editor.
func isLitter(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || slices.Contains([]string{"Thumbs.db", "desktop.ini", "__MACOSX"}, name)
}

// holdsPageParts reports whether a browser made a folder for the pictures and frames of a page that it saved.
func holdsPageParts(folder string) bool {
	page, found := strings.CutSuffix(folder, "_files")
	return found && (exists(page+".html") || exists(page+".htm"))
}

func isLibrary(folder string) bool { return exists(filepath.Join(folder, "acta.db")) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (r reader) readMembers(archive input, members []files.Member) error {
	for _, member := range members {
		body, err := member.Read()
		if err := r.readMember(archive, member.Name, body, err); err != nil {
			return err
		}
	}
	return nil
}

// readMember reads a file of an archive, or reports the fault that kept it from being unpacked.
func (r reader) readMember(archive input, name string, body []byte, fault error) error {
	if archive.nesting == files.MaxNesting {
		return fmt.Errorf("%w: archives nest deeper than %d", files.ErrLimit, files.MaxNesting)
	}
	decoded, _ := io.ReadAll(textfile.DecodeFrom(strings.NewReader(name), r.charsetOf([]byte(name)))) // a string cannot fail
	name = path.Clean("/" + strings.ReplaceAll(string(decoded), `\`, "/"))
	in := input{
		place:   archive.place + strings.ToValidUTF8(name, "?"),
		name:    archive.name + name,
		open:    func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil },
		nesting: archive.nesting + 1,
	}
	if fault == nil {
		fault = r.read(in)
	}
	return r.report(in, fault)
}

func isTar(head []byte) bool {
	const magicAt = 257
	return len(head) > magicAt && bytes.HasPrefix(head[magicAt:], []byte("ustar")) && bytes.IndexByte(head[:magicAt], 0) >= 0
}

func (r reader) readTar(archive input, content io.Reader) error {
	members := tar.NewReader(content)
	for {
		header, err := members.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return fmt.Errorf("%w: %w", files.ErrCorrupt, err)
		}
		if header.Typeflag != tar.TypeReg || isLitter(path.Base(header.Name)) {
			continue
		}
		body, err := readWhole(members)
		if err := r.readMember(archive, header.Name, body, err); err != nil {
			return err
		}
	}
}

// sendFile names the charset in the content type, which is kept with the file.
func (r reader) sendFile(in input, body []byte, mediaType string) error {
	if strings.HasPrefix(mediaType, "text/") {
		mediaType = engine.AssumeCharset(body, mediaType, r.charset)
	}
	return r.send(Row{Place: in.place, Name: in.name, File: &File{Body: body, ContentType: mediaType}})
}
