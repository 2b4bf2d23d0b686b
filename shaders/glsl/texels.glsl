// Reading single texels. Hardware filtering has too few bits to meet a per-pixel tolerance, and drivers differ in
// how they decode sRGB, so texels are plain integers and the filters are ours.

uint fetchBits(usampler2DArray texels, int layer, ivec2 inAtlas) {
#if TILED
    ivec2 tile = inAtlas >> tiling[layer].x;
    return texelFetch(texels, ivec3(inAtlas - (tile << tiling[layer].x), tile.y * tiling[layer].y + tile.x), 0).r;
#else
    return texelFetch(texels, ivec3(inAtlas, 0), 0).r;
#endif
}

// A texel's value, before texelScale.
vec3 fetch(usampler2DArray texels, int layer, ivec2 inAtlas) {
    int bits = int(fetchBits(texels, layer, inAtlas));
    if (layer == LAYER_COLOUR || layer == LAYER_NIGHT) { // square roots of linear light
        vec3 root = vec3(ivec3(bits, bits >> 10, bits >> 20) & 1023);
        return root * root;
    }
    if (layer == LAYER_SLOPE) { // signed fourth roots
        vec2 root = vec2(ivec2(bits << 16, bits) >> 16);
        return vec3(root * root * root * abs(root), 0.0);
    }
    return vec3(bits, 0.0, 0.0);
}

// Brings a whole column number into the map: round it, or onto its edge.
int mapColumn(float column, float width) {
#if WRAPS
    return int(column - width * floor((column + 0.5) / width));
#else
    return int(clamp(column, 0.0, width - 1.0));
#endif
}

// mapColumn for the column after one that is already in the map, without its division.
int nextColumn(int last, float column, int width) {
#if WRAPS
    return last + 1 == width ? 0 : last + 1;
#else
    return clamp(int(column), 0, width - 1);
#endif
}
