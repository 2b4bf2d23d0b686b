// The sphere: the inverse orthographic projection (Snyder, "Map Projections: A Working Manual", 1987, chapter 20).

// radius² - x² - y², in pixels². At the limb that cancels to noise in float32, so the whole pixels go through
// integers. The clamp keeps them from overflowing.
float discDepth(ivec2 whole) {
    whole = clamp(whole, -discReach, discReach);
    return float(discWhole - whole.x * whole.x - whole.y * whole.y) + (discRest - 2.0 * dot(vec2(whole), discOffset));
}

Surface surfaceAt(ivec2 pixel) {
    ivec2 whole = ivec2(pixel.x - discOrigin.x, discOrigin.y - pixel.y);
    vec2 p = vec2(whole) + discOffset;
    float depth = discDepth(whole);
    float fromCentre = length(p);
    float inside = depth / (radius + fromCentre);

    Surface s;
    s.coverage = saturate(0.5 + inside);
    s.outside = max(-inside, 0.0);
    p *= (radius - INSET) / max(fromCentre, radius - INSET);
    s.normal = vec3(p, sqrt(max(depth, INSET * (2.0 * radius - INSET)))) / radius;

    vec3 body = viewToBody * s.normal;
    s.cosLat = max(length(body.xz), minCosLat);
    s.uv = vec2(0.5 + atanTurns(body.x, body.z), 0.5 - 2.0 * atanTurns(body.y, s.cosLat));
    s.east = vec3(body.z, 0.0, -body.x) / s.cosLat * viewToBody;
    s.north = cross(s.normal, s.east);
    s.footprint = sphereFootprint(s);
    return s;
}
