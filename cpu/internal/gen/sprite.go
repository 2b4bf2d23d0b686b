package main

// spriteTexel finds the texel under each pixel's centre. The floats hold small whole numbers, and so are exact.
func spriteTexel() {
	const maxDoublings = 3
	coverage := k(1)
	for axis := range 2 {
		whole, _ := measure(2 * axis)
		texel := whole.ShiftRight(wordBits - maxDoublings).Float().Mul(uniform("spriteScale")).Mul(k(1.0 / (1 << maxDoublings))).Floor()
		size := uniformAt("panelSize", axis).Mul(uniform("spriteScale"))
		coverage = texel.Below(k(0)).Pick(k(0), texel.Below(size).Pick(coverage, k(0)))
		storeAt("texel", axis, texel)
		storeAt("uv", axis, saturate(texel.Add(k(0.5)).Div(size)))
	}
	store("coverage", coverage)
}

// spriteBytes copies finished pixels.
func spriteBytes() {
	bytes, _ := fetch(fullSize().index(loadAt("texel", 0), loadAt("texel", 1))).Pair(0)
	covered, empty := negate(load("coverage")).Int(), load("coverage").Sub(k(1)).Int() // all ones, or all zeros
	storeInt("pixels", bytes.And(covered).Or(uniformInt("empty").And(empty)))
}
