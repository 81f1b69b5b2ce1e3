// Geomview's Object File Format, as text.
#include "engine/formats/colors.h"
#include "engine/formats/formats.h"
#include "engine/formats/polygons.h"
#include "engine/formats/text/text_reader.h"
#include "engine/support/encoding.h"
#include "engine/support/text.h"

namespace gnomon {
namespace off {
namespace {

class Reader {
public:
    explicit Reader(std::string_view text) : reader_(text) {}

    Model read(const Input& input) {
        read_header();
        for (size_t row = 0; row < vertices_ + faces_ || (has_next_row() && parse_number(TextReader(reader_).word()));
             ++row) {
            if (row % 65'536 == 0) input.progress.report(reader_.fraction_read(), "Reading OFF");
            if (!has_next_row()) {
                reader_.refuse("the header promises {} vertices and {} faces; the file may have been cut short",
                               vertices_, faces_);
            }
            if (row == vertices_ + faces_)
                note_repair(model_.scene,
                            fmt::format("the header counts {} faces, and there are more; all are read", faces_));
            row < vertices_ ? read_vertex() : read_face();
            reader_.next_line();
        }
        polygons_.triangulate_concave(model_);
        // Modellers export a colour layer that was never painted as all black.
        if (std::all_of(model_.colors.begin(), model_.colors.end(),
                        [](const vec4& color) { return vec3(color) == vec3(0); }))
            model_.colors.clear();
        linearize_vertex_colors(model_.colors, false);
        const Material material = model_.colors.empty() ? Material{"Default"} : Material{"Vertex colours", vec3(1)};
        close_part(model_, add_object(model_, input.file.stem().string()), add_material(model_, material));
        return std::move(model_);
    }

private:
    bool has_next_row() {
        while (!reader_.has_word() && !reader_.at_end()) reader_.next_line();
        return !reader_.at_end();
    }

    size_t count() {
        has_next_row();
        const int64_t value = reader_.integer();
        if (value < 0) reader_.refuse("a count cannot be {}", value);
        return static_cast<size_t>(value);
    }

    /// The letters before OFF say which attributes a vertex has. The first count may follow without a blank.
    void read_header() {
        has_next_row();
        const std::string word = lower_case(TextReader(reader_).word());
        const size_t letters = word.find("off");
        if (letters != std::string::npos) {
            for (const char letter : TextReader(reader_).word().substr(0, letters + 3)) {
                reader_.take(letter);
                if (letter == 'n') has_dimension_ = true;
            }
            const std::string flags = word.substr(0, letters - (has_dimension_ ? 1 : 0));
            has_normals_ = flags.find('n') != std::string::npos;
            has_colors_ = flags.find('c') != std::string::npos;
            has_weights_ = flags.find('4') != std::string::npos;
        }
        if (lower_case(TextReader(reader_).word()) == "binary")
            reader_.refuse("binary OFF is not read; export it as text");
        if (has_dimension_ && count() != 3) reader_.refuse("its vertices do not have three dimensions");
        vertices_ = count();
        faces_ = count();
        reader_.next_line();
    }

    dvec3 triple() { return dvec3{reader_.number(), reader_.number(), reader_.number()}; }

    /// Reads a colour, or returns nothing if there are fewer than three numbers, as for an index into a palette.
    std::optional<vec4> color() {
        TextReader ahead = reader_;
        for (int channel = 0; channel < 3; ++channel) {
            if (!parse_number(ahead.word())) return std::nullopt;
        }
        return vec4(triple(), 1);
    }

    void read_vertex() {
        model_.positions.push_back(triple());
        if (has_weights_) model_.positions.back() /= reader_.number();
        if (has_normals_) model_.normals.emplace_back(triple());
        if (has_colors_) model_.colors.push_back(color().value_or(unpainted));
    }

    void read_face() {
        corners_.clear();
        for (size_t left = count(); left > 0; --left) {
            const double index = reader_.number();
            if (!(index >= 0 && index < static_cast<double>(vertices_)))
                reader_.refuse("the index {} is out of range: there are {} vertices, counted from 0", index, vertices_);
            corners_.push_back(static_cast<uint32_t>(index));
        }
        if (const std::optional<vec4> own = color()) {
            model_.colors.resize(model_.positions.size(), unpainted);
            for (uint32_t& corner : corners_) {
                model_.positions.push_back(dvec3(model_.positions[corner]));
                if (has_normals_) model_.normals.push_back(vec3(model_.normals[corner]));
                model_.colors.push_back(*own);
                corner = static_cast<uint32_t>(model_.positions.size() - 1);
            }
        }
        polygons_.add(corners_, model_.triangles);
    }

    /// The colour of a vertex that has none. Infinity becomes white, whatever the range of the other colours.
    static constexpr vec4 unpainted{HUGE_VALF, HUGE_VALF, HUGE_VALF, 1};

    TextReader reader_;
    Model model_;
    Triangulator polygons_;
    std::vector<uint32_t> corners_;
    size_t vertices_ = 0;
    size_t faces_ = 0;
    bool has_dimension_ = false;
    bool has_normals_ = false;
    bool has_colors_ = false;
    bool has_weights_ = false;
};

}  // namespace
}  // namespace off

Model parse_off(const Input& input) {
    std::string storage;
    return off::Reader(decode_text(input.bytes, storage)).read(input);
}

}  // namespace gnomon
