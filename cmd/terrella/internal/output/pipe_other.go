//go:build !linux

package output

import "io"

// widenPipe does nothing: only Linux can resize an open pipe.
func widenPipe(io.Writer) {}
