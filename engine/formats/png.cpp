// libpng compresses on one thread. Here zlib deflates strips of rows in parallel, and they are joined into one stream
// as pigz does it: every strip but the last ends with a sync flush, and their checksums are combined.
#include "engine/formats/png.h"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <memory>
#include <vector>

#include "engine/formats/parallel.h"
#include "engine/formats/scalars.h"

namespace gnomon {
namespace {

/// Each strip starts with an empty dictionary, which costs under a hundredth of the file at this size.
constexpr size_t strip_bytes = size_t{256} << 10U;
/// The default of 6 takes over three times as long, for files that are a few hundredths smaller.
constexpr int deflate_level = 4;
constexpr int deflate_memory_level = 8;

/// Rows are filtered in blocks of this many bytes, since compilers vectorise loops of a fixed length most readily.
constexpr size_t filter_block = 32;

/// PNG's other two filters gain nothing on rendered pictures.
enum class RowFilter : uint8_t { sub = 1, up = 2, paeth = 4 };

template <RowFilter Filter>
uint8_t predict(int16_t left, int16_t up, int16_t corner) {
    if constexpr (Filter == RowFilter::sub) return static_cast<uint8_t>(left);
    if constexpr (Filter == RowFilter::up) return static_cast<uint8_t>(up);
    const auto distance = [](int a, int b) {
        return std::max(static_cast<int16_t>(a - b), static_cast<int16_t>(b - a));
    };
    const int16_t to_left = distance(up, corner);
    const int16_t to_up = distance(left, corner);
    const int16_t to_corner = distance(left + up, 2 * corner);
    const int16_t other = to_up <= to_corner ? up : corner;
    return static_cast<uint8_t>(to_left <= std::min(to_up, to_corner) ? left : other);
}

/// Turns consecutive rows of RGBA pixels into PNG's scanlines: the filter's number, then the residuals.
class ScanlineFilter {
public:
    ScanlineFilter(size_t width, size_t channels)
        : channels_(channels),
          length_(width * channels),
          row_(channels + length_ + filter_block),
          above_(row_),
          best_(row_),
          trial_(row_) {}

    void load(const uint8_t* rgba) {
        std::swap(row_, above_);
        // Without alpha, each pixel overwrites the last byte of the one before.
        uint8_t* to = &row_[channels_];
        for (size_t at = 0; at < length_; at += channels_, rgba += 4) std::memcpy(to + at, rgba, 4);
    }

    /// Filters the last row that was loaded, with the filter that leaves the smallest sum of absolute residuals.
    std::span<uint8_t> scanline() {
        best_sum_ = UINT64_MAX;
        try_filter<RowFilter::sub>();
        try_filter<RowFilter::up>();
        try_filter<RowFilter::paeth>();
        return {best_.data(), 1 + length_};
    }

private:
    template <RowFilter Filter>
    void try_filter() {
        uint64_t sum = 0;
        for (size_t first = 0; first < length_; first += filter_block) {
            const uint8_t* left = &row_[first];
            const uint8_t* corner = &above_[first];
            std::array<uint8_t, filter_block> residuals;
            uint16_t block_sum = 0;
            for (size_t i = 0; i < filter_block; ++i) {
                residuals[i] = left[channels_ + i] - predict<Filter>(left[i], corner[channels_ + i], corner[i]);
                block_sum += std::min<uint8_t>(residuals[i], -residuals[i]);
            }
            std::memcpy(&trial_[1 + first], residuals.data(), filter_block);
            sum += block_sum;
        }
        if (sum >= best_sum_) return;
        trial_[0] = static_cast<uint8_t>(Filter);
        std::swap(trial_, best_);
        best_sum_ = sum;
    }

    size_t channels_;
    size_t length_;
    // Both rows start with a pixel of zeros, which is the first pixel's left neighbour.
    std::vector<uint8_t> row_;
    std::vector<uint8_t> above_;
    std::vector<uint8_t> best_;
    std::vector<uint8_t> trial_;
    uint64_t best_sum_ = 0;
};

std::string big_endian(uint64_t value) {
    return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U), static_cast<char>(value >> 8U),
            static_cast<char>(value)};
}

