package picture

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// numbering is a path with a place for the frame's number, such as f%04d.png.
type numbering struct {
	before, after string
	digits        int
}

// numbering finds %04d, %4d or %d in the last element of the path. The last two do not count before a
// letter, so that 50%dark.png is an ordinary name.
func (j Job) numbering() (numbering, bool) {
	folder, name := filepath.Split(j.Path)
	if j.literal || !strings.Contains(name, "%") { // the pattern is slow to compile
		return numbering{}, false
	}
	m := regexp.MustCompile(`^(.*?)%(?:0(\d{1,2})d(.*)|(\d?)d(\PL.*)?)$`).FindStringSubmatch(name)
	if m == nil {
		return numbering{}, false
	}
	digits, _ := strconv.Atoi("0" + m[2] + m[4])
	return numbering{before: folder + m[1], after: m[3] + m[5], digits: digits}, true
}

func (n numbering) path(frame int) string {
	return fmt.Sprintf("%s%0*d%s", n.before, n.digits, frame, n.after)
}

// Leftovers lists, in order, the files that have the names of numbered stills past the run's end. Write leaves them
// alone, and a program that joins the frames would take them too.
func (j Job) Leftovers() (paths []string) {
	names, numbered := j.numbering()
	if !numbered {
		return nil
	}
	folder, _ := filepath.Split(j.Path)
	entries, _ := os.ReadDir(folder + ".") // a folder may be writable and not readable
	var frames []int
	for _, entry := range entries {
		path := folder + entry.Name()
		frame, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(path, names.before), names.after))
		if err == nil && frame >= max(j.Frames, 1) && names.path(frame) == path {
			frames = append(frames, frame)
		}
	}
	slices.Sort(frames)
	for _, frame := range frames {
		paths = append(paths, names.path(frame))
	}
	return paths
}
