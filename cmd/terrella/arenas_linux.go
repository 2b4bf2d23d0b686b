package main

// glibc reserves 64 MB of address space for each thread that calls malloc, and with cgo every Go thread does. Under
// `ulimit -v`, as on many clusters, that alone can crash the program. This has to run before the first thread starts.

/*
#include <malloc.h>
#ifdef M_ARENA_MAX
__attribute__((constructor)) static void shareOneArena(void) { mallopt(M_ARENA_MAX, 1); }
#endif
*/
import "C"
