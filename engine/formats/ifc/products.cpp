#include "engine/formats/ifc/products.h"

#include <algorithm>
#include <map>

#include "engine/formats/limits.h"
#include "engine/support/text.h"

namespace gnomon::ifc {
namespace {

using glm::dvec4;

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

dvec3 direction_or(const Value& direction, const dvec3& otherwise) {
    const dvec3 vector = direction ? vector_of(direction[0]) : dvec3(0);
    return vector == dvec3(0) ? otherwise : glm::normalize(vector);
}

/// An orthonormal frame with the given Z, whose X is as near to the given X as orthogonality allows.
dmat4 frame_of(const Value& point, const Value& z_direction, const Value& x_direction) {
    const dvec3 z = direction_or(z_direction, {0, 0, 1});
    dvec3 y = glm::cross(z, direction_or(x_direction, {1, 0, 0}));
    if (glm::length(y) < 1e-9) y = glm::cross(z, std::abs(z.y) < 0.9 ? dvec3(0, 1, 0) : dvec3(1, 0, 0));
    y = glm::normalize(y);
    return {dvec4(glm::cross(y, z), 0), dvec4(y, 0), dvec4(z, 0), dvec4(vector_of(point[0]), 1)};
}

/// The transform of an IfcCartesianTransformationOperator, which may scale and mirror.
dmat4 matrix_of_operator(const Value& target) {
    if (!target) return dmat4(1);
    const bool is_flat = target.type().find("2D") != std::string_view::npos;
    dmat4 matrix = frame_of(target[2], is_flat ? Value() : target[4], target[0]);
    if (glm::dot(direction_or(target[1], matrix[1]), dvec3(matrix[1])) < 0) matrix[1] = -matrix[1];
    const double scale = target[3].number_or(1);
    matrix[0] *= scale;
    matrix[1] *= target[is_flat ? 4 : 5].number_or(scale);
    matrix[2] *= target[6].number_or(scale);
    return matrix;
}

/// Returns nothing for a placement that follows a grid or a curve and gives no Cartesian coordinates.
std::optional<dmat4> matrix_of_placement(Value placement) {
    dmat4 matrix(1);
    for (size_t depth = 0; placement; placement = placement[0]) {
        if (++depth > limits::nesting) placement.refuse("its placements form a cycle");
        const bool is_local = placement.type() == "IFCLOCALPLACEMENT";
        if (!is_local && (placement.type() != "IFCLINEARPLACEMENT" || !placement[2])) return std::nullopt;
        matrix = matrix_of_axes(placement[is_local ? 1 : 2]) * matrix;
    }
    return matrix;
}

Value body_of(const Value& product) {
    const std::vector<Value> representations = product[6][2].items();
    for (const std::string_view wanted : {"body", "body-fallback", "facetation", "surface", ""}) {
        for (const Value& representation : representations) {
            if (lower_case(representation[1].string()) == wanted && representation.type() == "IFCSHAPEREPRESENTATION")
                return representation;
        }
    }
    return {};
}

class Collector {
public:
    explicit Collector(Warnings& warnings) : warnings_(warnings) {}

    std::vector<Piece> pieces_of(const Value& product) {
        std::vector<Piece> pieces;
        const Value body = body_of(product);
        if (!body) return pieces;
        if (const std::optional<dmat4> world = matrix_of_placement(product[5])) {
            collect(body, {{}, *world, {}}, 0, pieces);
        } else {
            warnings_.emplace_back("elements that are placed on a grid or along a curve are left out");
        }
        return pieces;
    }

private:
    void collect(const Value& representation, const Piece& outer, size_t depth, std::vector<Piece>& pieces) {
        if (depth > limits::nesting) representation.refuse("its mapped items form a cycle");
        for (const Value& item : representation[3].items()) {
            if (++count_ > limits::objects) fail("it has more than the limit of {} objects", limits::objects);
            if (item.type() != "IFCMAPPEDITEM") {
                pieces.push_back({item, outer.world, outer.mapped_by});
                continue;
            }
            const dmat4 world = outer.world * matrix_of_operator(item[1]) * matrix_of_axes(item[0][0]);
            collect(item[0][1], {{}, world, outer.mapped_by ? outer.mapped_by : item}, depth + 1, pieces);
        }
    }

