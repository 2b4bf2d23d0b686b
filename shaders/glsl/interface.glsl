// What the program gives the shaders, and what a shape hands to the later stages.
//
// Frame space is in pixels, y down, with pixel (i, j) centred on (i + 0.5, j + 0.5). View space has x right, y up
// and z towards the eye. In body space, y is the north pole and z is longitude 0 on the equator.

// The sphere.
uniform float radius;     // pixels; a cylinder's too
uniform mat3 viewToBody;
uniform ivec2 discOrigin; // the pixel that holds the centre
uniform vec2 discOffset;  // that pixel's centre from the sphere's, y up
uniform int discWhole;    // discWhole + discRest = radius² - |discOffset|²
uniform float discRest;
uniform int discReach;    // pixels; nothing is drawn this far from the centre

// Every other shape lies in a rectangle, the panel.
uniform ivec3 edgeCoarse[4]; // left, right, top, bottom: see panel.glsl
uniform ivec3 edgeFine[4];
uniform vec2 panelSize;      // pixels
uniform float centreU;       // u down the panel's middle
uniform int spriteDoublings; // how often pixel-art has doubled the sprite's size

uniform vec3 toLight; // a unit vector in view space; a lamp's position in frame space
uniform float ambient;
uniform vec2 bump;    // scales the slope layer to rise over run, east and north
uniform vec3 tilts[2]; // the ground's rise across the north and the south pole, in view space

uniform vec3 airExtinction; // the optical depth straight up from the ground
uniform vec3 airGlow;       // the radiance of endless air in full sun
uniform float airFalloff;   // the halo's scale height, in pixels

uniform vec4 backdrop;  // the background, premultiplied
uniform float showGain; // these bring a stage of plain numbers into 0 to 1
uniform float showBias;

// Each layer's pyramid is packed into one atlas.
uniform usampler2DArray colourTexels, alphaTexels, slopeTexels, waterTexels, cloudsTexels, nightTexels, bytesTexels;
uniform ivec4 levels[LAYER_COUNT * MAX_LEVELS]; // xy: size; zw: corner in the atlas
uniform int lastLevel[LAYER_COUNT];
uniform float texelScale[LAYER_COUNT];          // turns a decoded texel into its value
uniform vec3 poles[LAYER_COUNT * 2];            // the mean of the top row, and of the bottom row
uniform ivec2 tiling[LAYER_COUNT];              // log2 of a tile's side, and tiles per row

// The parallelogram that a pixel covers in the map. Its top and bottom run along rows.
struct Footprint {
    vec2 size;      // in u and v
    float slant;    // how far u moves per unit of v
    float poleFade; // 0, rising to 1 at a pole
};

struct Surface {
    float coverage; // the share of the pixel that the shape covers
    float outside;  // a sphere's: pixels beyond the outline
    vec2 uv;        // 0 to 1 across the map, v down
    Footprint footprint;
    vec3 normal, east, north; // the smooth surface's frame, in view space
    float cosLat;
};