void append_chunk(std::string& file, std::string_view type, const std::vector<std::string_view>& pieces) {
    size_t length = 0;
    for (const std::string_view piece : pieces) length += piece.size();
    constexpr size_t room_for_trailer = 32;
    file.reserve(file.size() + length + room_for_trailer);
    file += big_endian(length);
    const size_t start = file.size();
    file += type;
    for (const std::string_view piece : pieces) file += piece;
    file += big_endian(crc32_z(0, unsigned_data(file) + start, file.size() - start));
}

struct PngStrip {
    std::string deflated;
    uLong adler = 1;    ///< of its scanlines
    size_t length = 0;  ///< of its scanlines
};

PngStrip deflate_rows(Size size, std::span<const uint8_t> rgba, size_t channels, size_t begin, size_t end) {
    z_stream stream{};
    if (deflateInit2(&stream, deflate_level, Z_DEFLATED, -MAX_WBITS, deflate_memory_level, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> cleanup(&stream, deflateEnd);
    const auto row = [&](size_t y) { return &rgba[4 * y * size.width]; };
    ScanlineFilter filter(size.width, channels);
    if (begin > 0) filter.load(row(begin - 1));

    PngStrip strip;
    std::array<char, 16'384> piece;
    for (size_t y = begin; y < end; ++y) {
        filter.load(row(y));
        const std::span<uint8_t> line = filter.scanline();
        strip.adler = adler32_z(strip.adler, line.data(), line.size());
        strip.length += line.size();
        stream.next_in = line.data();
        stream.avail_in = static_cast<uInt>(line.size());
        do {
            stream.next_out = reinterpret_cast<Bytef*>(piece.data());
            stream.avail_out = piece.size();
            deflate(&stream, y + 1 < end ? Z_NO_FLUSH : (end < size.height ? Z_SYNC_FLUSH : Z_FINISH));
            strip.deflated.append(piece.data(), piece.size() - stream.avail_out);
        } while (stream.avail_out == 0);
    }
    strip.deflated.shrink_to_fit();
    return strip;
}

bool is_opaque(std::span<const uint8_t> rgba) {
    std::atomic<bool> has_alpha = false;
    for_each_block(rgba.size() / 4, strip_bytes, [&](size_t begin, size_t end) {
        uint8_t all = UINT8_MAX;
        for (size_t pixel = begin; pixel < end; ++pixel) all &= rgba[4 * pixel + 3];
        if (all != UINT8_MAX) has_alpha = true;
    });
    return !has_alpha;
}

}  // namespace

std::string encode_png(Size size, std::span<const uint8_t> rgba) {
    const size_t channels = is_opaque(rgba) ? 3 : 4;
    const size_t strip_rows = strip_bytes / (channels * size.width + 1) + 1;
    std::vector<PngStrip> strips((size.height + strip_rows - 1) / strip_rows);
    for_each_block(size.height, strip_rows, [&](size_t begin, size_t end) {
        strips[begin / strip_rows] = deflate_rows(size, rgba, channels, begin, end);
    });

    constexpr std::string_view zlib_header = "\x78\x5E";
    std::vector<std::string_view> stream{zlib_header};
    uLong adler = 1;
    for (const PngStrip& strip : strips) {
        stream.emplace_back(strip.deflated);
        adler = adler32_combine(adler, strip.adler, static_cast<z_off_t>(strip.length));
    }
    const std::string checksum = big_endian(adler);
    stream.emplace_back(checksum);

    // 8 bits a channel, RGB or RGBA, the standard compression and filtering, and no interlacing.
    const std::string format{8, static_cast<char>(channels == 3 ? 2 : 6), 0, 0, 0};
    std::string file = "\x89PNG\r\n\x1A\n";
    append_chunk(file, "IHDR", {big_endian(size.width), big_endian(size.height), format});
    append_chunk(file, "IDAT", stream);
    append_chunk(file, "IEND", {});
    return file;
}

}  // namespace gnomon