    Warnings& warnings_;
    size_t count_ = 0;
};

double size_of_si_unit(const Value& unit) {
    const std::map<std::string_view, double> prefixes{{".KILO.", 1e3},   {".HECTO.", 1e2},  {".DECA.", 1e1},
                                                      {".DECI.", 1e-1},  {".CENTI.", 1e-2}, {".MILLI.", 1e-3},
                                                      {".MICRO.", 1e-6}, {".NANO.", 1e-9}};
    const auto found = prefixes.find(unit[2].text());
    return found == prefixes.end() ? 1 : found->second;
}

}  // namespace

std::vector<Product> read_products(const StepFile& file, Warnings& warnings) {
    Collector collector(warnings);
    std::multimap<uint64_t, Value> openings;
    for (const Value& entity : file.entities()) {
        if (entity.type() == "IFCRELVOIDSELEMENT") openings.emplace(entity[4].id(), entity[5]);
    }
    std::vector<Product> products;
    for (const Value& entity : file.entities()) {
        // Every product has its GlobalId first, and its shape at the same attribute index.
        const std::string_view type = entity.type();
        if (!entity.text().substr(type.size()).starts_with("('") || entity[6].type() != "IFCPRODUCTDEFINITIONSHAPE")
            continue;
        if (is_among(type, {"IFCANNOTATION", "IFCEXTERNALSPATIALELEMENT", "IFCGRID", "IFCOPENINGELEMENT",
                            "IFCOPENINGSTANDARDCASE", "IFCSPACE", "IFCSPATIALZONE", "IFCVIRTUALELEMENT",
                            "IFCVOIDINGFEATURE"}))
            continue;
        Product& product = products.emplace_back(Product{entity, collector.pieces_of(entity), {}});
        for (auto [each, end] = openings.equal_range(entity.id()); each != end; ++each) {
            for (const Piece& piece : collector.pieces_of(each->second)) product.openings.push_back(piece);
        }
    }
    return products;
}

std::string name_of(const Product& product) {
    const Value name = product.entity[2];
    return fmt::format("{}_{}_{}", class_name(product.entity.type()), name ? name.string() : "Unnamed",
                       product.entity[0].string());
}

std::string class_name(std::string_view type) {
    // The words that get a capital letter within the names of elements and solids. No word is a prefix of a later one.
    constexpr std::string_view words =
        "accessory appliance area assembly bar boolean brep bounded case clipping controller conversion curve def "
        "device disk "
        "element equipment fastener fitting flight flow half line mesh moving part primitive profile proxy result "
        "segment "
        "reference shape solid space standard storage storey surface swept tapered terminal treatment wall";
    const std::vector<std::string_view> all = split(words, ' ');
    std::string name = lower_case(type);
    for (size_t at = 0; at < name.size(); ++at) {
        const auto starts_here = [&](std::string_view word) { return name.compare(at, word.size(), word) == 0; };
        const auto word = std::find_if(all.begin(), all.end(), starts_here);
        if (at == 0 || at == 3 || word != all.end()) name[at] = type[at];
        if (word != all.end()) at += word->size() - 1;
    }
    return name;
}

dmat4 matrix_of_axes(const Value& axes) {
    if (!axes) return dmat4(1);
    return axes.type() == "IFCAXIS2PLACEMENT2D" ? frame_of(axes[0], {}, axes[1]) : frame_of(axes[0], axes[1], axes[2]);
}

dvec3 vector_of(const Value& numbers) {
    return {numbers[0].number(), numbers[1].number(), numbers[2].number_or(0)};
}

double unit_of(const StepFile& file, std::string_view kind) {
    for (const Value& entity : file.entities()) {
        if (entity.type() != "IFCPROJECT") continue;
        for (const Value& unit : entity[8][0].items()) {
            if (unit[1].text() != kind) continue;
            return unit.type() == "IFCSIUNIT" ? size_of_si_unit(unit)
                                              : unit[3][0].number() * size_of_si_unit(unit[3][1]);
        }
    }
    return 1;
}

}  // namespace gnomon::ifc
