// The scene, as the device holds it.
#pragma once

#include "kernels/shared.h"

#define PART_STOPS_VIEW 1
#define PART_STOPS_LIGHT 2
#define PART_IS_CUT_OUT 4
#define PART_IS_GLASS 8         // or alpha-blended: it may transmit some light
#define PART_IS_ONE_SIDED 16    // its back is another part's front
#define PART_MAY_BE_CUT_OUT 32  // it is alpha-tested, or one of its copies for other instances is
#define PART_IS_LIFTED 64       // it has become an instance, so hits on its baked copy are ignored
#define INSTANCE_IS_MIRRORED 128
#define INSTANCE_IS_TURNED 256  // rotated or scaled

// A vertex's packed normal where shading is flat.
#define NO_NORMAL 0x80008000U

#define WRAP_REPEAT 0
#define WRAP_CLAMP 1
#define WRAP_MIRROR 2

// Without HAS_TINTS, no material has a sheen, a specular colour or a specular map. Without HAS_ONE_SIDED, no part is
// one-sided.
#ifndef HAS_TINTS
#define HAS_TINTS 0
#endif
#ifndef HAS_ONE_SIDED
#define HAS_ONE_SIDED 0
#endif

SHARED_BEGIN

SHARED_STRUCT(SceneCounts) {
    uint triangles;
    uint primitives;
    uint uv_sets;
    uint vertices;
    uint has_colors;
};

SHARED_STRUCT(Part) {
    uint object;
    uint material;
    uint flags;
    float gap;  // the maximum distance from a one-sided face to the face that is its back
};

SHARED_STRUCT(Instance) {
    float4 to_world[3];  // the rows of an affine transform
    float4 to_mesh[3];   // the rows of the approximate inverse of its linear part; w is as above
    uint object;
    uint part_shift;   // the offset from a stored part to the copy that has this instance's material
    uint flags;        // INSTANCE_* flags, and a mask for its parts' PART_STOPS_* and PART_IS_ONE_SIDED
    float stretch;     // an upper bound on the factor by which it scales lengths
    float area_scale;  // the approximate factor by which it scales areas
    uint unused[3];
};

SHARED_STRUCT(TextureSlot) {
    float4 u_row;  // xyz; w is unused
    float4 v_row;
    uint first_texel;  // the mip levels follow one another
    uint width;        // 0 if there is no texture
    uint height;
    uint options;  // a byte each for the wrap along u and v, the UV set, and nearest-texel magnification
};

SHARED_STRUCT(Material) {
    float4 color;  // w is alpha
    float4 emission;
    TextureSlot color_map;
    TextureSlot metallic_roughness_map;
    TextureSlot normal_map;
    TextureSlot emission_map;
    TextureSlot transmission_map;
    TextureSlot specular_map;
    TextureSlot specular_color_map;
    TextureSlot sheen_map;
    TextureSlot sheen_roughness_map;
    float4 specular_color;
    float4 sheen;       // w is its roughness
    float4 absorption;  // the absorption coefficient, for each unit of length inside
    float alpha_cutoff;
    float metallic;
    float roughness;
    float specular;
    float ior;
    float normal_scale;
    uint unlit;
    uint blends;
    float transmission;
    uint thin;
    float coat;
    float coat_roughness;
};

SHARED_END
