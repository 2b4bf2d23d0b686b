// Light on the ground and on the layers over it. All colours are linear and premultiplied.

// Lambert's law. Without the fade, steep bumps would shine on the night side, through the body.
float diffuse(vec3 smoothNormal, vec3 normal, vec3 l) {
    float cosZenith = dot(smoothNormal, l);
    return mix(max(cosZenith, 0.0), max(dot(normal, l), 0.0), smoothstep(-bumpFade, bumpFade, cosZenith));
}

vec4 lampLight(ivec2 pixel, Surface s, vec4 albedo, vec3 normal) {
    vec3 toLamp = (toLight - vec3(vec2(pixel) + 0.5, 0.0)) * vec3(1.0, -1.0, 1.0);
    vec3 l = normalize(toLamp);
    float direct = diffuse(s.normal, normal, l) * l.z * l.z; // l.z is the lamp's height over its distance
    return vec4(albedo.rgb * mix(direct, 1.0, ambient), albedo.a);
}

vec4 distantLight(Surface s, vec4 albedo, vec3 normal, float water) {
    float cosZenith = dot(s.normal, toLight);
    float cloud = cloudCover(s.uv, s.footprint);
    vec3 sun = sunlight(1.0, cosZenith) * cloudShadow(s, cosZenith);
    vec3 sky = twilight(cosZenith);

    vec3 direct = sky + sun * diffuse(s.normal, normal, toLight);
    vec3 ground = albedo.rgb * mix(direct, vec3(1.0), ambient)
        + albedo.a * (sun * water * glint(s, cosZenith) + nightLights(s, cosZenith));
    return mix(vec4(ground, albedo.a), vec4(cloudColour(cosZenith, sky), 1.0), cloud);
}

vec4 lightAt(ivec2 pixel, Surface s, vec4 albedo, vec3 normal, float water) {
#if LIGHTING == LIGHTING_DISTANT
    return distantLight(s, albedo, normal, water);
#elif LIGHTING == LIGHTING_POINT
    return lampLight(pixel, s, albedo, normal);
#else
    return albedo;
#endif
}
