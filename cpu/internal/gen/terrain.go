package main

import (
	"math"

	"github.com/terrella/terrella/cpu/internal/gen/vector"
	"github.com/terrella/terrella/internal/frame"
)

const (
	sunWidth     = 0.008
	strideGrowth = 1.0 / 12
	inOpposition = 0.008
	maxStrides   = 80
)

// The share of the sun that the heights let by, and the density of the air on them.
var (
	unhiddenRows      = vector.NewRows[f32]("unhidden")
	groundDensityRows = vector.NewRows[f32]("groundDensity")
)

// heightAt reads the texture's first level, which package cpu has made the one that shadows use.
func heightAt(uv vec2) f32 {
	gain := texelScale(0).Mul(uniform(&u.HeightScale))
	if isPlaced.On() {
		var share f32
		uv, _, share = placeOn(uv)
		gain = gain.Mul(share)
	}
	c := placeBilinear(uv)
	nextPass()
	s := heightEncoding.newSums()
	s.addBilinear(c)
	return s.totals[0].Mul(gain)
}

type ray struct {
	from, along vec3
	rise, end   f32
	excess      vec3 // on a globe, the terms of |point|² − 1 as a quadratic in the way gone
}

func sunRay(start f32) ray {
	size := uniform2(&u.PanelSize)
	toSun, toEnd := uniform3(&u.ToLight), k(1e9)
	if !isGlobe.On() && hasLamp.On() {
		toSun = toSun.sub(positionRows.Load()).scale(reciprocal(size[0])).sub(vec3{k(0), k(0), start})
		toEnd = toSun.length().Max(k(1e-6))
		toSun = toSun.scale(reciprocal(toEnd))
	}
	cosZenith := normalRows.Load().dot(toSun)
	run := k(1).SubProduct(cosZenith, cosZenith).Max(k(0.01)).Sqrt()
	r := ray{from: uvRows.Load().with(start), along: toSun.scale(reciprocal(run)), rise: cosZenith.Div(run), end: toEnd.Mul(run)}
	if isGlobe.On() {
		r.excess = vec3{start.Mul(start.Add(k(2))), start.MulAdd(k(2), k(2)).Mul(r.rise), r.along.dot(r.along)}
	}
	switch {
	case !isGlobe.On():
		r.along[1] = r.along[1].Mul(negate(size[0].Div(size[1])))
	case isAnchored.On():
		r.from = awayRows.Load()
		r.along = inAnchorSpace(r.along).scale(awayFromAnchor(r.from).length().Div(start.Add(k(1))))
	default:
		r.from, r.along = inBodySpace(normalRows.Load()).scale(start.Add(k(1))), inBodySpace(r.along)
	}
	return r
}

// heightAloft is the ray's height after the way gone.
func (r ray) heightAloft(gone f32) f32 {
	if !isGlobe.On() {
		return r.along[2].MulAdd(gone, r.from[2])
	}
	excess := r.excess[2].MulAdd(gone, r.excess[1]).MulAdd(gone, r.excess[0])
	return excess.Div(excess.Add(k(1)).Sqrt().Add(k(1)))
}

// aloft is the place under a stride.
func (r ray) aloft(s stride) vec2 {
	point := r.along.scaleAdd(s.gone, r.from)
	if !isGlobe.On() {
		return point.xy()
	}
	if isAnchored.On() {
		return placeOf(point)
	}
	fromAxis, fromCentre := vec2{point[0], point[2]}.length().Max(k(minCosLat)), s.height.Add(k(1))
	return vec2{bearingTurns(point[0], point[2], fromAxis), k(0.5).SubProduct(k(2), elevationTurns(point[1], fromAxis, fromCentre))}
}

// stride is a point of a ray that may be hidden by the ground.
type stride struct{ gone, height, soft f32 }

var strides = vector.NewList[stride](7, maxStrides)

// summitRows is a height that no ground under a pixel's ray stands above, until the ray is over every peak.
var summitRows = vector.NewRows[f32]("summit")

