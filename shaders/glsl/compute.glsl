// The entry point as a compute shader, for OpenGL 4.3.

layout(local_size_x = 8, local_size_y = 8) in;

uniform ivec2 firstPixel; // the frame's pixel at the target's corner
uniform ivec4 area;       // the target's pixels to shade: xy up to zw

writeonly uniform image2D target;

void main() {
    ivec2 at = area.xy + ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(at, area.zw))) imageStore(target, at, toLevels(shade(firstPixel + at)));
}
