package reference

import "image"

func (sh *shader) mapAt(pixel image.Point) surface {
	s := sh.panelAt(sh.insideEdges(pixel))
	lon := s.uv.x - 0.5 // turns
	lat := 0.25 - 0.5*s.uv.y
	s.uv.x = fract(sh.CentreU + lon)

	sinLon, cosLon := sinTurns(lon), cosTurns(lon)
	s.cosLat = cosTurns(lat)
	s.normal = vec3{s.cosLat * sinLon, sinTurns(lat), s.cosLat * cosLon}
	s.east = vec3{cosLon, 0, -sinLon}
	s.north = s.normal.cross(s.east)
	return s
}
