// Package plaintext undoes the encodings in which people save text.
package plaintext

import (
	"bufio"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const readBuffer = 32 << 10

// AsUTF8 decodes UTF-16, known by its BOM or by the zero half of its first
// character. Anything else passes through.
func AsUTF8(src io.Reader) io.Reader {
	r := bufio.NewReaderSize(src, readBuffer)
	head, _ := r.Peek(2) // an error comes back with the first read
	if len(head) < 2 {
		return r
	}
	const littleEndianBOM, bigEndianBOM = "\xFF\xFE", "\xFE\xFF"
	var order unicode.Endianness
	switch {
	case string(head) == littleEndianBOM, head[0] != 0 && head[1] == 0:
		order = unicode.LittleEndian
	case string(head) == bigEndianBOM, head[0] == 0 && head[1] != 0:
		order = unicode.BigEndian
	default:
		return r
	}
	return transform.NewReader(r, unicode.UTF16(order, unicode.UseBOM).NewDecoder())
}
