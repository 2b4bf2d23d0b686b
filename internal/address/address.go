// Package address tells a map's URL or template from a path, and shows a URL without its keys.
package address

import (
	"path"
	"regexp"
	"strings"
)

// IsURL reports whether a name starts with http:// or https://.
func IsURL(name string) bool {
	scheme, _, found := strings.Cut(name, "://")
	return found && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}

// scheme has two letters or more, since one is a drive on Windows.
const scheme = `(?i)[a-z][a-z0-9+]+://`

var (
	atStart = regexp.MustCompile(`^` + scheme)
	inText  = regexp.MustCompile(scheme + `[^\s"'<>]*[^\s"'<>:;,]`)
	// query is all that tells a URL from a path once its scheme is lost.
	query = regexp.MustCompile(`\?[\w.-]+=[^\s"'<>]*[^\s"'<>:;,]`)
)

// HasScheme reports whether a name starts as any URL does, even one that is mistyped or cannot be fetched.
func HasScheme(name string) bool { return atStart.MatchString(name) }

// IsTemplate reports whether a name stands for a set of tiles.
func IsTemplate(name string) bool {
	return strings.Contains(name, "{z}") && strings.Contains(name, "{x}") && (strings.Contains(name, "{y}") || strings.Contains(name, "{-y}"))
}

// Shown is a name as messages, reports and pages give it. Services put their keys in a URL's user, query and folders,
// so all that is left of one is its host, and its last part if that looks like a file's name.
func Shown(name string) string {
	if !HasScheme(name) {
		return query.ReplaceAllString(name, "?...")
	}
	scheme, rest, _ := strings.Cut(name, "://")
	host, folders, _ := strings.Cut(before(rest, "?#"), "/")
	// A password that was not escaped may hold any of those marks, and pass for the host.
	if _, port, _ := strings.Cut(host[strings.LastIndexAny(host, "@]")+1:], ":"); strings.Trim(port, "0123456789") != "" {
		return scheme + "://.../"
	}
	shown, last := scheme+"://"+host[strings.LastIndex(host, "@")+1:]+"/", path.Base(before(folders, ";&="))
	switch {
	case folders == "":
		return shown
	case last == "..." || len(path.Ext(last)) < 2 || len(path.Ext(last)) > len(".pmtiles"):
		return shown + "..."
	case last == folders:
		return shown + last
	}
	return shown + ".../" + last
}

// Scrub shows each URL in a text.
func Scrub(text string) string {
	return query.ReplaceAllString(inText.ReplaceAllStringFunc(text, Shown), "?...")
}

func before(text, marks string) string {
	if i := strings.IndexAny(text, marks); i >= 0 {
		return text[:i]
	}
	return text
}
