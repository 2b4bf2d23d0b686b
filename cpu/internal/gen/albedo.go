package main

// opaque stands in for sampling an alpha layer.
func opaque() { store("alpha", k(1)) }

// landAndWater finishes the water layer, and marks the land, which alone has bumps.
func landAndWater() {
	water := load("water").Mul(k(1.01)).Min(k(1))
	store("water", water)
	store("land", k(1).Sub(water).Mul(needed.Rows().At(0).Load()))
}
