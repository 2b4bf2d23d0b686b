package vector

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	maxParams = 4
	maxGroups = 64 // the bits of a rowSet
)

// writeSteps writes the batch's rows, and for each stage a method that adds it to a pipeline, with the rows that it
// reads and writes. Package cpu works out from those which stages to run, and that each has what it needs.
func writeSteps(w, batch io.Writer, all []variant, spare []*Group) error {
	groups := slices.Clone(spare)
	for _, v := range all {
		for _, rows := range slices.Concat(v.reads, v.writes) {
			if !slices.Contains(v.Params, rows) && !slices.Contains(groups, rows) {
				groups = append(groups, rows)
			}
		}
	}
	if len(groups) > maxGroups {
		return fmt.Errorf("there are %d groups of rows, and room for %d", len(groups), maxGroups)
	}
	fmt.Fprintf(w, "import (\n\"unsafe\"\n\n%q\n)\n", kernelsPath)
	fmt.Fprintf(batch, "const (\nRowLanes = %d\nMaxArgs = %d\nlistWords = %d\n)\n", RowLanes, maxParams, listWords*RowLanes)
	writeRows(w, batch, groups)
	if len(spare) > 0 {
		fmt.Fprintf(w, "\nvar spareRows = [...]%s{", spare[0].goType())
		for _, rows := range spare {
			fmt.Fprintf(w, "%sRows, ", rows.name)
		}
		fmt.Fprintln(w, "}")
	}

	fmt.Fprintf(batch, "\ntype Stages [%d]func(*Batch, *Call)\n", len(all))
	fmt.Fprint(w, "\nvar stageInfos = [len(kernels.Stages{})]stageInfo{\n")
	for _, v := range all {
		fmt.Fprintf(w, "{%q, %v, %#v},\n", v.fullName(), v.readsTexels, slices.Sorted(slices.Values(v.uniforms)))
	}
	fmt.Fprintln(w, "}")
	for first, next := 0, 0; first < len(all); first = next {
		for next < len(all) && all[next].Name == all[first].Name {
			next++
		}
		writeMethod(w, all[first:next], first)
	}
	return nil
}

func writeRows(w, batch io.Writer, groups []*Group) {
	var fields, constants, table strings.Builder
	var sizes []int
	for id, rows := range groups {
		if rows == theList { // which lies elsewhere in the batch
			fmt.Fprintf(&constants, "%sRows rowsID = %d\n", rows.name, id)
			fmt.Fprintf(&table, "{name: %q},\n", rows.name)
			continue
		}
		fmt.Fprintf(&fields, "%s [%d]Row\n", rows.field(), len(rows.isInt))
		fmt.Fprintf(&constants, "%sRows %s = %d\n", rows.name, rows.goType(), id)
		fmt.Fprintf(&table, "{%q, unsafe.Offsetof(kernels.Rows{}.%s), %d},\n", rows.name, rows.field(), len(rows.isInt))
		sizes = append(sizes, len(rows.isInt))
	}
	fmt.Fprintf(batch, "\ntype Rows struct {\n%s%s [%d]Row\n}\n", &fields, carried.field(), carriedRows)
	fmt.Fprint(w, "\ntype (\n")
	for _, size := range slices.Compact(slices.Sorted(slices.Values(sizes))) {
		fmt.Fprintf(w, "rows%d rowsID\n", size)
	}
	fmt.Fprintf(w, ")\n\nconst (\n%s)\n\nvar layout = [...]rowsLayout{\n%s}\n", &constants, &table)
}

func (g *Group) goType() string { return fmt.Sprint("rows", len(g.isInt)) }

// writeMethod writes one stage's method, which picks among its variants. They are numbered from first.
func writeMethod(w io.Writer, variants []variant, first int) {
	var params, args []string
	fields := ""
	if variants[0].Textured {
		params, fields = []string{"t *texture"}, "Texture: &t.Texture, "
	}
	for _, rows := range variants[0].Params {
		params, args = append(params, rows.name+" "+rows.goType()), append(args, "layout["+rows.name+"].offset")
	}
	if args != nil {
		fields += "Args: [kernels.MaxArgs]uintptr{" + strings.Join(args, ", ") + "}, "
	}
	fmt.Fprintf(w, "\nfunc (p *pipeline) %s(%s) {\n", variants[0].Name, strings.Join(params, ", "))
	for i, v := range variants {
		add := fmt.Sprintf("p.add(step{stage: %d, Call: kernels.Call{%s}, reads: %s, writes: %s})", first+i, fields, v.goSet(v.reads), v.goSet(v.writes))
		if len(v.settings) > 0 {
			add = fmt.Sprintf("if %s {\n%s\n}", v.goCondition(), add)
		}
		fmt.Fprintln(w, add)
	}
	fmt.Fprintln(w, "}")
}

func (v *variant) goCondition() string {
	var terms []string
	for _, s := range v.switches() {
		terms = append(terms, map[bool]string{false: "!"}[v.settings[s]]+string(s))
	}
	return strings.Join(terms, " && ")
}

func (v *variant) goSet(groups []*Group) string {
	if groups == nil {
		return "0"
	}
	var bits []string
	for _, rows := range groups {
		bits = append(bits, "1<<"+rows.name+map[bool]string{false: "Rows"}[slices.Contains(v.Params, rows)])
	}
	return strings.Join(bits, " | ")
}
