package embedded

import "encoding/binary"

// Numbers are mostly written in one byte or two, in no order that a processor could foresee. So unlike
// a usual varint, one tells its length in its low bits, and is read with no branch: 0 in the lowest for
// seven bits in one byte, else 0 in the next for fourteen in two, else thirty in four.
const (
	oneByteLimit  = 1 << 7
	twoBytesLimit = 1 << 14
	// numberPadding follows the last number of a section, so that four bytes can always be read.
	numberPadding = 3
)

var (
	numberShifts = [4]uint8{1, 2, 1, 2}
	numberMasks  = [4]uint32{0xff, 0xffff, 0xff, 0xffffffff}
)

func appendNumber(data []byte, number uint32) []byte {
	switch {
	case number < oneByteLimit:
		return append(data, byte(number<<1))
	case number < twoBytesLimit:
		return binary.LittleEndian.AppendUint16(data, uint16(number<<2|1))
	}
	return binary.LittleEndian.AppendUint32(data, number<<2|3)
}

// readNumber returns a number and the place after it.
func readNumber(data []byte, at int) (number uint32, next int) {
	word := binary.LittleEndian.Uint32(data[at : at+4 : at+4])
	form := word & 3
	return word & numberMasks[form] >> (numberShifts[form] & 31), at + 1 + int(word&1) + int(word&(word>>1)&1)*2
}

// A posting is one number, with the length above its lowest bits and the step in them. A step that does not fit follows by itself.
const (
	stepBits = 3
	longStep = 1<<stepBits - 1
)

func appendPosting(data []byte, step, length uint32) []byte {
	data = appendNumber(data, length<<stepBits|min(step, longStep))
	if step >= longStep {
		data = appendNumber(data, step)
	}
	return data
}
