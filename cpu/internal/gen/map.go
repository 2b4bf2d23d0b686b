package main

func mapAt() {
	var at vec2
	if isPseudocylindrical.On() {
		at = pseudocylindricalAt()
	} else {
		at, _ = panelAt(insideEdges())
		at[0] = at[0].Sub(k(0.5))
	}
	uvRows.Store(at)
}

// mapFrame adds the normal and the tangents, which an unlit map does without.
func mapFrame() {
	at := uvRows.Load()
	lon, lat := at[0], k(0.25).SubProduct(k(0.5), at[1]) // turns
	sinLon, cosLon, cosLat := sinTurns(lon), cosTurns(lon), cosTurns(lat)
	normal, east := vec3{cosLat.Mul(sinLon), sinTurns(lat), cosLat.Mul(cosLon)}, vec3{cosLon, k(0), negate(sinLon)}
	cosLatRows.Store(cosLat)
	normalRows.Store(normal)
	eastRows.Store(east)
	northRows.Store(normal.cross(east))
}

// overhead puts each point of the flat map on the unit sphere, with the eye straight above it.
func overhead() {
	normal := normalRows.Load()
	positionRows.Store(normal)
	toEyeRows.Store(normal)
}
