// Package browser runs web pages in headless Chromium, for tests.
package browser

import (
	"encoding/json"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var answer = regexp.MustCompile(`<html[^>]* data-answer="([^"]*)"`)

// Ask loads a page whose script leaves JSON in document.documentElement.dataset.answer, and decodes that.
func Ask[T any](t testing.TB, page string) (result T) {
	t.Helper()
	dir := t.TempDir()
	path := filepath.Join(dir, "page.html")
	if err := os.WriteFile(path, []byte(page), 0o666); err != nil {
		t.Fatal(err)
	}
	program, err := exec.LookPath("chromium")
	if err != nil {
		program = "chromium-browser" // Ubuntu's name
	}
	chromium := exec.CommandContext(t.Context(), program, "--headless", "--disable-gpu", "--enable-unsafe-swiftshader",
		"--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--user-data-dir="+filepath.Join(dir, "profile"), "--window-size=1280,900", "--virtual-time-budget=5000", "--dump-dom", "file://"+path)
	if os.Geteuid() == 0 {
		chromium.Args = append(chromium.Args, "--no-sandbox") // it will not start as root otherwise
	}
	var log strings.Builder
	chromium.Stderr = &log
	dom, err := chromium.Output()
	found := answer.FindSubmatch(dom)
	if err != nil || found == nil {
		t.Fatalf("Chromium gave no answer: %v\n%s", err, &log)
	}
	if err := json.Unmarshal([]byte(html.UnescapeString(string(found[1]))), &result); err != nil {
		t.Fatalf("%v in %.500s", err, found[1])
	}
	return result
}
