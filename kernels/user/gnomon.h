// The scene, for your own kernel. Include this file, and put SCENE among the kernel's arguments. Its body then has the
// variable `scene`, which you can pass on to your functions. These names keep their meaning from release to release.
//
// Directions are of unit length, and lengths are in the model's own unit. Positions are the model's too, unless it lies
// so far from the origin that floats would be too coarse. Then they are measured from a point near it.

#define SCENE uint gnomon_takes_scene

typedef const gnomon_World* Scene;

typedef struct {
    float3 origin;
    float3 direction;
    float start;  // only hits beyond this distance count
    float end;    // and none beyond this one, which may be INFINITY
} Ray;

typedef struct {
    bool found;
    float distance;  // INFINITY if nothing was found
    gnomon_FoundHit gnomon_own;
} Hit;

typedef struct {
    float3 position;
    float3 normal;            // the one for shading: smooth, and with the normal map
    float3 geometric_normal;  // of the flat triangle. Both are on the side that the ray came from
    bool is_back;             // whether that is the triangle's back
    float2 uv;                // the first set of texture coordinates
    int object;               // as in `gnomon info --names`; -1 for the ground plane

    // The material, with its textures read. Colours are linear.
    float3 color;
    float3 emission;
    float metallic;
    float roughness;
    float transmission;  // 1 for clear glass
    float ior;
    float alpha;  // below 1 on a blended surface

    gnomon_Surface gnomon_own;
} Surface;

typedef struct {
    float3 direction;   // toward the light
    float3 irradiance;  // on a surface that faces it, with nothing in the way. 0 if it is behind this surface
    Ray ray;            // from the surface up to the light, to ask what is in the way
} Light;

// Rays

// The ray through a pixel. If the kernel takes `sample`, each sample goes through another point of the pixel.
static Ray camera_ray(Scene scene, uint2 pixel);
// A ray that starts just far enough from the surface not to hit it again, on the side to which it leaves.
static Ray leave_surface(Surface surface, float3 direction, float length);

// The nearest surface. Rays go through the holes of cut-outs, and stop at glass.
static Hit closest_hit(Scene scene, Ray ray);
// Whether anything that casts a shadow is on the ray, glass included. It is faster than `closest_hit`.
static bool is_occluded(Scene scene, Ray ray);
// The share of light that gets along the ray: 1 if it is free, 0 if it is blocked, and a colour behind glass.
static float3 transmittance(Scene scene, Ray ray);

// Surfaces and light

// All zeros if the hit found nothing. Members that you do not read cost nothing.
static Surface surface_at(Scene scene, Hit hit);
// Add up `sample_light` for every index below this, and you have all the direct light. In a scene with more than 32
// lamps, a few are drawn at random and scaled to stand for all, so take `sample` to average the noise away.
static uint light_count(Scene scene);
// A point on a light, seen from a surface. If the kernel takes `sample`, a large light gives another point each time.
static Light sample_light(Scene scene, uint index, Surface surface);
// The radiance of the sky or the panorama in a direction.
static float3 environment(Scene scene, float3 direction);
// The diagonal of the box around the model.
static float scene_size(Scene scene);

// Random numbers

// Two numbers in [0, 1), which a pixel's samples spread evenly. Give each use in your kernel its own `dimension`.
static float2 random2(uint2 pixel, uint sample, uint dimension);
// Turns two such numbers into a direction on the normal's side, with a density of its cosine over pi.
static float3 cosine_direction(float3 normal, float2 random);
