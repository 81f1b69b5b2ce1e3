#pragma once

#include <map>
#include <span>
#include <unordered_map>

#include "engine/formats/fbx/records.h"
#include "engine/scene/math.h"

namespace gnomon::fbx {

/// An entry of the file's Objects section, such as a node, a mesh, a skin or a curve.
struct Object {
    struct Connection {
        const Object* object;
        std::string_view property;  ///< the destination's property that the source drives, if any
    };

    int64_t id = 0;
    const Record* record = nullptr;
    const Record* defaults = nullptr;  ///< the property template for its type
    // The two ends of its connections, in the file's order.
    std::vector<Connection> sources;
    std::vector<Connection> destinations;

    const Record& operator[](std::string_view child) const { return (*record)[child]; }
    std::string_view name() const;
    /// Such as "Model" or "Deformer".
    std::string_view type() const { return record->name; }
    /// Such as "LimbNode" or "Skin".
    std::string_view subtype() const { return record->value(2).bytes; }

    /// The sources of that type that drive no property. Without a subtype, any subtype matches.
    std::vector<const Object*> children(std::string_view child_type, std::string_view child_subtype = {}) const;

    // A property's value. The fallback applies if neither the object nor its template has the property.
    double number(std::string_view property, double fallback = 0) const;
    dvec3 vector(std::string_view property, const dvec3& fallback) const;
};

/// The objects of a file and their connections. It points into the file's bytes.
class Document {
public:
    explicit Document(std::string_view bytes);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    /// The parent of the top-level nodes.
    const Object& root() const { return objects_.at(0); }
    /// All objects of a type, in the file's order.
    std::span<const Object* const> all(std::string_view type) const;

    double ticks_per_second() const;
    /// Whether the keys' attributes, which are floats, are written as the integers that have the same bits.
    bool has_integer_key_attributes() const { return !is_binary_ && version() >= 7200; }

private:
    int64_t version() const { return records_["FBXHeaderExtension"]["FBXVersion"].value().integer(); }

    bool is_binary_;
    Record records_;
    std::unordered_map<int64_t, Object> objects_;
    std::map<std::string_view, std::vector<const Object*>> by_type_;
};

}  // namespace gnomon::fbx
