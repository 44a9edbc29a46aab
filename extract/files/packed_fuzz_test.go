package files

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"
	"testing"

	"github.com/actalib/acta/extract/engine/testfiles"
)

func TestARARHasALimitOfFiles(t *testing.T) {
	archive := func(files int) []byte { return testfiles.RAR(slices.Repeat([]string{"a.txt", ""}, files)...) }
	if _, members, err := Inspect(archive(MaxMembers)); err != nil || len(members) != MaxMembers {
		t.Errorf("%d files, %v", len(members), err)
	}
	if _, _, err := Inspect(archive(MaxMembers + 1)); !errors.Is(err, ErrLimit) {
		t.Errorf("the error is %v", err)
	}
}

// sevenZipOf gives packed streams and a header the checksums that would shield them from a fuzzer.
func sevenZipOf(streams, header []byte) []byte {
	little := binary.LittleEndian
	start := little.AppendUint64(little.AppendUint64(nil, uint64(len(streams))), uint64(len(header)))
	start = little.AppendUint32(start, crc32.ChecksumIEEE(header))
	return slices.Concat(sevenZipMagic, []byte{0, 4}, little.AppendUint32(nil, crc32.ChecksumIEEE(start)), start, streams, header)
}

func FuzzSevenZip(f *testing.F) {
	const startSize, offsetAt = 32, 12
	solid := sevenZip(f, "solid")
	headerAt := startSize + binary.LittleEndian.Uint64(solid[offsetAt:])
	f.Add(solid[startSize:headerAt], solid[headerAt:])
	// One stored file of five bytes, with its header in the clear.
	f.Add([]byte("hello"), []byte("\x01\x04\x06\x00\x01\x09\x05\x00\x07\x0b\x01\x00\x01\x01\x00\x0c\x05\x00\x08\x00\x00\x05\x01\x11\x05\x00a\x00\x00\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, streams, header []byte) { checkOutcome(t, sevenZipOf(streams, header)) })
}

// FuzzRAR changes the method and the packed bytes of a file whose header is whole.
func FuzzRAR(f *testing.F) {
	f.Add("a.txt", "the first file", uint8(29), uint8('0'))
	f.Add("a.txt", "\x0c\x00\x00\x00\x0c\xc8\xcb\xe7\x0f\xa0", uint8(29), uint8('3'))
	f.Fuzz(func(t *testing.T, name, packed string, version, method uint8) {
		const headerAt, versionAt, fixedSize, longestName = 20, 24, 32, 1000
		name = name[:min(len(name), longestName)]
		archive := testfiles.RAR(name, packed)
		header := archive[headerAt : headerAt+fixedSize+len(name)]
		header[versionAt], header[versionAt+1] = version, method
		binary.LittleEndian.PutUint16(header, uint16(crc32.ChecksumIEEE(header[2:])))
		checkOutcome(t, archive)
		checkOutcome(t, slices.Concat(rarMagic, []byte(packed)))
	})
}
