// Package textfile reads the text files that users give, however their editors saved them.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/terrella/terrella/internal/address"
	"github.com/terrella/terrella/internal/folder"
)

// A Kind is a sort of text file, with what to advise when a file is not of that sort.
type Kind struct {
	MaxSize              int64 // bytes, in whole MiB
	IfTooLarge, IfBinary string
}

// Load gives read a file's text, in UTF-8, and puts the file's name before any error. Nil files are the disk.
func (k Kind) Load(files fs.FS, path string, read func(text []byte) error) error {
	text, err := k.textOf(files, path)
	if err = folder.Explain(path, err); err == nil {
		err = read(text)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", address.Shown(path), err)
	}
	return nil
}

func (k Kind) textOf(files fs.FS, path string) ([]byte, error) {
	file, err := folder.Open(files, path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	tooLarge := fmt.Errorf("is over the limit of %d MiB; %s", k.MaxSize>>20, k.IfTooLarge)
	var text bytes.Buffer
	if info, err := file.Stat(); err == nil && info.Size() > k.MaxSize {
		return nil, tooLarge
	} else if err == nil {
		text.Grow(int(info.Size()) + bytes.MinRead)
	}
	if _, err := text.ReadFrom(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), k.MaxSize+1)); err != nil {
		return nil, err
	}
	switch {
	case int64(text.Len()) > k.MaxSize:
		return nil, tooLarge
	case bytes.IndexByte(text.Bytes()[:min(text.Len(), 512)], 0) >= 0:
		return nil, errors.New("is not text; " + k.IfBinary)
	}
	return text.Bytes(), nil
}

// Plain undoes two habits of Excel's. A line that is not UTF-8 is read as Windows-1252. On the Mac, rows end with a
// carriage return, though cells may still have line feeds in them.
func Plain(text []byte) []byte {
	if first, _, _ := bytes.Cut(text, []byte("\n")); bytes.Contains(bytes.TrimSpace(first), []byte("\r")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	if utf8.Valid(text) {
		return text
	}
	var plain []byte
	for line := range bytes.Lines(text) {
		if !utf8.Valid(line) {
			line, _ = charmap.Windows1252.NewDecoder().Bytes(line) // which has a character for every byte
		}
		plain = append(plain, line...)
	}
	return plain
}
