// Nested dielectrics: the solid glass that a ray is inside. x, y and z are a stack of materials, counted from 1, with
// the innermost in x and 0 for air. A fourth one pushes the outermost out. w is left alone.
#include "kernels/common/scene.h"

typedef uint4 Media;

INLINE float ior_of(const Scene* scene, uint medium) {
    return medium == 0 ? 1 : fmax(scene->materials[medium - 1].ior, 1.0f);
}

// The media after the ray has gone through a surface of that part. Solids that overlap may be left in any order.
INLINE Media media_beyond(const Scene* scene, Media media, uint part, bool is_leaving) {
    const uint medium_here = scene->parts[part].material + 1;
    if (!is_leaving) return (Media)(medium_here, media.x, media.y, media.w);
    if (media.x == medium_here) return (Media)(media.y, media.z, 0, media.w);
    if (media.y == medium_here) return (Media)(media.x, media.z, 0, media.w);
    return (Media)(media.x, media.y, media.z == medium_here ? 0 : media.z, media.w);
}

// The index of refraction beyond that surface over the one before it. A ray may leave what it was not seen to enter.
INLINE float relative_ior(const Scene* scene, Media media, uint part, bool is_leaving) {
    const uint medium_here = scene->parts[part].material + 1;
    if (!is_leaving) return ior_of(scene, medium_here) / ior_of(scene, media.x);
    const bool has_entered = media.x == medium_here || media.y == medium_here || media.z == medium_here;
    return ior_of(scene, media_beyond(scene, media, part, true).x) / ior_of(scene, has_entered ? media.x : medium_here);
}

// The medium's transmittance over that distance, by the Beer-Lambert law. A ray that never ends has left its solid
// through a hole.
INLINE float3 attenuation(const Scene* scene, Media media, float distance) {
    if (!HAS_GLASS || media.x == 0 || !(distance < INFINITY)) return (float3)(1);
    return exp(-scene->materials[media.x - 1].absorption.xyz * distance);
}
