package main

import (
	"runtime"
	"runtime/debug"
)

var platform = runtime.Version() + " " + runtime.GOOS + "/" + runtime.GOARCH

// release is set by the Makefile's linker flags.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" { // `go install` records it
		return info.Main.Version
	}
	return "(devel)"
}
