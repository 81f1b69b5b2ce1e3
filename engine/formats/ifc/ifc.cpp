#include <algorithm>

#include "engine/formats/formats.h"
#include "engine/formats/ifc/format_1.h"
#include "engine/formats/ifc/meshes.h"
#include "engine/formats/ifc/project.h"
#include "engine/formats/zip.h"
#include "engine/support/encoding.h"
#include "engine/support/text.h"

namespace gnomon {
namespace ifc {
namespace {

/// Storeys are listed from the bottom up, after all else.
double elevation_of(const Product& product) {
    return product.entity.type() == "IFCBUILDINGSTOREY" ? product.entity[9].optional_number().value_or(0) : -HUGE_VAL;
}

/// Makes an object of each element, in groups for storeys and for elements that are made of parts.
class Builder {
public:
    Builder(const StepFile& file, const Progress& progress)
        : file_(file),
          units_(read_units(file)),
          products_(read_products(file, units_)),
          styles_(file, model_),
          format_1_(file, units_, products_, styles_),
          meshes_(make_meshes(products_, styles_, units_, progress)) {}

    Model build() {
        for (size_t index = 0; index < products_.size(); ++index) {
            if (!products_[index].parent) add_tree(index);
        }
        report_faults();
        transform(model_, matrix_of({.scale = dvec3(units_.metres)}));
        model_.scene.unit = Unit::metre;
        model_.stated.zenith = dvec3(0, 0, 1);
        const dvec3 near = model_.placements.empty() ? dvec3(0) : model_.placements.back().transform[3];
        model_.stated.site = read_site(file_, units_, near);
        model_.format_1 = format_1_.take_reading();
        return std::move(model_);
    }

private:
    void add_tree(size_t index) {
        const Product& product = products_[index];
        const size_t first = model_.scene.objects.size();
        add_element(product, meshes_[index]);
        std::vector<size_t> children = product.children;
        std::stable_sort(children.begin(), children.end(),
                         [&](size_t a, size_t b) { return elevation_of(products_[a]) < elevation_of(products_[b]); });
        for (const size_t child : children) add_tree(child);
        const std::string_view type = product.entity.type();
        if (product.children.empty() || type == "IFCPROJECT" || type == "IFCSPACE") return;
        if ((type == "IFCSITE" || type == "IFCBUILDING") && file_.all(type).size() == 1) return;
        const std::string own_name = product.entity[2].string();
        if (type != "IFCBUILDINGSTOREY" && type != "IFCSITE" && type != "IFCBUILDING")
            return close_group(model_, name_of(product), first);
        model_.groups.push_back({own_name.empty() ? name_of(product) : own_name, static_cast<uint32_t>(first),
                                 static_cast<uint32_t>(model_.scene.objects.size() - first),
                                 type == "IFCBUILDINGSTOREY"});
    }

    void add_element(const Product& product, const std::vector<PieceMesh>& meshes) {
        std::optional<uint32_t> object;
        std::string fault = product.fault;
        bool has_failed_cuts = false;
        for (size_t piece = 0; piece < meshes.size(); ++piece) {
            const PieceMesh& mesh = meshes[piece];
            if (fault.empty()) fault = mesh.fault;
            has_failed_cuts = has_failed_cuts || mesh.has_failed_cuts;
            if (!mesh.prototype || product.is_opening) continue;
            if (!object) object = add_object(model_, name_of(product));
            format_1_.note_placement(product, product.pieces[piece], model_.placements.size());
            place(model_, {mesh.prototype, product.world * mesh.local, nullptr, *object,
                           styles_.material_of(product, product.pieces[piece])});
        }
        if (!fault.empty()) {
            faults_.push_back(fmt::format("{}{} is {}: {}", object ? "a part of " : "", name_of(product),
                                          product.is_opening ? "not cut out" : "left out", fault));
        }
        if (has_failed_cuts) faults_.push_back(name_of(product) + " lacks a cut, which its shape does not allow");
    }

    void report_faults() {
        if (model_.placements.empty() && !faults_.empty()) throw Error(readable(faults_.front()));
        constexpr size_t most = 100;
        if (faults_.size() > most) {
            faults_[most] = fmt::format("{} more elements have faults", faults_.size() - most);
            faults_.resize(most + 1);
        }
        model_.scene.warnings.insert(model_.scene.warnings.end(), faults_.begin(), faults_.end());
    }

    const StepFile& file_;
    Units units_;
    std::vector<Product> products_;
    Model model_;
    Styles styles_;
    Format1View format_1_;
    std::vector<std::vector<PieceMesh>> meshes_;
    Warnings faults_;
};

std::string unzipped(std::string_view bytes) {
    const ZipArchive archive(bytes);
    std::vector<std::string> names = archive.names();
    // The archives that macOS makes have a second file with each name.
    std::erase_if(names, [](const std::string& name) {
        return !lower_case(name).ends_with(".ifc") || name.starts_with("__MACOSX/");
    });
    if (names.size() != 1) fail("the archive holds {} .ifc files, and must hold one", names.size());
    return archive.read(names.front());
}

}  // namespace
}  // namespace ifc

Model parse_ifc(const Input& input) {
    std::string storage;
    const ifc::StepFile file(decode_text(input.bytes, storage));
    return ifc::Builder(file, input.progress.slice(0.1, 1)).build();
}

Model parse_zipped_ifc(const Input& input) {
    return parse_ifc({input.file, ifc::unzipped(input.bytes), input.progress});
}

}  // namespace gnomon
