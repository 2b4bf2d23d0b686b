//go:build cgo && egl

package main

// The tag is go-gl's: with it, go-gl links libEGL in place of libGL, which would bring in X11.
const build = "headless"