// nearSummit reads package cpu's grid of summits, which the other twins do without. The lower the summit, the sooner the ray
// is over it, and so the less ground counts. The texture's second scale is the radians that a read of the heights takes in.
func nearSummit() {
	columns, rows := fullDimensions()
	uv, stride := uvRows.Load(), uniform(&u.ShadowStride)
	cell := clamp(uv[1].Mul(rows), k(0), rows.Sub(k(1))).Floor().MulAdd(columns, clamp(fract(uv[0].Add(uniform(&u.CentreU))).Mul(columns), k(0), columns.Sub(k(1))).Floor())
	rise := normalRows.Load().dot(uniform3(&u.ToLight)) // at least
	perGain := reciprocal(rise.MulAdd(k(1-strideGrowth/2), k(-sunWidth)).Max(k(1e-6)))
	summit, lastLevel := uniform(&u.Summit), pyramid.Field("LastLevel").Uniform()
	for range 2 {
		nextPass()
		reach := summit.MulAdd(perGain, stride.Mul(rise.Abs().MulAdd(perGain, k(1)))).Add(texelScale(1)).Mul(rows.Mul(k(1.01 / math.Pi)))
		level := reach.Max(k(0.5)).Bits().ShiftRight(23).Sub(n(126)).Float()
		index := inBounds(level.Min(lastLevel).MulAdd(columns.Mul(rows), cell).Int())
		nextPass()
		height, _ := fetchBits(index).Pair(0)
		summit = level.Above(lastLevel).Pick(summit, summit.Min(height.Float().Mul(texelScale(0))))
	}
	summitRows.Store(summit)
}

// terrainShadow lists the strides before it reads any height, so it cannot stop at the first that is in full shadow.
// It stops where the ray is below the lowest ground.
func terrainShadow() {
	groundDensityRows.Store(k(1))
	unhiddenRows.Store(k(1))
	doubt := needed.Load()
	if isGlobe.On() { // no shadow falls on an open sea, until the sun is about to set
		doubt = doubt.Min(summitRows.Load().Max(k(2.5 * sunWidth).Sub(normalRows.Load().dot(uniform3(&u.ToLight)))))
	}
	var r ray
	ifAny(doubt.Above(k(0)), func() {
		start := heightAt(at.Load())
		// A square, because exp2's floor is too high: a low sun's air mass, which this scales, reaches 2⁴⁹.
		groundDensityRows.Store(needed.Load().Above(k(0)).Pick(square(expOf(-0.5/frame.ScaleHeight, start)), k(1)))
		nextPass()
		r = sunRay(start)
		nextPass()

		halfRise, mayBeLit := r.rise.Abs().Mul(k(0.5)), newVar(needed.Load())
		gone, length, left := newVar(k(0)), newVar(uniform(&u.ShadowStride)), newVar(k(maxStrides))
		repeatWhileAny(func() vector.Condition {
			gone.Set(gone.Add(length.F).Min(r.end))
			length.Set(gone.Mul(k(strideGrowth)).Max(uniform(&u.ShadowStride)))
			height := r.heightAloft(gone.F)
			soft := length.MulAdd(halfRise, gone.Mul(k(sunWidth)))
			belowSummit := soft.Add(summitRows.Load()).Sub(height)
			ifAny(belowSummit.Above(k(0)), func() { strides.Append(stride{gone.F, height, soft}) })
			mayBeLit.Set(mayBeLit.Min(height.Add(soft)))
			left.Increase(k(-1))
			return mayBeLit.Min(belowSummit).Min(r.end.Sub(gone.F).Min(left.F)).Above(k(0))
		})
	})
	strides.ForEach(func(s stride) {
		uv := r.aloft(s)
		nextPass()
		clearance := s.height.Sub(heightAt(uv)).Div(s.soft)
		unhiddenRows.Store(unhiddenRows.Load().Min(clearance))
	})
	unhiddenRows.Store(needed.Load().Above(k(0)).Pick(smoothstep(-1, 1, unhiddenRows.Load()), k(0)))
}

// hideShadows is the end of terrainShadow on a globe.
func hideShadows() {
	unhiddenRows.Store(mix(k(1), unhiddenRows.Load(), smoothstep(0, inOpposition, k(1).Sub(toEye().dot(uniform3(&u.ToLight))))))
}
