package reference

import (
	"image"

	"github.com/terrella/terrella/scene"
)

func diffuse(smoothNormal, normal, l vec3) float64 {
	cosZenith := smoothNormal.Dot(l)
	return mix(max(cosZenith, 0), max(normal.Dot(l), 0), smoothstep(-bumpFade, bumpFade, cosZenith))
}

func (sh shader) lampLight(pixel image.Point, s *surface, albedo vec4, normal vec3) vec4 {
	l := vec3{sh.ToLight[0] - float64(pixel.X) - 0.5, float64(pixel.Y) + 0.5 - sh.ToLight[1], sh.ToLight[2]}.Normalize()
	direct := diffuse(s.normal, normal, l) * l[2] * l[2]
	return albedo.Vec3().Mul(mix(direct, 1, sh.Ambient)).Vec4(albedo[3])
}

func (sh shader) distantLight(s *surface, albedo vec4, normal vec3, water float64) vec4 {
	cosZenith := s.normal.Dot(sh.ToLight)
	sun := sh.sunlight(1, cosZenith).Mul(sh.cloudShadow(s, cosZenith))
	sky := sh.twilight(cosZenith)

	direct := sky.Add(sun.Mul(diffuse(s.normal, normal, sh.ToLight)))
	ground := times(albedo.Vec3(), mix3(direct, white, sh.Ambient))
	if water > 0 {
		ground = ground.Add(sun.Mul(albedo[3] * water * sh.glint(s, cosZenith)))
	}
	ground = ground.Add(sh.nightLights(s, cosZenith).Mul(albedo[3]))
	if !sh.Uses[scene.LayerClouds] {
		return ground.Vec4(albedo[3])
	}
	cloud := sh.cloudCover(s.uv, s.footprint)
	return mix3(ground, sh.cloudColour(cosZenith, sky), cloud).Vec4(mix(albedo[3], 1, cloud))
}

func (sh shader) lightAt(pixel image.Point, s *surface, albedo vec4, normal vec3, water float64) vec4 {
	switch sh.Lighting {
	case scene.DistantLight:
		return sh.distantLight(s, albedo, normal, water)
	case scene.PointLight:
		return sh.lampLight(pixel, s, albedo, normal)
	}
	return albedo
}
