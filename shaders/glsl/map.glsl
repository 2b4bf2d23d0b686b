// The flat map: the panel, with each point facing as it would on a sphere seen from latitude 0 at centreU.

Surface surfaceAt(ivec2 pixel) {
    Surface s = panelAt(insideEdges(pixel));
    float lon = s.uv.x - 0.5; // turns
    float lat = 0.25 - 0.5 * s.uv.y;
    s.uv.x = fract(centreU + lon);

    float sinLon = sinTurns(lon), cosLon = cosTurns(lon);
    s.cosLat = cosTurns(lat);
    s.normal = vec3(s.cosLat * sinLon, sinTurns(lat), s.cosLat * cosLon);
    s.east = vec3(cosLon, 0.0, -sinLon);
    s.north = cross(s.normal, s.east);
    return s;
}
