//go:build cgo

package conformance

import "github.com/terrella/terrella/cmd/terrella/internal/backend"

var kinds = []backend.Kind{backend.Reference, backend.CPU, backend.GPU}
