package main

import "github.com/terrella/terrella/cpu/internal/gen/vector"

// measure is the distance inside an edge, as whole 2⁻¹³ pixels and the 2⁻²⁶ pixels left over.
func measure(edge int) (whole, rest i32) {
	x, y := pixel()
	sum := func(word string) i32 {
		term := func(i int) i32 { return vector.Batch.Field(word).At(3*edge + i).UniformInt() }
		return term(0).Mul(x).Add(term(1).Mul(y)).Add(term(2))
	}
	fine := sum("edgeFine")
	return sum("edgeCoarse").Add(fine.ShiftRight(wordBits)), fine.And(n(1<<wordBits - 1))
}

func insideEdge(edge int) f32 {
	const unit = 1.0 / (1 << wordBits)
	whole, rest := measure(edge)
	return rest.Float().MulAdd(k(unit), whole.Float()).Mul(k(unit))
}

// panelAt stores the panel's coverage, and returns its uv and the distances inside its left and right edges.
func panelAt() (u, v, left, right f32) {
	share := func(a, b f32) f32 { return saturate(a.Min(k(0.5)).Add(b.Min(k(0.5)))) }
	left, right = insideEdge(0), insideEdge(1)
	top := insideEdge(2)
	store("coverage", share(left, right).Mul(share(top, insideEdge(3))))
	return saturate(left.Div(uniformAt("panelSize", 0))), saturate(top.Div(uniformAt("panelSize", 1))), left, right
}

// panel is the relief, and the sprite when it is filtered. Its frame and footprint never change, so batch.load
// fills those rows once.
func panel() {
	u, v, _, _ := panelAt()
	store("uv", u, v)
}
