#include "engine/formats/3mf/package.h"

#include <charconv>

#include "engine/formats/colors.h"
#include "engine/formats/text/text_reader.h"
#include "engine/support/encoding.h"
#include "engine/support/text.h"

namespace gnomon::three_mf {
namespace {

std::string_view without_prefix(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

[[noreturn]] void refuse(pugi::xml_node element, std::string_view attribute, std::string_view wanted) {
    fail("a <{}> has {} for {}, which is not {}", readable(kind_of(element)), excerpt(text(element, attribute)),
         attribute, wanted);
}

}  // namespace

pugi::xml_node Package::xml(std::string_view path) {
    const auto [entry, is_new] = documents_.try_emplace(index_of(path).value_or(UINT64_MAX));
    Document& document = entry->second;
    if (is_new) {
        document.text = read(path);
        const pugi::xml_parse_result result =
            document.tree.load_buffer_inplace(document.text.data(), document.text.size());
        if (!result) fail("{}, byte {}: {}", readable(path), result.offset, lower_case(result.description()));
    }
    return document.tree.document_element();
}

std::string_view kind_of(pugi::xml_node element) {
    return without_prefix(element.name());
}

pugi::xml_node child(pugi::xml_node element, std::string_view kind) {
    return element.find_child([&](pugi::xml_node each) { return kind_of(each) == kind; });
}

std::string_view text(pugi::xml_node element, std::string_view attribute) {
    return element.find_attribute([&](pugi::xml_attribute each) { return without_prefix(each.name()) == attribute; })
        .value();
}

double number(pugi::xml_node element, std::string_view attribute) {
    const std::optional<double> value = parse_number(trimmed(text(element, attribute)));
    if (!value) refuse(element, attribute, "a number");
    return *value;
}

uint32_t index(pugi::xml_node element, std::string_view attribute) {
    const double value = number(element, attribute);
    if (!(value >= 0 && value <= INT32_MAX) || value != std::floor(value)) refuse(element, attribute, "an index");
    return static_cast<uint32_t>(value);
}

std::vector<double> numbers(pugi::xml_node element, std::string_view attribute) {
    std::vector<double> values;
    for (TextReader reader(text(element, attribute)); reader.has_word();) {
        const std::optional<double> value = parse_number(reader.word());
        if (!value || !std::isfinite(*value)) refuse(element, attribute, "a list of numbers");
        values.push_back(*value);
    }
    return values;
}

std::optional<vec4> parse_color(std::string_view text) {
    text = trimmed(text);
    uint32_t bits = 0;
    const char* end = text.data() + text.size();
    if ((text.size() != 7 && text.size() != 9) || std::from_chars(text.data() + 1, end, bits, 16).ptr != end)
        return std::nullopt;
    if (text.size() == 7) bits = bits << 8U | 0xFFU;
    const auto byte = [&](unsigned shift) { return ((bits >> shift) & 0xFFU) / 255.0; };
    return vec4(from_srgb(byte(24)), from_srgb(byte(16)), from_srgb(byte(8)), byte(0));
}

}  // namespace gnomon::three_mf
