package vector

import (
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/arch/arm64/arm64asm"
)

// arm64asm is the disassembler of `go tool objdump`.
func TestWordsAreWhatTheirCommentsSay(t *testing.T) {
	committed, err := os.ReadFile("../../kernels/neon_arm64.s")
	if err != nil {
		t.Fatal(err)
	}
	text := string(committed) + string(generate(t)[inKernels+"neon_arm64.s"])
	words := regexp.MustCompile(`WORD \$(\w+) // (.*)`).FindAllStringSubmatch(text, -1)
	if len(words) == 0 || len(words) != strings.Count(text, "WORD") {
		t.Fatalf("%d of %d words have a comment", len(words), strings.Count(text, "WORD"))
	}
	for _, word := range words {
		bits, _ := strconv.ParseUint(word[1], 0, 32)
		in, err := arm64asm.Decode(binary.LittleEndian.AppendUint32(nil, uint32(bits)))
		if err != nil || arm64asm.GNUSyntax(in) != word[2] {
			t.Fatalf("%s is %v (%v)", word[0], in, err)
		}
	}
}

// Pictures seldom meet NaN, −0 or overflow, which is where the two instruction sets differ.
func TestNEONAndAVX2AgreeOnAwkwardNumbers(t *testing.T) {
	dir, files := t.TempDir(), generate(t)
	files["go.mod"] = []byte("module kernels\n\ngo 1.26\n")
	delete(files, inKernels+"portable.go")
	delete(files, "steps_generated.go")
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, filepath.Base(name)), text, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	run := func(arch, through string) []string {
		cmd := exec.Command("go", "test", "-v", "-vet=off", "-exec", through)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOARCH="+arch, "CGO_ENABLED=0")
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", arch, err, out)
		}
		return regexp.MustCompile(`(?m)^result .*`).FindAllString(string(out), -1)
	}
	got, want := run("arm64", "qemu-aarch64"), run("amd64", "env")
	if len(got) != len(want) || len(want) != len(operations)+len(listStages) {
		t.Fatalf("there are %d and %d results", len(got), len(want))
	}
	for i := range got {
		if got[i] != want[i] {
			t.Errorf("NEON has %s, and AVX2 %s", got[i], want[i])
		}
	}
}

// generate makes a stage of each operation, which applies it alone and among more values than there are registers.
func generate(t *testing.T) map[string][]byte {
	stages := slices.Clone(listStages)
	for _, o := range operations {
		stages = append(stages, Stage{Name: o.name, Body: func() {
			x := triples.Load()
			alone := o.apply(x[0], x[1], x[2])
			x = triples.Load()
			var crowd []F
			for i := range 40 {
				crowd = append(crowd, o.apply(x[i%3], x[i/3%3], x[i/9%3]))
			}
			sum := N(0)
			for _, y := range crowd {
				sum = sum.Mul(N(31)).Add(y.Max(K(-1e38)).Bits()) // a NaN's bits are the processor's choice
			}
			results.Store([2]F{alone, sum.And(N(1<<30 - 1)).FromBits()})
		}})
	}
	files, err := Generate(stages)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

var (
	triples, results = NewRows[[3]F]("in"), NewRows[[2]F]("out")
	numbers          = NewList[F](2, 4)
)

var listStages = []Stage{
	{Name: "list", Body: func() { // whose length depends on the width of a vector, and whose result must not
		x := triples.Load()
		results.Store([2]F{K(0), K(0)})
		half := x[2].Mul(K(0.5))
		NextPass()
		IfAny(x[0].Below(x[1]), func() {
			numbers.Append(x[0].Below(x[1]).Pick(x[2], K(0)))
			IfAny(x[0].Below(half), func() { numbers.Extend(0, x[0].Below(x[1].Min(half)).Pick(K(1), K(0))) })
		})
		numbers.Append(x[1])
		numbers.ForEach(func(number F) {
			sum := NewVar(number.Max(K(-1e9)).Min(K(1e9)).Floor())
			numbers.IfExtended(0, sum.Increase)
			NextPass()
			results.Store([2]F{results.Load()[0].Add(sum.F), half})
		})
	}},
	{Name: "overflow", Body: func() {
		left := NewVar(K(listWords))
		RepeatWhileAny(func() Condition {
			numbers.Append(left.F)
			numbers.Extend(0, left.F)
			numbers.Extend(1, left.F)
			left.Increase(K(-1))
			return left.Above(K(0))
		})
		results.Store([2]F{left.F, left.F})
	}},
}

var operations = []struct {
	name  string
	apply func(a, b, c F) F
}{
	{"sum", func(a, b, c F) F { return a.Add(b).Sub(c) }},
	{"quotient", func(a, b, c F) F { return a.Mul(b).Div(c) }},
	{"mulAdd", F.MulAdd},
	{"subProduct", F.SubProduct},
	{"least", func(a, b, _ F) F { return a.Min(b) }},
	{"greatest", func(a, b, _ F) F { return a.Max(b) }},
	{"pick", func(a, b, c F) F { return a.Below(b).Pick(c, a.Abs()) }},
	{"root", func(a, _, _ F) F { return a.Sqrt() }},
	{"floor", func(a, _, _ F) F { return a.Floor() }},
	{"toInt", func(a, _, _ F) F { return a.Int().ShiftRight(1).Add(a.Int().And(N(1))).Float() }},
	{"integers", func(a, b, c F) F { return a.Bits().Mul(b.Bits()).Sub(c.Bits()).Or(Lane()).Xor(a.Bits()).Float() }},
	{"clampInt", func(a, b, c F) F { return a.Bits().Max(b.Bits()).Min(c.Bits()).Float() }},
	{"shifts", func(a, b, c F) F {
		return a.Bits().ShiftLeft(31).Add(b.Bits().ShiftRight(31)).Add(c.Bits().ShiftRight(0).ShiftLeft(1)).Float()
	}},
	{"lookUp", func(a, _, _ F) F { return Batch.Field("Table").LookUp(a.Bits().Add(Lane()).And(N(LookUpCount - 1))) }},
	{"branch", func(a, b, c F) F {
		v := NewVar(c)
		IfAny(a.Below(b), func() { v.Set(a.Below(b).Pick(a, c)) })
		return v.F
	}},
}
