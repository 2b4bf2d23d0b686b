//go:build cgo && !egl

package main

const build = "desktop"
