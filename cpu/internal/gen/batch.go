package main

import "github.com/terrella/terrella/cpu/internal/gen/vector"

// The fields named here are those of batch, in cpu/batch.go.

type (
	f32 = vector.F
	i32 = vector.I
)

var (
	k = vector.K
	n = vector.N

	newVar         = vector.NewVar
	ifAny          = vector.IfAny
	repeatWhileAny = vector.RepeatWhileAny
)

// Constants that package scene defines too. Importing it would tie this module to the main one.
const (
	inset       = 1.0 / 32
	scaleHeight = 0.002
	airTop      = 13
	wordBits    = 13
)

func uniform(name string) f32    { return vector.Batch.Field(name).Uniform() }
func uniformInt(name string) i32 { return vector.Batch.Field(name).UniformInt() }

func uniformAt(name string, i int) f32 { return vector.Batch.Field(name).At(i).Uniform() }

func uniform3(name string, first int) vec3 {
	return each(func(i int) f32 { return uniformAt(name, first+i) })
}

func loadAt(name string, i int) f32     { return vector.Batch.Field(name).At(i).Load() }
func storeAt(name string, i int, x f32) { vector.Batch.Field(name).At(i).Store(x) }

func load(name string) f32   { return loadAt(name, 0) }
func load3(name string) vec3 { return each(func(i int) f32 { return loadAt(name, i) }) }

func store(name string, xs ...f32) {
	for i, x := range xs {
		storeAt(name, i, x)
	}
}

func store3(name string, v vec3) { store(name, v[:]...) }

func loadInt(name string) i32     { return vector.Batch.Field(name).LoadInt() }
func storeInt(name string, x i32) { vector.Batch.Field(name).StoreInt(x) }

// pixel is each lane's place in the frame.
func pixel() (x, y i32) {
	return uniformInt("x").Add(loadInt("lane")), uniformInt("y")
}
