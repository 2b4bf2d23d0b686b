package main

// glibc reserves 64 MB of address space for each thread that calls malloc, and with cgo every Go thread does. Under
// `ulimit -v`, as on many clusters, that alone can crash the program. One arena cures that, but slows shader
// compilers, so it is only for such a cap. This has to run before the first thread starts.

/*
#include <malloc.h>
#include <sys/resource.h>
#ifdef M_ARENA_MAX
__attribute__((constructor)) static void shareOneArena(void) {
	struct rlimit space;
	if (getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY) mallopt(M_ARENA_MAX, 1);
}
#endif
*/
import "C"
