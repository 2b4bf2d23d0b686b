package reference

import (
	"image"

	"github.com/terrella/terrella/scene"
)

func diffuse(smoothNormal, normal, l vec3) float64 {
	cosZenith := smoothNormal.dot(l)
	return mix(max(cosZenith, 0), max(normal.dot(l), 0), smoothstep(-bumpFade, bumpFade, cosZenith))
}

func (sh *shader) lampLight(pixel image.Point, s *surface, albedo vec4, normal vec3) vec4 {
	l := vec3{sh.toLight.x - float64(pixel.X) - 0.5, float64(pixel.Y) + 0.5 - sh.toLight.y, sh.toLight.z}.normalize()
	direct := diffuse(s.normal, normal, l) * l.z * l.z
	return albedo.xyz().scale(mix(direct, 1, sh.Ambient)).with(albedo.w)
}

func (sh *shader) distantLight(s *surface, albedo vec4, normal vec3, water float64) vec4 {
	cosZenith := s.normal.dot(sh.toLight)
	sun := sh.sunlight(1, cosZenith).scale(sh.cloudShadow(s, cosZenith))
	sky := sh.twilight(cosZenith)

	direct := sky.add(sun.scale(diffuse(s.normal, normal, sh.toLight)))
	ground := albedo.xyz().times(mix3(direct, white, sh.Ambient))
	if water > 0 {
		ground = ground.add(sun.scale(albedo.w * water * sh.glint(s, cosZenith)))
	}
	ground = ground.add(sh.nightLights(s, cosZenith).scale(albedo.w))
	if !sh.Uses[scene.LayerClouds] {
		return ground.with(albedo.w)
	}
	cloud := sh.cloudCover(s.uv, s.footprint)
	return mix3(ground, sh.cloudColour(cosZenith, sky), cloud).with(mix(albedo.w, 1, cloud))
}

func (sh *shader) lightAt(pixel image.Point, s *surface, albedo vec4, normal vec3, water float64) vec4 {
	switch sh.Lighting {
	case scene.DistantLight:
		return sh.distantLight(s, albedo, normal, water)
	case scene.PointLight:
		return sh.lampLight(pixel, s, albedo, normal)
	}
	return albedo
}
