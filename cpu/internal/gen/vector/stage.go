package vector

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Stage is one step of the way from a pixel to its colour. It runs over a whole batch, whose field count says how many
// pixels there are; a target rounds that up to its own width.
type Stage struct {
	Name     string
	Textured bool     // it is given a Texture
	Params   []*Group // rows that its caller chooses
	Body     func()
}

// Switch is to a stage what a macro is to the GLSL: the stage is compiled once for each answer that it can get. The
// text is a Go expression in package cpu, such as "p.hasAir".
type Switch string

// On is the switch's setting in the variant that is being recorded.
func (s Switch) On() bool {
	on, settled := current.settings[s]
	if !settled {
		current.settings[s], current.asked = false, append(current.asked, s)
	}
	return on
}

// variant is a stage with every switch that it asks about settled.
type variant struct {
	Stage
	settings      map[Switch]bool
	reads, writes []*Group
	uniforms      []int // the words that it reads
	readsTexels   bool  // or anything else of its texture that is not in the pyramid
}

// variants finds out which switches a stage asks about by running it, since one answer may lead to another question.
func (s Stage) variants(settings map[Switch]bool) ([]variant, error) {
	v := variant{Stage: s, settings: settings}
	p := v.record(1)
	if len(p.asked) == 0 {
		err := v.followRows(p)
		return []variant{v}, err
	}
	var all []variant
	for _, on := range []bool{false, true} {
		further := map[Switch]bool{p.asked[0]: on}
		maps.Copy(further, settings)
		some, err := s.variants(further)
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, nil
}

func (v *variant) record(lanes int) *program {
	current = &program{lanes: lanes, settings: map[Switch]bool{}}
	maps.Copy(current.settings, v.settings)
	startPass(nil)
	v.Body()
	current.prune()
	current.coalesce()
	current.carryOver(v.writes)
	current.prune()
	current.delayLoads()
	return current
}

// followRows notes what the stage reads, and the rows that it leaves for later ones.
func (v *variant) followRows(p *program) error {
	depth := 0
	for _, in := range slices.Concat(p.invariants, p.body) {
		if in.place.field == UniformWords && !slices.Contains(v.uniforms, in.place.element) {
			v.uniforms = append(v.uniforms, in.place.element)
		}
		v.readsTexels = v.readsTexels || in.place.owner == Texture
		rows := in.place.rows
		if rows.isList() {
			rows = theList
		}
		switch {
		case rows == carried:
		case in.op == opStore && depth > 0 && rows != theList && !slices.Contains(v.writes, rows) && !slices.Contains(v.reads, rows):
			return fmt.Errorf("%s stores %s within a branch, and so may leave it unwritten", v.Name, rows.name)
		case in.op == opStore && !slices.Contains(v.writes, rows):
			v.writes = append(v.writes, rows)
		case (in.op == opLoad || in.op == opLoadRun || in.op == opUniform && rows != nil) && !slices.Contains(v.writes, rows) && !slices.Contains(v.reads, rows):
			v.reads = append(v.reads, rows)
		}
		depth += in.op.nesting()
	}
	return nil
}

func (v *variant) switches() []Switch { return slices.Sorted(maps.Keys(v.settings)) }

// fullName adds the switches that are on, as in lightAtHasAir.
func (v *variant) fullName() string {
	name := v.Name
	for _, s := range v.switches() {
		if word := string(s[strings.LastIndex(string(s), ".")+1:]); v.settings[s] {
			name += strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return name
}
