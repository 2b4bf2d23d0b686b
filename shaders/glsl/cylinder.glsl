// The cylinder: the panel, bent round its upright axis.

Surface surfaceAt(ivec2 pixel) {
    vec4 inside = insideEdges(pixel);
    Surface s = panelAt(inside);

    vec2 toSides = clamp(inside.xy, INSET, 2.0 * radius - INSET) / radius;
    float x = 0.5 * (toSides.x - toSides.y);
    float z = sqrt(toSides.x * toSides.y); // (1 + x)(1 - x), which does not cancel at the limb
    s.uv.x = fract(centreU + atanTurns(x, z));
    s.footprint.size.x = 1.0 / (2.0 * pi * radius * facing(z));

    s.north = vec3(0.0, 1.0, 0.0) * viewToBody;
    vec3 right = vec3(s.north.y, -s.north.x, 0.0);
    s.normal = x * right + vec3(0.0, 0.0, z);
    s.east = z * right - vec3(0.0, 0.0, x);
    return s;
}
