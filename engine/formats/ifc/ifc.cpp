#include <fmt/ranges.h>

#include "engine/formats/formats.h"
#include "engine/formats/ifc/faces.h"
#include "engine/formats/ifc/solids.h"
#include "engine/formats/ifc/styles.h"
#include "engine/formats/text/encoding.h"

namespace gnomon {
namespace ifc {
namespace {

/// Beyond this distance from the origin, in metres, floats are about a millimetre apart.
constexpr double far_threshold = 10'000;

bool lies_far(const std::vector<Product>& products, double metres) {
    return std::any_of(products.begin(), products.end(), [&](const Product& product) {
        return !product.pieces.empty() && metres * glm::length(dvec3(product.pieces[0].world[3])) > far_threshold;
    });
}

class Builder {
public:
    explicit Builder(const StepFile& file)
        : radians_(unit_of(file, ".PLANEANGLEUNIT.")), styles_(file, model_), solids_(radians_) {}

    Model build(const std::vector<Product>& products, const Progress& progress) {
        std::vector<const Model*> meshes;
        std::vector<std::string> solids;
        for (const Product& product : products) {
            progress.report(
                0.3 * static_cast<double>(&product - products.data()) / static_cast<double>(products.size()),
                "Reading IFC");
            for (const Piece& piece : product.pieces) {
                const bool is_cut = !product.openings.empty() && piece.item.type() == "IFCEXTRUDEDAREASOLID";
                meshes.push_back(is_cut ? nullptr : faces_of(piece.item));
                solids.push_back(meshes.back() == nullptr ? solids_.add(piece, product.openings) : "");
            }
        }
        const std::map<std::string, Model> tessellated = solids_.tessellate(progress.slice(0.3, 1));
        size_t triangles = 0;
        size_t vertices = 0;
        for (size_t at = 0; at < meshes.size(); ++at) {
            if (const auto found = tessellated.find(solids[at]); found != tessellated.end())
                meshes[at] = &found->second;
            if (meshes[at] == nullptr) continue;
            require_within_limits(triangles += meshes[at]->triangles.size(), vertices += meshes[at]->positions.size());
        }
        auto mesh = meshes.begin();
        for (const Product& product : products) {
            std::optional<uint32_t> object;
            for (const Piece& piece : product.pieces) place(*mesh++, product, piece, object);
        }
        report_what_is_left_out();
        return std::move(model_);
    }

private:
    const Model* faces_of(const Value& item) {
        const auto [entry, is_new] = faces_.try_emplace(item.id());
        if (is_new) entry->second = read_faces(item, styles_.color_map_of(item));
        if (is_new && !entry->second) entry->second = read_extrusion(item, radians_);
        return entry->second ? &*entry->second : nullptr;
    }

    void place(const Model* mesh, const Product& product, const Piece& piece, std::optional<uint32_t>& object) {
        if (mesh == nullptr) {
            const std::string_view unsupported = solids_.unsupported_type_in(piece.item);
            ++left_out_[readable(class_name(unsupported.empty() ? piece.item.type() : unsupported))];
            return;
        }
        if (!object) object = add_object(model_, name_of(product));
        std::shared_ptr<Model>& prototype = prototypes_[mesh];
        if (!prototype) {
            prototype = std::make_shared<Model>(*mesh);
            for (std::string& warning : std::exchange(prototype->scene.warnings, {}))
                model_.scene.warnings.push_back(std::move(warning));
            close_part(*prototype, 0, 0);
        }
        gnomon::place(model_, {prototype, piece.world, nullptr, *object, styles_.material_of(product, piece)});
    }

    void report_what_is_left_out() {
        std::vector<std::string> counts;
        counts.reserve(left_out_.size());
        for (const auto& [kind, count] : left_out_) counts.push_back(fmt::format("{} with {}", count, kind));
        if (counts.empty()) return;
        const std::string message = fmt::format(
            "Gnomon cannot make triangles of some shapes ({}); export them tessellated", fmt::join(counts, ", "));
        if (model_.placements.empty()) throw Error(message);
        model_.scene.warnings.push_back(message);
    }

    double radians_;
    Model model_;
    Styles styles_;
    Solids solids_;
    std::map<uint64_t, std::optional<Model>> faces_;
    std::map<const Model*, std::shared_ptr<Model>> prototypes_;
    std::map<std::string, size_t> left_out_;
};

}  // namespace
}  // namespace ifc

Model parse_ifc(const Input& input) {
    std::string storage;
    const ifc::StepFile file(decode_text(input.bytes, storage));
    Warnings warnings;
    const std::vector<ifc::Product> products = ifc::read_products(file, warnings);
    const double metres = ifc::unit_of(file, ".LENGTHUNIT.");
    // assimp reads all of IFC2x3, but only in single precision.
    if (file.schema().starts_with("IFC2") && storage.empty() && !ifc::lies_far(products, metres))
        return parse_with_assimp(input);
    Model model = ifc::Builder(file).build(products, input.progress);
    model.scene.warnings.insert(model.scene.warnings.end(), warnings.begin(), warnings.end());
    // Convert to metres and Y-up, as assimp does.
    transform(model, {{metres, 0, 0, 0}, {0, 0, -metres, 0}, {0, metres, 0, 0}, {0, 0, 0, 1}});
    model.scene.unit = Unit::metre;
    return model;
}

}  // namespace gnomon
