#include "engine/compute/scan.h"

namespace gnomon {

void Scanner::scan(const Buffer<uint32_t>& values, uint32_t count) {
    // Every tile adds up the sums of the tiles before it, so their number is capped and their size grows.
    constexpr uint32_t max_tiles = 2048;
    constexpr uint32_t min_tile_size = 2048;
    const uint32_t size = std::max(divide_round_up(count, max_tiles), min_tile_size);
    const Tiles tiles{divide_round_up(count, size), size};
    tile_sums_.reserve(lists_.context(), max_tiles, "a scan's sums");
    if (tiles.count > 1) {
        lists_.per_tile(lists_.kernel({"scan.cl", "sum_tiles"}), tiles, values, count, size, tile_sums_);
    }
    lists_.per_tile(lists_.kernel({"scan.cl", "scan_tiles"}), tiles, values, count, size, tile_sums_);
}

}  // namespace gnomon
