package main

import "github.com/terrella/terrella/cpu/internal/gen/vector"

// These stand for GLSL's types, with a value for each pixel.
type (
	f32  = vector.F
	i32  = vector.I
	vec2 [2]f32
	vec3 [3]f32
)

var (
	k = vector.K
	n = vector.N

	newVar         = vector.NewVar
	nextPass       = vector.NextPass
	ifAny          = vector.IfAny
	repeatWhileAny = vector.RepeatWhileAny
)

func each(f func(i int) f32) vec3 { return vec3{f(0), f(1), f(2)} }
func constant(c [3]float64) vec3  { return vec3{k(c[0]), k(c[1]), k(c[2])} }
func grey(x f32) vec3             { return vec3{x, x, x} }

func (a vec2) dot(b vec2) f32   { return a[0].MulAdd(b[0], a[1].Mul(b[1])) }
func (a vec2) length() f32      { return a.dot(a).Sqrt() }
func (a vec2) scale(s f32) vec2 { return vec2{a[0].Mul(s), a[1].Mul(s)} }
func (a vec2) with(z f32) vec3  { return vec3{a[0], a[1], z} }

func (a vec3) xy() vec2                  { return vec2{a[0], a[1]} }
func (a vec3) each(f func(f32) f32) vec3 { return vec3{f(a[0]), f(a[1]), f(a[2])} }
func (a vec3) sub(b vec3) vec3           { return each(func(i int) f32 { return a[i].Sub(b[i]) }) }
func (a vec3) times(b vec3) vec3         { return each(func(i int) f32 { return a[i].Mul(b[i]) }) }
func (a vec3) scale(s f32) vec3          { return a.times(grey(s)) }
func (a vec3) dot(b vec3) f32            { return a[2].MulAdd(b[2], a[1].MulAdd(b[1], a[0].Mul(b[0]))) }
func (a vec3) length() f32               { return a.dot(a).Sqrt() }
func (a vec3) normalize() vec3           { return a.scale(reciprocal(a.length())) }
func (a vec3) brightest() f32            { return a[0].Max(a[1]).Max(a[2]) }

// scaleAdd is a × s + b.
func (a vec3) scaleAdd(s f32, b vec3) vec3 {
	return each(func(i int) f32 { return a[i].MulAdd(s, b[i]) })
}

func (a vec3) cross(b vec3) vec3 {
	return each(func(i int) f32 {
		j, l := (i+1)%3, (i+2)%3
		return a[j].Mul(b[l]).SubProduct(a[l], b[j])
	})
}
