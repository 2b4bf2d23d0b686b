package cpu

import "github.com/terrella/terrella/scene"

// flatMapAt is hitAt for the flat map.
func (p *pipeline) flatMapAt() {
	switch p.frame.Projection {
	case scene.EqualEarth:
		p.equalEarth()
	case scene.Mollweide:
		p.mollweide()
	case scene.Robinson:
		p.robinson()
	case scene.Mercator:
		p.mercator()
	case scene.AzimuthalEqualArea:
		p.azimuthalEqualArea()
	case scene.AzimuthalEquidistant:
		p.azimuthalEquidistant()
	case scene.Stereographic:
		p.stereographic()
	}
	if p.frame.View.Projection.IsAzimuthal() {
		p.sphereUV()
		p.azimuthalFrame()
	} else {
		if p.pseudocylindrical && p.upright {
			p.steps[len(p.steps)-1].over = firstPixel
		}
		if p.mapAt(); p.pseudocylindrical {
			p.pseudocylindricalFootprint()
		}
		p.mapFrame()
	}
	p.overhead()
}
