// The rectangle that every shape but the sphere lies in, measured in fixed point.
//
// An edge's distance is a linear function of the pixel with 26 fraction bits, split into a coarse and a fine word
// of 13 each. It is exact, so texel choices match on every device, and a cylinder's limb keeps its precision.

const int wordBits = 13;

// The distance inside an edge, as (whole 2⁻¹³ pixels, the 2⁻²⁶ pixels left over).
ivec2 measure(int edge, ivec2 pixel) {
    ivec3 coarse = edgeCoarse[edge] * ivec3(pixel, 1);
    ivec3 fine = edgeFine[edge] * ivec3(pixel, 1);
    int fineSum = fine.x + fine.y + fine.z;
    return ivec2(coarse.x + coarse.y + coarse.z + (fineSum >> wordBits), fineSum & ((1 << wordBits) - 1));
}

float insideEdge(int edge, ivec2 pixel) {
    const float unit = 1.0 / float(1 << wordBits);
    return dot(vec2(measure(edge, pixel)), vec2(unit, unit * unit));
}

// Pixels inside the left, right, top and bottom edges.
vec4 insideEdges(ivec2 pixel) {
    return vec4(insideEdge(0, pixel), insideEdge(1, pixel), insideEdge(2, pixel), insideEdge(3, pixel));
}

// The panel itself, flat and facing the eye, with the map stretched over it.
Surface panelAt(vec4 inside) {
    vec4 reach = min(inside, 0.5);
    Surface s;
    s.coverage = saturate(reach.x + reach.y) * saturate(reach.z + reach.w);
    s.outside = 0.0;
    s.uv = clamp(inside.xz / panelSize, 0.0, 1.0);
    s.footprint = Footprint(1.0 / panelSize, 0.0, 0.0);
    s.normal = vec3(0.0, 0.0, 1.0);
    s.east = vec3(1.0, 0.0, 0.0);
    s.north = vec3(0.0, 1.0, 0.0);
    s.cosLat = 1.0;
    return s;
}
