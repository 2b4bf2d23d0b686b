// The entry point as a fragment shader.

uniform ivec2 firstPixel; // the frame's pixel at the target's corner
uniform int rowStep;      // 1 when the target's first row is the top, as in a file; -1 for a window

out vec4 fragment;

void main() { fragment = toLevels(shade(firstPixel + ivec2(gl_FragCoord.xy) * ivec2(1, rowStep))); }
