// The Morton codes by which the builder sorts boxes.
#include "kernels/build/build_boxes.h"

#define SIZE_BIT_PERIOD 7
#define LARGE_BOX_FRACTION 0.5f

// A Morton code that always halves the longest side of its cell. Every SIZE_BIT_PERIOD bits, a size bit sets apart the
// boxes that are large for their cell (after Vinkler, Bittner and Havran, "Extended Morton Codes", 2017).
INLINE ulong morton_code(Box box, float3 low, float3 cell) {
    const float size = longest_side(box.high - box.low);
    float3 position = center_of(box) - low;
    ulong code = 0;
    for (int bit = 0; bit < 64; ++bit) {
        const float longest = longest_side(cell);
        if (bit % SIZE_BIT_PERIOD == SIZE_BIT_PERIOD - 1) {
            code = 2 * code + (size > LARGE_BOX_FRACTION * longest);
            continue;
        }
        if (cell.x != longest) {  // brings the longest side to x
            position = cell.y == longest ? position.yzx : position.zxy;
            cell = cell.y == longest ? cell.yzx : cell.zxy;
        }
        cell.x *= 0.5f;
        const uint is_upper_half = position.x >= cell.x;
        position.x -= is_upper_half * cell.x;
        code = 2 * code + is_upper_half;
    }
    return code;
}
