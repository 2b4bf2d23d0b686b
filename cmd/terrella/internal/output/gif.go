package output

import (
	"context"
	"errors"
	"io"
)

func encodeGIF(context.Context, io.Writer, clip) error { return errors.New("gif is not written yet") }
