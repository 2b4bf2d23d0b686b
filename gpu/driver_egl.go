//go:build cgo && linux && !hiddenwindow

package gpu

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>

// libEGL is opened at run time, so that the program starts, and draws on the CPU, without it.
// The constants are those of the Khronos EGL registry.
enum {
	EGL_NONE = 0x3038,
	EGL_SURFACE_TYPE = 0x3033, EGL_PBUFFER_BIT = 0x0001,
	EGL_RENDERABLE_TYPE = 0x3040, EGL_OPENGL_BIT = 0x0008,
	EGL_OPENGL_API = 0x30A2,
	EGL_CONTEXT_MAJOR_VERSION = 0x3098, EGL_CONTEXT_MINOR_VERSION = 0x30FB,
	EGL_CONTEXT_OPENGL_PROFILE_MASK = 0x30FD, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT = 0x0001,
	EGL_PLATFORM_DEVICE_EXT = 0x313F, EGL_PLATFORM_SURFACELESS_MESA = 0x31DD,
};

// Handles cross into Go as integers, because they need not be addresses.
typedef uintptr_t Handle;

static void *(*getProcAddress)(const char *);
static unsigned (*queryDevices)(int32_t, Handle *, int32_t *);
static Handle (*getPlatformDisplay)(unsigned, Handle, const int32_t *);
static unsigned (*initialize)(Handle, int32_t *, int32_t *);
static unsigned (*bindAPI)(unsigned);
static unsigned (*chooseConfig)(Handle, const int32_t *, Handle *, int32_t, int32_t *);
static Handle (*createContext)(Handle, Handle, Handle, const int32_t *);
static unsigned (*makeCurrent)(Handle, Handle, Handle, Handle);
static unsigned (*destroyContext)(Handle, Handle);
static unsigned (*releaseThread)(void);

static int loadEGL(void) {
	void *egl = dlopen("libEGL.so.1", RTLD_NOW);
	if (!egl || !(getProcAddress = dlsym(egl, "eglGetProcAddress"))) return 0;
	queryDevices = getProcAddress("eglQueryDevicesEXT");
	getPlatformDisplay = getProcAddress("eglGetPlatformDisplayEXT");
	initialize = dlsym(egl, "eglInitialize");
	bindAPI = dlsym(egl, "eglBindAPI");
	chooseConfig = dlsym(egl, "eglChooseConfig");
	createContext = dlsym(egl, "eglCreateContext");
	makeCurrent = dlsym(egl, "eglMakeCurrent");
	destroyContext = dlsym(egl, "eglDestroyContext");
	releaseThread = dlsym(egl, "eglReleaseThread");
	return 1;
}

static int listDevices(Handle *devices, int room) {
	int32_t count = 0;
	return queryDevices && queryDevices(room, devices, &count) ? count : 0;
}

static Handle openDisplay(unsigned platform, Handle device) {
	Handle display = getPlatformDisplay ? getPlatformDisplay(platform, device, NULL) : 0;
	return display && initialize(display, NULL, NULL) ? display : 0;
}

static Handle openContext(Handle display, int version) {
	const int32_t wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
	const int32_t core[] = {EGL_CONTEXT_MAJOR_VERSION, version / 10, EGL_CONTEXT_MINOR_VERSION, version % 10,
		EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
	Handle config = 0;
	int32_t count = 0;
	if (!bindAPI(EGL_OPENGL_API) || !chooseConfig(display, wanted, &config, 1, &count) || !count) return 0;
	return createContext(display, config, 0, core);
}

static int useContext(Handle display, Handle context) { return bindAPI(EGL_OPENGL_API) && makeCurrent(display, 0, 0, context); }
static void leaveContext(void) { releaseThread(); }
static void closeContext(Handle display, Handle context) { destroyContext(display, context); }
static void *findFunction(const char *name) { return getProcAddress(name); }
*/
import "C"

import (
	"errors"
	"sync"
	"unsafe"
)

const installAdvice = "install a driver (Debian and Ubuntu: libegl1 and libgl1-mesa-dri), or use the cpu back end"

var loadEGL = sync.OnceValue(func() bool { return C.loadEGL() != 0 })

// drivers returns a way to open each EGL device, or if there is none, Mesa's surfaceless platform.
func drivers() ([]func() (driver, error), error) {
	if !loadEGL() {
		return nil, errors.New("libEGL.so.1 cannot be loaded")
	}
	var devices [32]C.Handle
	var openers []func() (driver, error)
	for _, device := range devices[:C.listDevices(&devices[0], C.int(len(devices)))] {
		openers = append(openers, func() (driver, error) { return openEGL(C.EGL_PLATFORM_DEVICE_EXT, device) })
	}
	if len(openers) == 0 {
		openers = append(openers, func() (driver, error) { return openEGL(C.EGL_PLATFORM_SURFACELESS_MESA, 0) })
	}
	return openers, nil
}

// eglContext never terminates its display, which every context on the device shares.
type eglContext struct{ display, context C.Handle }

func openEGL(platform C.unsigned, device C.Handle) (driver, error) {
	display := C.openDisplay(platform, device)
	if display == 0 {
		return nil, errors.New("EGL finds no driver that starts")
	}
	for _, version := range []C.int{computeVersion, leastVersion} {
		if context := C.openContext(display, version); context != 0 {
			return eglContext{display, context}, nil
		}
	}
	return nil, errors.New("the EGL driver has no 3.3 core context")
}

func (e eglContext) makeCurrent() error {
	if C.useContext(e.display, e.context) == 0 {
		return errors.New("the EGL driver cannot draw without a window")
	}
	return nil
}

func (eglContext) procAddress(name string) unsafe.Pointer {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	return C.findFunction(text)
}

func (eglContext) release()   { C.leaveContext() }
func (e eglContext) destroy() { C.closeContext(e.display, e.context) }
