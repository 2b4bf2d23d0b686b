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
func writeSteps(w io.Writer, all []variant) error {
	var groups []*Group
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
	fmt.Fprintf(w, "import \"unsafe\"\n\nconst (\nrowLanes = %d\nmaxArgs = %d\nlistWords = %d\n)\n", RowLanes, maxParams, listWords*RowLanes)
	writeRows(w, groups)

	fmt.Fprintf(w, "\ntype stages [%d]func(*batch, *step)\n\nvar stageNames = [len(stages{})]string{\n", len(all))
	for _, v := range all {
		fmt.Fprintf(w, "%q,\n", v.fullName())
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

func writeRows(w io.Writer, groups []*Group) {
	var fields, constants, table strings.Builder
	var sizes []int
	for id, rows := range groups {
		if rows == theList { // which lies elsewhere in the batch
			fmt.Fprintf(&constants, "%sRows rowsID = %d\n", rows.name, id)
			fmt.Fprintf(&table, "{name: %q},\n", rows.name)
			continue
		}
		fmt.Fprintf(&fields, "%s [%d]row\n", rows.name, len(rows.isInt))
		fmt.Fprintf(&constants, "%sRows %s = %d\n", rows.name, rows.goType(), id)
		fmt.Fprintf(&table, "{%q, unsafe.Offsetof(rows{}.%[1]s), %d},\n", rows.name, len(rows.isInt))
		sizes = append(sizes, len(rows.isInt))
	}
	fmt.Fprintf(w, "\ntype rows struct {\n%s%s [%d]row\n}\n\ntype (\n", &fields, carried.name, carriedRows)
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
		params, fields = []string{"t *texture"}, "texture: t, "
	}
	for _, rows := range variants[0].Params {
		params, args = append(params, rows.name+" "+rows.goType()), append(args, "layout["+rows.name+"].offset")
	}
	if args != nil {
		fields += "args: [maxArgs]uintptr{" + strings.Join(args, ", ") + "}, "
	}
	fmt.Fprintf(w, "\nfunc (p *pipeline) %s(%s) {\n", variants[0].Name, strings.Join(params, ", "))
	for i, v := range variants {
		add := fmt.Sprintf("p.add(step{stage: %d, %sreads: %s, writes: %s})", first+i, fields, v.goSet(v.reads), v.goSet(v.writes))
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
