//go:build !cgo

package main

const build = "static"
