package cpu

import x86 "golang.org/x/sys/cpu"

// stages returns nil where the processor lacks the instructions.
func (k Kernel) stages() *stages {
	switch has := &x86.X86; {
	case k == AVX512 && has.HasAVX512F && has.HasAVX512DQ && has.HasAVX512VL:
		return &stagesAVX512
	case k == AVX2 && has.HasAVX2 && has.HasFMA:
		return &stagesAVX2
	case k == Portable:
		return &stagesPortable
	}
	return nil
}
