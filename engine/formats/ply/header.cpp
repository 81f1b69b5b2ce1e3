#include "engine/formats/ply/header.h"

#include "engine/formats/text/text_reader.h"
#include "engine/support/encoding.h"
#include "engine/support/text.h"

namespace gnomon::ply {
namespace {

Scalar scalar_named(std::string_view word, const TextReader& reader) {
    // Both spellings, each in the order of Scalar.
    constexpr std::array<std::string_view, 16> names{"char",  "uchar",  "short",   "ushort", "int",   "uint",
                                                     "float", "double", "int8",    "uint8",  "int16", "uint16",
                                                     "int32", "uint32", "float32", "float64"};
    const auto name = std::find(names.begin(), names.end(), lower_case(word));
    if (name == names.end()) reader.refuse("{} is not a PLY type", excerpt(word));
    return static_cast<Scalar>((name - names.begin()) % 8);
}

Encoding read_encoding(TextReader& reader) {
    const std::string name = lower_case(reader.word());
    if (name == "ascii") return Encoding::text;
    if (name == "binary_little_endian") return Encoding::little_endian;
    if (name == "binary_big_endian") return Encoding::big_endian;
    reader.refuse("{} is not a PLY format", excerpt(name));
}

Element read_element(TextReader& reader) {
    Element element{lower_case(reader.word())};
    const double count = reader.number();
    if (!(count >= 0 && count < 1e18)) reader.refuse("{} cannot be a count", count);
    element.count = static_cast<size_t>(count);
    return element;
}

Property read_property(TextReader& reader) {
    Property property;
    std::string_view type = reader.word();
    if (lower_case(type) == "list") {
        property.count_type = scalar_named(reader.word(), reader);
        type = reader.word();
    }
    property.type = scalar_named(type, reader);
    property.name = lower_case(reader.word());
    return property;
}

}  // namespace

Header parse_header(std::string_view bytes) {
    TextReader reader(bytes);
    while (!reader.at_end() && !reader.has_word()) reader.next_line();
    if (lower_case(reader.word()) != "ply") fail("it is not a PLY file: it does not start with \"ply\"");
    Header header;
    std::optional<Encoding> encoding;
    for (std::string keyword; keyword != "end_header";) {
        if (keyword == "format") encoding = read_encoding(reader);
        if (keyword == "element") header.elements.push_back(read_element(reader));
        if (keyword == "property") {
            if (header.elements.empty()) reader.refuse("a property comes before any element");
            header.elements.back().properties.push_back(read_property(reader));
        }
        if (keyword == "comment" && lower_case(reader.word()) == "texturefile") {
            header.texture_files.emplace_back(reader.rest());
        }
        reader.rest();
        reader.next_line();
        if (reader.at_end()) fail("the header has no end_header line; the file may have been cut short");
        keyword = lower_case(reader.word());
    }
    if (!encoding) fail("the header has no format line");
    header.encoding = *encoding;
    // Skip exactly one line ending, because a binary body may start with a byte that looks like another.
    const bool lone_returns = bytes.substr(0, reader.offset()).find('\n') == std::string_view::npos;
    reader.rest();
    if (!reader.take('\r') || !lone_returns) reader.take('\n');
    header.body_offset = reader.offset();
    return header;
}

void require_room(const Header& header, size_t body_size) {
    // The last value of a text file needs no blank after it.
    size_t left = body_size + (header.encoding == Encoding::text ? 1 : 0);
    for (const Element& element : header.elements) {
        size_t min_row_bytes = 0;
        for (const Property& property : element.properties) {
            min_row_bytes +=
                header.encoding == Encoding::text ? 2 : size_of(property.count_type.value_or(property.type));
        }
        if (min_row_bytes > 0 && element.count > left / min_row_bytes) {
            fail(
                "the header promises {} of the element {}, more than the {} bytes after it can hold; the file may "
                "have been cut short",
                element.count, excerpt(element.name), body_size);
        }
        left -= min_row_bytes * element.count;
    }
}

}  // namespace gnomon::ply
