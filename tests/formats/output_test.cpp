#include <zlib.h>

#include <random>

#include "engine/formats/images.h"
#include "engine/formats/picture_files.h"
#include "engine/formats/png.h"
#include "engine/formats/ray_files.h"
#include "engine/formats/scalars.h"
#include "engine/support/files.h"
#include "tests/formats/loading.h"

namespace gnomon::test {
namespace {

using Output = Loading;

/// As numpy.save lays it out.
std::string npy(const std::string& type, const std::string& shape, const std::string& data, bool fortran = false) {
    std::string header =
        "{'descr': " + type + ", 'fortran_order': " + (fortran ? "True" : "False") + ", 'shape': " + shape + ", }";
    while ((header.size() + 11) % 64 != 0) header += ' ';
    return "\x93NUMPY" + packed<uint16_t>({1, static_cast<uint16_t>(header.size() + 1)}) + header + '\n' + data;
}

TEST_F(Output, PngHasAlphaOnlyWhereItIsNeeded) {
    constexpr size_t color_type = 25;
    const std::vector<uint8_t> opaque{1, 2, 3, 255, 4, 5, 6, 255};
    const std::vector<uint8_t> clear{1, 2, 3, 255, 4, 5, 6, 7};
    EXPECT_EQ(write_row("a.png", opaque)[color_type], 2);
    EXPECT_EQ(decode_image("a", write_row("a.png", opaque)).rgba, opaque);
    EXPECT_EQ(decode_image("a", write_row("a.png", clear)).rgba, clear);
}

/// Rows of stripes, ramps and noise by turns, so that each of PNG's filters is the best somewhere.
std::vector<uint8_t> varied_pixels(Size size, bool is_opaque) {
    std::minstd_rand random(1);  // NOLINT(cert-msc51-cpp)
    std::vector<uint8_t> rgba(4 * size.area());
    for (size_t at = 0; at < rgba.size(); ++at) {
        const size_t x = at / 4 % size.width;
        const size_t y = at / 4 / size.width;
        const std::array<size_t, 4> kinds{x * x + at % 4, 77 * y + x, std::max(x % 16, y % 16) * 15, random()};
        rgba[at] = is_opaque && at % 4 == 3 ? 255 : static_cast<uint8_t>(kinds.at(y / 5 % 4));
    }
    return rgba;
}

TEST_F(Output, PngOfSeveralStripsKeepsEveryPixelAndItsChecksums) {
    for (const auto& [size, is_opaque] : {std::pair{Size{501, 400}, true}, {{333, 210}, false}, {{1, 30}, true}}) {
        const std::vector<uint8_t> rgba = varied_pixels(size, is_opaque);
        const std::string png = encode_png(size, rgba);
        EXPECT_TRUE(decode_image("a", png).rgba == rgba) << size.width;

        // stb ignores both kinds of checksum.
        const auto number_at = [&](size_t at) {
            return static_cast<uLong>(read_scalar(Scalar::uint32, &png[at], true));
        };
        std::string stream;
        for (size_t at = 8; at < png.size(); at += 12 + number_at(at)) {
            const uLong length = number_at(at);
            EXPECT_EQ(crc32_z(0, unsigned_data(png) + at + 4, length + 4), number_at(at + 8 + length));
            if (png.compare(at + 4, 4, "IDAT") == 0) stream += png.substr(at + 8, length);
        }
        std::vector<Bytef> scanlines((is_opaque ? 3 : 4) * size.area() + size.height);
        uLongf length = scanlines.size();
        EXPECT_EQ(uncompress(scanlines.data(), &length, unsigned_data(stream), stream.size()), Z_OK);
        EXPECT_EQ(length, scanlines.size());
    }
}

TEST_F(Output, JpegKeepsTheColourOfSinglePixels) {
    // Noise makes the file outgrow the encoder's first buffer, and chroma subsampling would blur it.
    const Size size{401, 300};
    const std::vector<uint8_t> rgba = varied_pixels(size, true);
    write_jpeg(folder / "a.jpg", size, rgba);
    const std::vector<uint8_t> read = decode_image("a", read_file(folder / "a.jpg")).rgba;
    ASSERT_EQ(read.size(), rgba.size());
    size_t error = 0;
    for (size_t at = 0; at < rgba.size(); ++at) error += std::abs(read[at] - rgba[at]);
    EXPECT_LT(error, 6 * rgba.size());
}

TEST_F(Output, ExrKeepsFloatsExactlyTopRowFirst) {
    const std::vector<float> values{0.1F, 2, 3, 4, 1e9F, HUGE_VALF};
    const auto read_back = [&](Size size, uint32_t channels) {
        write_exr(folder / "a.exr", size, channels, values);
        std::vector<float> read;
        for (const vec3& color : decode_exr(read_file(folder / "a.exr"), [&](int64_t, int64_t) { return size; }).colors)
            read.insert(read.end(), &color.r, &color.r + channels);
        return read;
    };
    EXPECT_EQ(read_back({1, 2}, 3), values);
    EXPECT_EQ(read_back({2, 3}, 1), values);
}

TEST_F(Output, NpyFilesAreThoseOfNumpy) {
    const std::vector<float> values{1, 2, 3, 4, 5, 6};
    write_npy(folder / "a.npy", {2, 1}, 3, values);
    EXPECT_EQ(read_file(folder / "a.npy"), npy("'<f4'", "(1, 2, 3)", packed(values)));
    write_npy(folder / "a.npy", {3, 2}, 1, values);
    EXPECT_EQ(read_file(folder / "a.npy"), npy("'<f4'", "(2, 3)", packed(values)));
    write_hits(folder / "a.npy", std::vector<shared::Hit>{{1, 2, 3, -1}}, false, {});
    EXPECT_EQ(read_file(folder / "a.npy"), npy("[('t', '<f4'), ('u', '<f4'), ('v', '<f4'), ('primitive', '<i4')]",
                                               "(1,)", packed<float>({1, 2, 3}) + packed<int32_t>({-1})));
}

TEST_F(Output, RaysAreRecentredInDoublePrecisionInEitherOrder) {
    const std::string data = packed<double>({1e9 + 0.25, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15});
    const auto rows = read_rays(folder.write("r.npy", npy("'<f8'", "(2, 8)", data)), {1e9, 0, 1});
    EXPECT_EQ(rows.at(0).origin, vec4(0.25, 1, 1, 3));
    EXPECT_EQ(rows.at(1).direction, vec4(12, 13, 14, 15));
    const auto columns = read_rays(folder.write("r.npy", npy("'<f8'", "(2, 8)", data, true)), dvec3(0));
    EXPECT_EQ(columns.at(1).direction, vec4(9, 11, 13, 15));
}

TEST_F(Output, BadRayFilesSayWhatIsWrong) {
    const auto cause = [&](const std::string& bytes) {
        return error_of([&] { read_rays(folder.write("r.npy", bytes), dvec3(0)); });
    };
    const std::string data(32, '\0');
    EXPECT_THAT(cause(npy("'<f4'", "(2, 4)", data)),
                AllOf(HasSubstr("r.npy"), HasSubstr("(2, 4), but rays are N x 8")));
    EXPECT_THAT(cause(npy("'<f4'", "(2, 8)", data)), HasSubstr("cut short"));
    EXPECT_THAT(cause(npy("'<f2'", "(2, 8)", data)), HasSubstr("float32"));
    EXPECT_THAT(cause("0 0 0 0 0 0 1 9"), HasSubstr("not a NumPy"));
}

}  // namespace
}  // namespace gnomon::test
