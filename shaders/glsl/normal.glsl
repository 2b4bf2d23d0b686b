// Bump mapping (Blinn, "Simulation of Wrinkled Surfaces", 1978): the normal leans away from the rising ground.

// Bumps lose their light as the sun's height over the smooth surface, a cosine, falls from this to its negative.
const float bumpFade = 0.1;

vec3 normalAt(Surface s, float water) {
#if HAS_SLOPE
    if (water == 1.0) return s.normal;
    vec2 slope = bump * (1.0 - water) * sampleLayer(slopeTexels, LAYER_SLOPE, s.uv, s.footprint).xy;
    // East and north spin round a pole, so the slopes' mean there lacks any tilt that the whole cap shares.
    vec3 tilt = (1.0 - water) * s.footprint.poleFade * (s.uv.y < 0.5 ? tilts[0] : tilts[1]);
    return normalize(s.normal - slope.x * s.east - slope.y * s.north - tilt);
#else
    return s.normal;
#endif
}
