package store

import (
	_ "embed"
	"encoding/json"
	"sync"

	"github.com/klauspost/compress/zstd"
	quickjson "github.com/segmentio/encoding/json"
)

// jsonKeys is the dictionary with which records and documents are compressed. They are too short
// to repeat their own keys. Stored data refers to it by jsonKeysID, so it must never change.
//
//go:embed keys.dictionary
var jsonKeys []byte

const jsonKeysID = 1

var (
	compress     = newCompressor()
	compressJSON = newCompressor(zstd.WithEncoderDictRaw(jsonKeysID, jsonKeys))
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderDictRaw(jsonKeysID, jsonKeys)) // the options are valid
		return decoder
	})
)

// newCompressor returns a function that is safe for concurrent use, and takes no memory until it is called.
func newCompressor(options ...zstd.EOption) func(data []byte) []byte {
	encoder := sync.OnceValue(func() *zstd.Encoder {
		options = append(options, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithZeroFrames(true), zstd.WithWindowSize(1<<20))
		encoder, _ := zstd.NewWriter(nil, options...) // the options are valid
		return encoder
	})
	return func(data []byte) []byte { return encoder().EncodeAll(data, make([]byte, 0, len(data)/2)) }
}

func pack[T any](value T) []byte {
	data, _ := json.Marshal(value) // the stored types hold nothing that JSON cannot
	return compressJSON(data)
}

func unpacked(target *[]byte) scanner {
	return func(column any) (err error) {
		data, _ := column.([]byte)
		*target, err = decompressor().DecodeAll(data, nil)
		return err
	}
}

// fromPacked scans what pack wrote; NULL leaves the target as it is.
func fromPacked[T any](target *T) scanner {
	return func(column any) error {
		if column == nil {
			return nil
		}
		var data []byte
		if err := unpacked(&data)(column); err != nil {
			return err
		}
		return quickjson.Unmarshal(data, target) // a search waits for twenty of these
	}
}
