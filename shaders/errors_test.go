package shaders

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func lineOf(source Source, text string) int {
	before, _, _ := strings.Cut(source.Text, text)
	return strings.Count(before, "\n") + 1
}

func TestEachDriversLogGivesTheUsersFileAndLine(t *testing.T) {
	dir := folderWith(t, "normal.glsl", "\r\n\r\nmistake")
	source := load(t, dir).Assemble(Fragment, Variant{})
	for log, message := range map[string]string{
		"0:1(1): warning: unused\n0:%d(5): error: bad\n0:2(1): error: later\n": "error: bad",
		"0(%d) : error C1008: bad\n":                     "error C1008: bad",
		"WARNING: 0:1: unused\nERROR: 0:%d: 'x' : bad\n": "'x' : bad",
	} {
		got := source.Explain(fmt.Sprintf(log, lineOf(source, "mistake"))).Error()
		if want := filepath.Join(dir, "normal.glsl") + ":3: " + message; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := source.Explain("error: no main\nfound").Error(); got != "the shaders do not compile: error: no main found" {
		t.Errorf("a log with no line gives %q", got)
	}
}

func TestAComplaintInAnUntouchedFilePointsAtTheEditBeforeIt(t *testing.T) {
	dir := folderWith(t, "normal.glsl", "void unclosed() {")
	source := load(t, dir).Assemble(Fragment, Variant{})
	got := source.Explain(fmt.Sprintf("0:%d(1): error: syntax", lineOf(source, "vec4 colourOf("))).Error()
	if !strings.HasPrefix(got, "built-in colour.glsl:") || !strings.Contains(got, "look at "+filepath.Join(dir, "normal.glsl")) {
		t.Errorf("got %q", got)
	}
}
