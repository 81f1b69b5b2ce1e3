#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/formats/scalars.h"

namespace gnomon::ply {

enum class Encoding : uint8_t { text, little_endian, big_endian };

struct Property {
    std::string name;  ///< in lower case
    Scalar type = Scalar::float32;
    std::optional<Scalar> count_type;  ///< set only for a list
};

struct Element {
    std::string name;  ///< in lower case
    size_t count = 0;
    std::vector<Property> properties;
};

struct Header {
    Encoding encoding = Encoding::text;
    std::vector<Element> elements;
    std::vector<std::string> texture_files;
    size_t body_offset = 0;
};

Header parse_header(std::string_view bytes);

/// Throws if the header's counts are more than a body of that size could hold.
void require_room(const Header& header, size_t body_size);

}  // namespace gnomon::ply
