#include <map>

#include "engine/formats/formats.h"
#include "engine/formats/obj/materials.h"
#include "engine/formats/obj/vertices.h"
#include "engine/formats/polygons.h"
#include "engine/support/encoding.h"
#include "engine/support/text.h"

namespace gnomon {
namespace obj {
namespace {

/// Assigns indices from 0 to keys, in the order in which they are first seen.
template <class Key>
class Numbering {
public:
    uint32_t operator()(const Key& key) {
        // The hint is the end, because a new object's key is the highest so far.
        const auto entry = numbers_.try_emplace(numbers_.end(), key, static_cast<uint32_t>(keys_.size()));
        if (numbers_.size() > keys_.size()) keys_.push_back(key);
        return entry->second;
    }
    const std::vector<Key>& keys() const { return keys_; }

private:
    std::map<Key, uint32_t> numbers_;
    std::vector<Key> keys_;
};

/// The object and the group of a face, from the o and g statements.
struct Owner {
    /// The number of earlier o statements, which tells apart two objects with the same name.
    size_t serial = 0;
    std::string_view object;
    std::string_view group;

    auto operator<=>(const Owner&) const = default;
};

class Reader {
public:
    Reader(const Input& input, std::string_view text) : input_(input), reader_(text) {}

    Model read() {
        for (size_t line = 0; !reader_.at_end(); reader_.next_line()) {
            if (line++ % 65'536 == 0) input_.progress.report(0.9 * reader_.fraction_read(), "Reading OBJ");
            const std::string_view keyword = reader_.word();
            if (!read_bulk(keyword) && !keyword.empty()) read_other(lower_case(keyword));
        }
        end_run();
        if (model_.triangles.empty()) refuse_faceless();
        vertices_.move_into(model_);
        require_within_limits(model_.triangles.size(), model_.positions.size());
        polygons_.triangulate_concave(model_);
        add_objects();
        add_materials(input_.file, libraries_, materials_.keys(), model_);
        return std::move(model_);
    }

private:
    bool read_bulk(std::string_view keyword) {
        if (keyword == "v") {
            vertices_.read_position(reader_);
        } else if (keyword == "f" || keyword == "fo") {
            read_face();
        } else if (keyword == "vt") {
            vertices_.read_uv(reader_);
        } else if (keyword == "vn") {
            vertices_.read_normal(reader_);
        } else {
            return false;
        }
        return true;
    }

    void read_other(const std::string& keyword) {
        if (read_bulk(keyword)) return;
        if (keyword == "o" || keyword == "g" || keyword == "s" || keyword == "usemtl") end_run();
        if (keyword == "o") {
            owner_ = {owner_.serial + 1, reader_.name()};
        } else if (keyword == "g") {
            owner_.group = reader_.name();
        } else if (keyword == "s") {
            smoothing_ = lower_case(reader_.word());
        } else if (keyword == "usemtl") {
            material_ = {std::string(reader_.rest()), libraries_.size() - 1};
            has_used_libraries_ = true;
        } else if (keyword == "mtllib") {
            if (std::exchange(has_used_libraries_, false)) libraries_.emplace_back();
            libraries_.back().emplace_back(reader_.name());
        } else if (keyword == "l" || keyword == "p") {
            warn_once(lines_are_left_out);
        } else if (keyword == "curv" || keyword == "surf") {
            warn_once("free-form curves and surfaces are left out; export them as polygons");
        } else if (keyword.size() > 1 && (keyword[0] == 'v' || keyword[0] == 'f') && !is_letter(keyword[1])) {
            // Skipping a vertex would shift every index after it.
            reader_.refuse("expected a space after the keyword in {}", excerpt(keyword));
        }
    }

    static bool is_letter(char c) { return (c >= 'a' && c <= 'z') || c == '_'; }

    void read_face() {
        corners_.clear();
        while (reader_.has_word()) corners_.push_back(vertices_.read_corner(reader_));
        if (corners_.size() < 3) {
            if (reader_.at_end()) reader_.refuse("the file ends within a face; it may have been cut short");
            warn_once("faces with fewer than three corners are left out");
        }
        polygons_.add(corners_, model_.triangles);
    }

    void warn_once(std::string_view warning) {
        Warnings& warnings = model_.scene.warnings;
        if (std::find(warnings.begin(), warnings.end(), warning) == warnings.end()) warnings.emplace_back(warning);
    }

    /// Assigns the current owner, material and smoothing group to the faces since the last change of those. Until
    /// `add_objects`, a part's object is an index into `owners_`.
    void end_run() {
        if (model_.triangles.size() == run_start_) return;
        close_part(model_, owners_(owner_), materials_(material_));
        if (smoothing_) {
            const bool off = *smoothing_ == "off" || *smoothing_ == "0" || smoothing_->empty();
            model_.smoothing.resize(run_start_, smooth_by_crease);
            // Objects that touch are not smoothed into one another, even if they use the same smoothing group number.
            model_.smoothing.resize(model_.triangles.size(),
                                    off ? shade_flat : 1 + groups_({owner_.serial, *smoothing_}));
        }
        run_start_ = model_.triangles.size();
    }

    /// Exporters mark objects with either o or g. If a file has several o statements, its groups only divide them by
    /// material.
    void add_objects() {
        const std::vector<Owner>& owners = owners_.keys();
        const bool by_object = owners.front().serial != owners.back().serial || owners.size() == 1;
        Numbering<Owner> objects;
        for (Part& part : model_.parts) {
            Owner owner = owners[part.object];
            if (by_object && !owner.object.empty()) owner.group = {};
            part.object = objects(owner);
        }
        for (const Owner& owner : objects.keys()) {
            const std::string_view name = owner.group.empty() || owner.group == "default" ? owner.object : owner.group;
            add_object(model_, name.empty() ? input_.file.stem().string() : std::string(name));
        }
    }

    [[noreturn]] void refuse_faceless() const {
        if (vertices_.position_count() == 0) fail("it holds no vertices and no faces, so it is not an OBJ model");
        const Warnings& warnings = model_.scene.warnings;
        fail("it has {} vertices and no faces, so there is nothing to show: {}", vertices_.position_count(),
             warnings.empty() ? "it is a point cloud, or it was cut short" : warnings.front());
    }

    const Input& input_;
    TextReader reader_;
    Model model_;
    Vertices vertices_;
    Triangulator polygons_;
    std::vector<uint32_t> corners_;
    std::vector<LibraryLines> libraries_{1};
    bool has_used_libraries_ = false;

    size_t run_start_ = 0;
    Owner owner_;
    MaterialUse material_;
    std::optional<std::string> smoothing_;
    Numbering<Owner> owners_;
    Numbering<MaterialUse> materials_;
    Numbering<std::pair<size_t, std::string>> groups_;
};

}  // namespace
}  // namespace obj

Model parse_obj(const Input& input) {
    std::string storage;
    return obj::Reader(input, decode_text(input.bytes, storage)).read();
}

}  // namespace gnomon
