package files

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"

	"github.com/bodgit/sevenzip"
	"github.com/nwaples/rardecode/v2"
)

// RAR and 7z archives may be solid: a member can be unpacked only after those
// before it. So all are unpacked at once, in the archive's own order.

var (
	rarMagic      = []byte("Rar!\x1a\x07")
	sevenZipMagic = []byte("7z\xbc\xaf\x27\x1c")
)

func readRAR(s *source) error {
	if err := s.openRAR(); err != nil {
		return err
	}
	return readArchive(s)
}

func (s *source) openRAR() error {
	archive, err := rardecode.NewReader(bytes.NewReader(s.data), rardecode.MaxDictionarySize(MaxExpanded))
	if err != nil {
		return rarFault(err)
	}
	for {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF) && len(s.names) > 0:
			return nil
		case err != nil:
			return rarFault(err)
		case header.IsDir, header.LinkType != 0:
			continue
		}
		data, err := s.unpack(archive, uint64(max(header.UnPackedSize, 0)))
		if header.Encrypted {
			err = ErrPassword
		} else if err != nil {
			return rarFault(err)
		}
		s.add(header.Name, unpackedMember(data, err))
	}
}

func rarFault(err error) error {
	switch {
	case errors.Is(err, rardecode.ErrArchiveEncrypted), errors.Is(err, rardecode.ErrArchivedFileEncrypted):
		return ErrPassword
	case errors.Is(err, rardecode.ErrMultiVolume), errors.Is(err, rardecode.ErrFileNameRequired), errors.Is(err, rardecode.ErrBadVolumeNumber):
		return fmt.Errorf("%w: it is one of an archive's several volumes", ErrCut)
	case errors.Is(err, rardecode.ErrUnexpectedArcEnd), errors.Is(err, rardecode.ErrShortFile):
		return ErrCut
	case errors.Is(err, rardecode.ErrDictionaryTooLarge):
		return fmt.Errorf("%w: unpacking it needs more than %d MiB", ErrLimit, MaxExpanded>>20)
	}
	return damaged(err)
}

func readSevenZip(s *source) error {
	if err := s.openSevenZip(); err != nil {
		return err
	}
	return readArchive(s)
}

func (s *source) openSevenZip() error {
	archive, err := sevenzip.NewReader(bytes.NewReader(s.data), int64(len(s.data)))
	if err != nil {
		return sevenZipFault(err)
	}
	for _, file := range archive.File {
		if file.Mode()&(fs.ModeDir|fs.ModeSymlink) != 0 {
			continue
		}
		data, err := s.unpackSevenZip(file)
		if err != nil {
			return sevenZipFault(err)
		}
		s.add(file.Name, unpackedMember(data, nil))
	}
	return nil
}

func (s *source) unpackSevenZip(file *sevenzip.File) ([]byte, error) {
	stream, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	data, err := s.unpack(stream, file.UncompressedSize)
	// The library leaves the checksum to its caller. Zero stands for none.
	if err == nil && file.CRC32 != 0 && crc32.ChecksumIEEE(data) != file.CRC32 {
		return nil, fmt.Errorf("%s has a wrong checksum, or a password", file.Name)
	}
	return data, err
}

func sevenZipFault(err error) error {
	fault, ok := errors.AsType[*sevenzip.ReadError](err)
	if ok && fault.Encrypted {
		return ErrPassword
	}
	return damaged(err)
}

func unpackedMember(data []byte, err error) member {
	return member{size: uint64(len(data)), read: func() ([]byte, error) { return data, err }}
}
