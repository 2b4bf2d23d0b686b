package shaders

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/terrella/terrella/compare/suite"
	"github.com/terrella/terrella/scene"
)

// validate runs Khronos's reference compiler on each text, as the kind of shader that its extension names.
func validate(t *testing.T, extensions map[string]string) (string, error) {
	validator := exec.CommandContext(t.Context(), "glslangValidator")
	validator.Dir = t.TempDir()
	for text, extension := range extensions {
		name := fmt.Sprint(len(validator.Args), extension)
		if err := os.WriteFile(filepath.Join(validator.Dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		validator.Args = append(validator.Args, name)
	}
	log, err := validator.CombinedOutput()
	return string(log), err
}

func TestTheSuitesVariantsPassGlslangValidator(t *testing.T) {
	set := Builtin()
	sources := map[string]string{set.Assemble(Vertex, Variant{}).Text: ".vert"}
	for _, c := range suite.Named() {
		f, err := scene.Prepare(c.Scene)
		if err != nil {
			t.Fatal(err)
		}
		other := Variant{Variant: f.Variant, Tiled: true}
		other.Traced = true
		for _, v := range []Variant{{Variant: f.Variant}, other} {
			sources[set.Assemble(Fragment, v).Text], sources[set.Assemble(Compute, v).Text] = ".frag", ".comp"
		}
	}
	if log, err := validate(t, sources); err != nil || strings.Contains(log, "WARNING") {
		t.Errorf("%v\n%s", err, log)
	}
}

func TestGlslangValidatorFindsAMistakeOnItsOwnLine(t *testing.T) {
	source := load(t, folderWith(t, "relief.glsl", "\nSurface surfaceAt(ivec2 pixel) { return mistake; }")).
		Assemble(Fragment, Variant{Variant: scene.Variant{Shape: scene.Relief}})
	log, err := validate(t, map[string]string{source.Text: ".frag"})
	if e := source.Explain(log); err == nil || filepath.Base(e.Path) != "relief.glsl" || e.Line != 2 {
		t.Errorf("got %v and %v", err, e)
	}
}

func TestTheManualNamesEveryFileAndUniform(t *testing.T) {
	manual, err := os.ReadFile("../docs/shaders.md")
	if err != nil {
		t.Fatal(err)
	}
	declaration := regexp.MustCompile(`(?m)^(?:writeonly )?uniform \w+ ([\w, ]+)`)
	for name, file := range Builtin().files {
		names := []string{name}
		for _, found := range declaration.FindAllStringSubmatch(file.text, -1) {
			names = append(names, strings.Split(found[1], ", ")...)
		}
		for _, name := range names {
			if !strings.Contains(string(manual), "`"+name+"`") {
				t.Errorf("docs/shaders.md lacks `%s`", name)
			}
		}
	}
	if !strings.Contains(string(manual), versionLine) {
		t.Errorf("docs/shaders.md lacks %q", versionLine)
	}
}
