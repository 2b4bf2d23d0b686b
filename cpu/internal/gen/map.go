package main

func flatMap() {
	u, v, _, _ := panelAt()
	lon, lat := u.Sub(k(0.5)), k(0.25).SubProduct(k(0.5), v) // turns
	store("uv", fract(uniform("centreU").Add(lon)), v)

	sinLon, cosLon, cosLat := sinTurns(lon), cosTurns(lon), cosTurns(lat)
	normal, east := vec3{cosLat.Mul(sinLon), sinTurns(lat), cosLat.Mul(cosLon)}, vec3{cosLon, k(0), negate(sinLon)}
	store("cosLat", cosLat)
	store3("smooth", normal)
	store3("east", east)
	store3("north", normal.cross(east))
}
