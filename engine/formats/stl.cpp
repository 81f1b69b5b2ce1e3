// A facet's stored normal is ignored: exporters leave it zero or stale, and the winding gives the same information.
#include "engine/formats/colors.h"
#include "engine/formats/formats.h"
#include "engine/formats/polygons.h"
#include "engine/formats/scalars.h"
#include "engine/formats/text/text_reader.h"
#include "engine/support/encoding.h"
#include "engine/support/text.h"

namespace gnomon {
namespace stl {
namespace {

constexpr size_t header_size = 84;
constexpr size_t facet_size = 50;

size_t declared_facets(std::string_view bytes) {
    return read_as<uint32_t>(&bytes[header_size - 4]);
}

/// A binary header may start with "solid" too, so only the file's size and the following bytes tell the formats apart.
bool is_binary(std::string_view bytes, std::string_view text) {
    if (bytes.size() < header_size) return false;
    if (bytes.size() == header_size + facet_size * declared_facets(bytes)) return true;
    const std::string_view start = text.substr(0, std::min(text.find_last_not_of('\0'), 2 * header_size));
    if (lower_case(start).find("facet normal", header_size) != std::string::npos) return false;
    return std::any_of(text.begin() + static_cast<ptrdiff_t>(std::min(start.size(), header_size - 4)),
                       text.begin() + static_cast<ptrdiff_t>(start.size()), [](char c) { return c >= 0 && c < '\t'; });
}

/// A facet's two attribute bytes may hold a colour with five bits a channel. Materialise's files have "COLOR=" and a
/// default colour in the header, red in the low bits, and the top bit clear where a facet has its own colour. VisCAM's
/// files have blue in the low bits, and the top bit set.
void read_colors(std::string_view bytes, Model& model) {
    const size_t mark = bytes.substr(0, header_size - 8).find("COLOR=");
    const bool is_materialise = mark != std::string_view::npos;
    const auto attribute_bits = [&](size_t facet) -> uint32_t {
        return read_as<uint16_t>(&bytes[header_size + facet_size * (facet + 1) - 2]);
    };
    const auto has_own = [&](size_t facet) { return (attribute_bits(facet) >> 15U == 0) == is_materialise; };
    vec3& default_color = model.scene.materials[0].color;
    for (int channel = 0; is_materialise && channel < 3; ++channel)
        default_color[channel] = from_srgb(static_cast<uint8_t>(bytes[mark + 6 + channel]) / 255.0);
    // If the attribute bytes are all zero, the file has no colours.
    size_t first = 0;
    while (first < model.triangles.size() && !(has_own(first) && attribute_bits(first) != 0)) ++first;
    if (first == model.triangles.size()) return;

    std::array<float, 32> levels{};
    for (size_t level = 0; level < levels.size(); ++level) levels[level] = from_srgb(static_cast<double>(level) / 31);
    for (size_t facet = 0; facet < model.triangles.size(); ++facet) {
        vec3 own(levels[attribute_bits(facet) & 31U], levels[attribute_bits(facet) >> 5U & 31U],
                 levels[attribute_bits(facet) >> 10U & 31U]);
        if (!is_materialise) std::swap(own.r, own.b);
        model.colors.insert(model.colors.end(), 3, vec4(has_own(facet) ? own : default_color, 1));
    }
    default_color = vec3(1);
}

void read_binary(const Input& input, Model& model) {
    const size_t capacity = (input.bytes.size() - header_size) / facet_size;
    // A program that streams its output cannot go back to fill in the count.
    const size_t count = declared_facets(input.bytes) == 0 ? capacity : declared_facets(input.bytes);
    if (count > capacity) {
        fail("byte 80: the header promises {} triangles, and the file has room for {}; it may have been cut short",
             count, capacity);
    }
    if (count < capacity) {
        model.scene.warnings.push_back(
            fmt::format("{} bytes after the {} triangles that the header counts are left out",
                        input.bytes.size() - header_size - facet_size * count, count));
    }
    require_within_limits(count, 3 * count);
    model.positions.reserve(3 * count);
    model.triangles.reserve(count);
    for (uint32_t facet = 0; facet < count; ++facet) {
        if (facet % 65'536 == 0) input.progress.report(facet / static_cast<double>(count), "Reading STL");
        const auto vectors = read_as<std::array<float, 12>>(&input.bytes[header_size + facet_size * facet]);
        for (size_t at = 3; at < 12; at += 3)
            model.positions.emplace_back(vectors[at], vectors[at + 1], vectors[at + 2]);
        model.triangles.emplace_back(3 * facet, 3 * facet + 1, 3 * facet + 2);
    }
    read_colors(input.bytes, model);
    close_part(model, add_object(model, input.file.stem().string()), 0);
}

/// Reads ASCII STL word by word, because some exporters put a whole facet on one line.
class Reader {
public:
    Reader(const Input& input, std::string_view text, Model& model) : input_(input), reader_(text), model_(model) {}

    void read() {
        for (size_t words = 0; has_word(); ++words) {
            if (words % 262'144 == 0) input_.progress.report(reader_.fraction_read(), "Reading STL");
            const std::string_view word = reader_.word();
            if (word == "vertex") {
                read_vertex();
            } else if (!read_keyword(lower_case(word))) {
                if (words == 0) fail("it is not an STL file: it is not binary, and does not start with \"solid\"");
                if (reader_.at_end()) refuse_end();
                reader_.refuse("expected a keyword such as facet or vertex, but found {}", excerpt(word));
            }
        }
        if (in_facet_ || !corners_.empty()) refuse_end();
        if (in_solid_) model_.scene.warnings.emplace_back("there is no endsolid; the file may have been cut short");
        end_solid();
        polygons_.triangulate_concave(model_);
    }

private:
    bool has_word() {
        while (!reader_.has_word() && !reader_.at_end()) reader_.next_line();
        return !reader_.at_end();
    }

    bool read_keyword(std::string keyword) {
        if (keyword == "end") keyword += lower_case(reader_.word());
        if (keyword == "vertex") {
            read_vertex();
        } else if (keyword == "facet") {
            if (in_facet_) end_facet();
            in_facet_ = true;
        } else if (keyword == "normal" || keyword == "color") {
            for (TextReader ahead = reader_; parse_number(ahead.word());) reader_ = ahead;
        } else if (keyword == "endfacet") {
            end_facet();
        } else if (keyword == "solid" || keyword == "endsolid") {
            end_solid();
            in_solid_ = keyword == "solid";
            name_ = read_name();
        } else {
            return keyword == "outer" || keyword == "loop" || keyword == "endloop";
        }
        return true;
    }

    /// A solid's name is the rest of the line, unless facets follow on the same line.
    std::string read_name() {
        const std::string_view line = TextReader(reader_).rest();
        const std::string_view name = line.substr(0, lower_case(line.substr(0, 1024)).find("facet normal"));
        if (name.size() == line.size()) return std::string(reader_.rest());
        for (TextReader words(name); !words.word().empty();) reader_.word();
        return std::string(name.substr(0, name.find_last_not_of(' ') + 1));
    }

    void read_vertex() {
        corners_.push_back(static_cast<uint32_t>(model_.positions.size()));
        model_.positions.push_back(dvec3{reader_.number(), reader_.number(), reader_.number()});
    }

    void end_facet() {
        if (corners_.size() < 3) reader_.refuse("a facet needs three vertices, and this one has {}", corners_.size());
        polygons_.add(corners_, model_.triangles);
        corners_.clear();
        in_facet_ = false;
    }

    void end_solid() {
        if (in_facet_ || !corners_.empty()) end_facet();
        if (model_.triangles.size() == solid_start_) return;
        close_part(model_, add_object(model_, name_.empty() ? input_.file.stem().string() : name_), 0);
        solid_start_ = model_.triangles.size();
    }

    [[noreturn]] void refuse_end() const { reader_.refuse("the file ends within a facet; it may have been cut short"); }

    const Input& input_;
    TextReader reader_;
    Model& model_;
    Triangulator polygons_;
    std::vector<uint32_t> corners_;
    std::string name_;
    size_t solid_start_ = 0;
    bool in_solid_ = false;
    bool in_facet_ = false;
};

}  // namespace
}  // namespace stl

Model parse_stl(const Input& input) {
    Model model;
    add_material(model, {"Default"});
    std::string storage;
    const std::string_view text = decode_text(input.bytes, storage);
    if (stl::is_binary(input.bytes, text)) {
        stl::read_binary(input, model);
    } else {
        stl::Reader(input, text, model).read();
    }
    return model;
}

}  // namespace gnomon
