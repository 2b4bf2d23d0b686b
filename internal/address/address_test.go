package address

import "testing"

func TestKeysAreNotShown(t *testing.T) {
	for name, want := range map[string]string{
		"maps/a.tif?b":                                  "maps/a.tif?b",
		"https://example.com/a.tif":                     "https://example.com/a.tif",
		"HTTP://example.com:81/a.tif?key=SECRET#SECRET": "HTTP://example.com:81/a.tif",
		"https://me:SECRET@example.com/a.tif":           "https://example.com/a.tif",
		"https://me:SEC/RET@example.com/a.tif":          "https://.../",
		"https://example.com/SECRET/{z}/{x}/{y}@2x.png": "https://example.com/.../{y}@2x.png",
		"https://example.com/maps/SECRET":               "https://example.com/...",
		"https://example.com/a.tif;key=SEC.RET":         "https://example.com/.../a.tif",
		"https://example.com/vt/x={x}&key=SEC.RET":      "https://example.com/...",
		"https://example.com?key=SECRET/a.tif":          "https://example.com/",
		"htp://me:SECRET@example.com/a.tif?SECRET":      "htp://example.com/a.tif",
		"https:/example.com/a.tif?v=1&key=SECRET":       "https:/example.com/a.tif?...",
		"example.com/a.tif?key=SECRET":                  "example.com/a.tif?...",
		"C://maps/old/a.tif":                            "C://maps/old/a.tif",
		"http://[::1]:81/a.tif":                         "http://[::1]:81/a.tif",
	} {
		if got := Shown(name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
		if text := Scrub(Scrub("see " + name + ": it")); text != "see "+want+": it" {
			t.Errorf("%s: got %s", name, text)
		}
	}
}
