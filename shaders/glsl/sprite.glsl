// The sprite: the panel, turned, at one texel to a pixel.

// The texel under a pixel's centre, in integers alone. It may lie outside the picture.
ivec2 spriteTexel(ivec2 pixel) {
    return ivec2(measure(0, pixel).x, measure(2, pixel).x) >> (wordBits - spriteDoublings);
}

Surface surfaceAt(ivec2 pixel) {
    Surface s = panelAt(insideEdges(pixel));
#if FILTER == FILTER_NEAREST
    ivec2 texel = spriteTexel(pixel);
    ivec2 size = ivec2(panelSize) << spriteDoublings;
    s.coverage = float(all(greaterThanEqual(texel, ivec2(0))) && all(lessThan(texel, size)));
    s.uv = (vec2(texel) + 0.5) / vec2(size);
#endif
    return s;
}
