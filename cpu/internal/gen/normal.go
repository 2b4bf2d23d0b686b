package main

const bumpFade = 0.1

func bumpNormal() {
	land := k(1).Sub(load("water"))
	slope := func(i int) f32 { return loadAt("slope", i).Mul(uniformAt("bump", i)).Mul(land) }
	eastward, northward := slope(0), slope(1)
	northern, fade := loadAt("uv", 1).Below(k(0.5)), loadFootprint().poleFade.Mul(land)
	store3("normal", each(func(i int) f32 {
		return loadAt("smooth", i).SubProduct(eastward, loadAt("east", i)).SubProduct(northward, loadAt("north", i)).
			SubProduct(fade, northern.Pick(uniformAt("tilts", i), uniformAt("tilts", 3+i)))
	}).normalize())
}
