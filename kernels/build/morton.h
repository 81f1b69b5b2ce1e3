// The order along a curve by which the builder sorts boxes.
#include "kernels/build/build_boxes.h"

#define SIZE_BIT_PERIOD 7
#define SIZE_SHARE 0.5f

// A Morton code that always halves the longest side of its cell. Now and then a bit sets apart the boxes that are large
// for their cell (after Vinkler, Bittner and Havran, "Extended Morton Codes", 2017).
INLINE ulong code_of(Box box, float3 low, float3 cell) {
    const float size = longest_of(box.high - box.low);
    float3 place = center_of(box) - low;
    ulong code = 0;
    for (int bit = 0; bit < 64; ++bit) {
        const float longest = longest_of(cell);
        if (bit % SIZE_BIT_PERIOD == SIZE_BIT_PERIOD - 1) {
            code = 2 * code + (size > SIZE_SHARE * longest);
            continue;
        }
        if (cell.x != longest) {  // brings the longest side to x
            place = cell.y == longest ? place.yzx : place.zxy;
            cell = cell.y == longest ? cell.yzx : cell.zxy;
        }
        cell.x *= 0.5f;
        const uint is_beyond = place.x >= cell.x;
        place.x -= is_beyond * cell.x;
        code = 2 * code + is_beyond;
    }
    return code;
}
