// Finds the triangles that will share a leaf. In each of a few rounds every free triangle chooses its best free
// neighbour, and those that choose each other are paired.
#include "kernels/build/build_boxes.h"
#include "kernels/build/pairing.h"
#include "kernels/common/group.h"

// How far apart in the file two partners may be.
#define PAIR_SEARCH_RADIUS 16
#define PAIR_ROUNDS 3

typedef struct {
    uint4 triangles[MAX_GROUP_ITEMS];
    GroupBoxes boxes;
    uint choices[MAX_GROUP_ITEMS];
    uint partners[MAX_GROUP_ITEMS];  // an unpaired triangle has its own index here
} Tile;

INLINE uint has_vertex(uint4 triangle, uint vertex) {
    return (triangle.x == vertex) | (triangle.y == vertex) | (triangle.z == vertex);
}

INLINE uint shared_vertex_count(uint4 triangle, uint4 of) {
    return has_vertex(triangle, of.x) + has_vertex(triangle, of.y) + has_vertex(triangle, of.z);
}

// Also true for a sphere, whose three vertex indices are the same.
INLINE bool is_degenerate(uint4 triangle) {
    return triangle.x == triangle.y || triangle.y == triangle.z || triangle.z == triangle.x;
}

INLINE uint best_partner(local const Tile* tile, uint index, uint count) {
    const uint4 own = tile->triangles[index];
    if (tile->partners[index] != index || is_degenerate(own)) return index;
    const Box box = box_at(&tile->boxes, index);
    uint best = index;
    float best_score = INFINITY;
    for (uint distance = 1; distance <= PAIR_SEARCH_RADIUS; ++distance) {
        int step = tie_break_side(index, distance) * (int)distance;
        for (int side = 0; side < 2; ++side, step = -step) {
            const uint other = index + step;
            if (other >= count || tile->partners[other] != other) continue;
            const uint4 triangle = tile->triangles[other];
            if (shared_vertex_count(triangle, own) < 2 || triangle.w != own.w || is_degenerate(triangle)) continue;
            const Box other_box = box_at(&tile->boxes, other);
            const float area_ratio = half_area(box_union(box, other_box)) / (half_area(box) + half_area(other_box));
            // The score is quantised, so that a regular grid is paired in its own order and leaves no triangle
            // unpaired.
            const float score = rint(32 * area_ratio);
            if (area_ratio <= PAIR_AREA_LIMIT && score < best_score) {
                best = other;
                best_score = score;
            }
        }
    }
    return best;
}

// `leaf_starts` gets 1 for each primitive that is the first of a leaf, and a closing 0.
kernel void pair_triangles(LAUNCH_PARAMETERS, global const float4* vertices, global const uint4* primitives,
                           uint first_primitive, uint primitive_count, global uchar* partners,
                           global uint* leaf_starts) {
    local Tile tile;
    const uint first = TILE * MAX_GROUP_ITEMS;
    const uint count = ENTRIES_IN_TILE(primitive_count, MAX_GROUP_ITEMS);
    FOR_EACH (i, count) {
        const uint4 triangle = primitives[first_primitive + first + i];
        tile.triangles[i] = triangle;
        tile.partners[i] = i;
        if (is_degenerate(triangle)) continue;
        put_box(&tile.boxes, i,
                triangle_box(vertices[triangle.x].xyz, vertices[triangle.y].xyz, vertices[triangle.z].xyz));
    }
    for (int round = 0; round < PAIR_ROUNDS; ++round) {
        barrier(CLK_LOCAL_MEM_FENCE);
        FOR_EACH (i, count) {
            const bool has_given_up = round > 0 && tile.choices[i] == i;
            if (!has_given_up) tile.choices[i] = best_partner(&tile, i, count);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        FOR_EACH (i, count) {
            const uint choice = tile.choices[i];
            if (choice != i && tile.choices[choice] == i) tile.partners[i] = choice;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH (i, count) {
        const uint partner = tile.partners[i];
        partners[first + i] = partner < i ? SECOND_OF_PAIR : partner - i;
        leaf_starts[first + i] = partner >= i;
    }
    if (ITEM.x == 0) leaf_starts[primitive_count] = 0;
    COUNT_COMPLETION;
}
