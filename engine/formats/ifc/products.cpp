#include "engine/formats/ifc/products.h"

#include <algorithm>
#include <map>
#include <set>

#include "engine/formats/ifc/axes.h"
#include "engine/formats/ifc/class_names.h"
#include "engine/formats/ifc/placements.h"
#include "engine/formats/model.h"
#include "engine/support/tables.h"
#include "engine/support/text.h"

namespace gnomon::ifc {
namespace {

bool is_immaterial(std::string_view type) {
    return type.starts_with("IFCSTRUCTURAL") || type.starts_with("IFCALIGNMENT") ||
           is_among(type, {"IFCANNOTATION", "IFCDISTRIBUTIONPORT", "IFCEXTERNALSPATIALELEMENT", "IFCGRID", "IFCSPACE",
                           "IFCSPATIALZONE", "IFCVIRTUALELEMENT"});
}

bool is_void(std::string_view type) {
    return is_among(type, {"IFCEARTHWORKSCUT", "IFCOPENINGELEMENT", "IFCOPENINGSTANDARDCASE", "IFCVOIDINGFEATURE"});
}

/// Lower is better. A representation that is not a 3D shape has no rank.
std::optional<int> rank_of(const Value& representation) {
    const std::string identifier = lower_case(representation[1].string());
    const std::string kind = lower_case(representation[2].string());
    if (representation.type() != "IFCSHAPEREPRESENTATION" || kind.starts_with("curve") ||
        is_among(kind, {"annotation2d", "boundingbox", "geometriccurveset", "point", "pointcloud"}) ||
        is_among(identifier, {"annotation", "axis", "box", "clearance", "cog", "footprint", "lighting", "plan",
                              "profile", "reference"}))
        return std::nullopt;
    return identifier == "body" ? 0 : is_among(identifier, {"body-fallback", "facetation"}) ? 1 : 2;
}

Value body_of(const Value& product) {
    Value body;
    std::optional<int> best;
    for (const Value& representation : product[6][2].items()) {
        const std::optional<int> rank = rank_of(representation);
        if (rank && (!best || *rank < *best)) std::tie(body, best) = std::pair(representation, rank);
    }
    return body;
}

void require_depth(const Value& product, size_t depth) {
    if (depth > limits::nesting) product.refuse("it lies more than {} parts deep", limits::nesting);
}

class ProductReader {
public:
    ProductReader(const StepFile& file, const Units& units) : file_(file), placements_(file, units) {}

    std::vector<Product> read() {
        for (const Value& entity : file_.identified()) {
            // Every product has its placement and its shape at the same attribute indices.
            if (entity[6].type() != "IFCPRODUCTDEFINITIONSHAPE" && !entity[5].type().ends_with("PLACEMENT")) continue;
            const size_t index = index_of(entity);
            read_shape(products_[index]);
        }
        for (const Value& relation : file_.all("IFCRELAGGREGATES")) adopt(relation[4], relation[5], true);
        for (const Value& relation : file_.all("IFCRELCONTAINEDINSPATIALSTRUCTURE"))
            adopt(relation[5], relation[4], false);
        assign_openings();
        require_shallow_tree();
        return std::move(products_);
    }

private:
    size_t index_of(const Value& entity) {
        const auto [entry, is_new] = indices_.try_emplace(entity.id(), products_.size());
        if (is_new) products_.push_back({.entity = entity, .is_opening = is_void(entity.type())});
        return entry->second;
    }

    void read_shape(Product& product) {
        if (is_immaterial(product.entity.type())) return;
        try {
            const Value body = body_of(product.entity);
            if (!body) return;
            product.world = placements_.matrix_of(product.entity[5]);
            collect(body, {{}, dmat4(1), {}}, 0, product.pieces);
        } catch (const Error& error) {
            product.pieces.clear();
            product.fault = error.what();
        }
        require_object_count(piece_count_);
    }

    void collect(const Value& representation, const Piece& outer, size_t depth, std::vector<Piece>& pieces) {
        if (depth > limits::nesting) representation.refuse("its mapped items form a cycle");
        for (const Value& item : representation[3].items()) {
            require_object_count(++piece_count_);
            if (item.type() != "IFCMAPPEDITEM") {
                pieces.push_back({item, outer.local, outer.mapped_by});
                continue;
            }
            const dmat4 local = outer.local * matrix_of_operator(item[1]) * matrix_of_axes(item[0][0]);
            collect(item[0][1], {{}, local, outer.mapped_by ? outer.mapped_by : item}, depth + 1, pieces);
        }
    }

    /// A product keeps its first parent, and none is made its own ancestor.
    void adopt(const Value& parent, const Value& children, bool as_parts) {
        if (parent.type().empty()) return;
        const size_t own = index_of(parent);
        std::set<size_t> ancestors;
        for (std::optional<size_t> at = own; at; at = products_[*at].parent) {
            ancestors.insert(*at);
            require_depth(parent, ancestors.size());
        }
        for (const Value& child : children.items()) {
            if (child.type().empty()) continue;
            const size_t index = index_of(child);
            if (products_[index].parent || ancestors.contains(index)) continue;
            products_[index].parent = own;
            products_[index].is_part = as_parts;
            products_[own].children.push_back(index);
        }
    }

    void require_shallow_tree() const {
        for (const Product& product : products_) {
            size_t depth = 0;
            for (std::optional<size_t> at = product.parent; at; at = products_[*at].parent)
                require_depth(product.entity, ++depth);
        }
    }

    void assign_openings() {
        std::map<uint64_t, uint64_t> filled;
        for (const Value& relation : file_.all("IFCRELFILLSELEMENT")) filled[relation[5].id()] = relation[4].id();
        for (const Value& relation : file_.all("IFCRELVOIDSELEMENT")) {
            if (relation[4].type().empty() || relation[5].type().empty()) continue;
            const size_t opening = index_of(relation[5]);
            products_[opening].is_opening = true;
            for (std::vector<size_t> waiting{index_of(relation[4])}; !waiting.empty();) {
                Product& product = products_[waiting.back()];
                waiting.pop_back();
                // A window that is a part of a wall is not cut away by the opening that it fills.
                const auto fills = filled.find(product.entity.id());
                if (fills != filled.end() && fills->second == relation[5].id()) continue;
                product.openings.push_back(opening);
                std::copy_if(product.children.begin(), product.children.end(), std::back_inserter(waiting),
                             [&](size_t child) { return products_[child].is_part; });
            }
        }
    }

    const StepFile& file_;
    Placements placements_;
    std::vector<Product> products_;
    std::map<uint64_t, size_t> indices_;  ///< by entity ID
    size_t piece_count_ = 0;
};

}  // namespace

std::vector<Product> read_products(const StepFile& file, const Units& units) {
    return ProductReader(file, units).read();
}

std::string name_of(const Product& product) {
    const Value name = product.entity[2];
    return fmt::format("{}_{}_{}", class_name(product.entity.type()), name ? name.string() : "Unnamed",
                       product.entity[0].string());
}

}  // namespace gnomon::ifc
