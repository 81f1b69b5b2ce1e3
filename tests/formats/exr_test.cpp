// OpenEXR files that are laid out here byte by byte, from the format's description.
#include <glm/gtc/packing.hpp>

#include "engine/formats/environment_file.h"
#include "tests/formats/loading.h"

namespace gnomon::test {
namespace {

using namespace std::string_literals;

template <class... Values>
std::string packed_values(const Values&... values) {
    return (std::string(reinterpret_cast<const char*>(&values), sizeof values) + ...);
}

std::string attribute(const std::string& name, const std::string& type, const std::string& value) {
    return name + '\0' + type + '\0' + packed_values(static_cast<int>(value.size())) + value;
}

/// Not compressed. A value is 100 times its channel's index, plus 10 times its row, plus its column.
struct ExrFile {
    static constexpr int width = 5;
    static constexpr int height = 3;
    enum Type : uint8_t { whole, half, single };

    std::vector<std::string> channels{"A", "B", "G", "R"};
    Type type = single;
    int tile_side = 0;
    bool bottom_first = false;
    int first = 0;  ///< both coordinates of the top left pixel

    std::string header() const {
        std::string list;
        for (const std::string& name : channels) list += name + '\0' + packed_values(int{type}, 0, 1, 1);
        const std::string window = packed_values(first, first, first + width - 1, first + height - 1);
        return "v/1\x01" + packed_values(tile_side > 0 ? 0x202 : 2) + attribute("channels", "chlist", list + '\0') +
               attribute("compression", "compression", "\0"s) + attribute("dataWindow", "box2i", window) +
               attribute("displayWindow", "box2i", window) +
               attribute("lineOrder", "lineOrder", packed_values(bottom_first)) +
               attribute("pixelAspectRatio", "float", packed_values(1.0F)) +
               attribute("screenWindowCenter", "v2f", packed_values(0.0F, 0.0F)) +
               attribute("screenWindowWidth", "float", packed_values(1.0F)) +
               (tile_side > 0 ? attribute("tiles", "tiledesc", packed_values(tile_side, tile_side, '\0')) : "") + '\0';
    }

    std::string chunk(glm::ivec2 from, glm::ivec2 to) const {
        std::string values;
        for (int y = from.y; y < to.y; ++y) {
            for (int channel = 0; channel < std::ssize(channels); ++channel) {
                for (int x = from.x; x < to.x; ++x) {
                    const auto value = static_cast<float>(100 * channel + 10 * y + x);
                    values += type == half ? packed_values(glm::packHalf1x16(value)) : packed_values(value);
                }
            }
        }
        return (tile_side > 0 ? packed_values(from / tile_side, 0, 0) : packed_values(first + from.y)) +
               packed_values(static_cast<int>(values.size())) + values;
    }

    std::string bytes() const {
        const glm::ivec2 step = tile_side > 0 ? glm::ivec2(tile_side) : glm::ivec2(width, 1);
        std::vector<std::string> chunks;
        for (glm::ivec2 at(0); at.y < height; at.y += step.y) {
            for (at.x = 0; at.x < width; at.x += step.x)
                chunks.push_back(chunk(at, glm::min(at + step, {width, height})));
        }
        std::vector<uint64_t> offsets(chunks.size());
        std::string body;
        for (size_t i = 0; i < chunks.size(); ++i) {
            const size_t index = bottom_first ? chunks.size() - 1 - i : i;
            offsets[index] = header().size() + sizeof(uint64_t) * chunks.size() + body.size();
            body += chunks[index];
        }
        std::string all = header();
        for (const uint64_t offset : offsets) all += packed_values(offset);
        return all + body;
    }
};

std::vector<vec3> texels_from(vec3 channels) {
    std::vector<vec3> texels;
    for (int y = 0; y < ExrFile::height; ++y) {
        for (int x = 0; x < ExrFile::width; ++x) texels.push_back(100.0F * channels + static_cast<float>(10 * y + x));
    }
    return texels;
}

class Exr : public Loading {
protected:
    std::vector<vec3> read(const ExrFile& file) {
        return load_environment(folder.write("a.exr", file.bytes()))->texels;
    }
};

TEST_F(Exr, EveryLayoutGivesTheSamePicture) {
    for (const ExrFile::Type type : {ExrFile::half, ExrFile::single}) {
        for (const int tile_side : {0, 2, 3, 64}) {
            for (const int first : {0, -2, 7}) {
                EXPECT_EQ(read({.type = type, .tile_side = tile_side, .first = first}), texels_from({3, 2, 1}))
                    << "tiles of " << tile_side << " from " << first;
            }
        }
    }
    EXPECT_EQ(read({.bottom_first = true}), texels_from({3, 2, 1}));
}

TEST_F(Exr, ColoursAreFoundByTheirNames) {
    EXPECT_EQ(read({{"Y"}}), texels_from({0, 0, 0}));
    EXPECT_EQ(read({{"Combined.B", "Combined.G", "Combined.R", "Depth.Z"}}), texels_from({2, 1, 0}));
    EXPECT_EQ(read({{"Albedo.B", "Albedo.G", "Albedo.R", "B", "G", "R"}}), texels_from({5, 4, 3}));
    EXPECT_THAT(error_of([&] { read({{"U", "V"}}); }), AllOf(HasSubstr("a.exr"), HasSubstr("only U, V")));
    EXPECT_THAT(error_of([&] { read({.type = ExrFile::whole}); }), HasSubstr("whole numbers"));
}

}  // namespace
}  // namespace gnomon::test
