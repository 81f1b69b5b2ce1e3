#include "engine/formats/assimp/shifts.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <pugixml.hpp>
#include <sstream>

#include "engine/formats/assimp/collada_morphs.h"
#include "engine/formats/assimp/collada_xml.h"
#include "engine/formats/assimp/transparency.h"
#include "engine/formats/text/text_reader.h"
#include "engine/support/text.h"

namespace gnomon::imported {
namespace {

constexpr std::string_view mark = "\x7F";

double median(std::vector<double>& values) {
    const auto middle = values.begin() + static_cast<ptrdiff_t>(values.size() / 2);
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

/// Within this distance of the origin, floats are at most a ten-thousandth apart.
constexpr double far_threshold = 1024;

/// The rounded median of the coordinates if it is far from the origin, and otherwise 0.
double offset_of(std::vector<double> coordinates) {
    const double middle = coordinates.empty() ? 0 : median(coordinates);
    return std::abs(middle) > far_threshold && std::isfinite(middle) ? std::round(middle) : 0;
}

/// `element` holds points whose coordinates lie at `first`, `first + step` and `first + 2 * step` of every `stride`.
void shift(pugi::xml_node owner, pugi::xml_node element, size_t first, size_t step, size_t stride,
           RemovedOffsets& shifts) {
    std::vector<double> numbers = numbers_in(element);
    dvec3 offset(0);
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<double> coordinates;
        for (size_t at = first + step * axis; at < numbers.size(); at += stride) coordinates.push_back(numbers[at]);
        offset[axis] = offset_of(std::move(coordinates));
        for (size_t at = first + step * axis; at < numbers.size(); at += stride) numbers[at] -= offset[axis];
    }
    if (offset == dvec3(0)) return;
    set_numbers(element, numbers);
    pugi::xml_attribute name = owner.attribute("name");
    if (name.empty()) name = owner.append_attribute("name");
    name = fmt::format("{0}{1}{0}{2}", mark, shifts.marked.size(), name.value()).c_str();
    shifts.marked.push_back(offset);
}

void shift_geometry(pugi::xml_node geometry, RemovedOffsets& shifts) {
    const pugi::xml_node source = positions_of(geometry);
    const pugi::xml_node accessor = source.child("technique_common").child("accessor");
    if (accessor.attribute("stride").as_uint() == 3 && accessor.attribute("offset").as_uint() == 0)
        shift(geometry, source.child("float_array"), 0, 1, 3, shifts);
}

/// Only a node's first transform element is applied last, so only its translation can be removed.
void shift_node(pugi::xml_node node, RemovedOffsets& shifts) {
    for (const pugi::xml_node child : node.children()) {
        const std::string_view kind = child.name();
        if (kind == "matrix") return shift(node, child, 3, 4, 16, shifts);
        if (kind == "translate") return shift(node, child, 0, 1, 3, shifts);
        if (kind == "rotate" || kind == "scale" || kind == "skew" || kind == "lookat") return;
    }
}

/// assimp refuses a colour or a factor that starts with white space. Returns whether there was one.
bool trim_colors(pugi::xml_document& document) {
    bool has_trimmed = false;
    for (const pugi::xpath_node& found : document.select_nodes("//color | //float")) {
        if (std::isspace(static_cast<unsigned char>(*found.node().text().get())) == 0) continue;
        set_numbers(found.node(), numbers_in(found.node()));
        has_trimmed = true;
    }
    return has_trimmed;
}

/// Calls `visit(code, value, coordinate)` for each DXF group, which is a pair of lines. `coordinate` is set for an X or
/// a Y in the ENTITIES section.
template <class Visit>
void for_each_dxf_group(std::string_view text, const Visit& visit) {
    const auto take_line = [&] {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(line.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
        return trimmed(line);
    };
    for (bool in_entities = false; !text.empty();) {
        const std::string_view first = take_line();
        if (first.empty()) continue;
        // A group code that is not a number is treated as 999, the code of a comment.
        const int code = static_cast<int>(std::fmin(std::fabs(parse_number(first).value_or(999)), 9999));
        const std::string_view value = take_line();
        if (code == 2 && value == "ENTITIES") in_entities = true;
        if (code == 0 && value == "ENDSEC") in_entities = false;
        visit(code, value,
              in_entities && code >= 10 && code <= 23 && code % 10 <= 3 ? parse_number(value) : std::nullopt);
    }
}

}  // namespace

dvec3 RemovedOffsets::take(std::string& name) const {
    const size_t end = name.find(mark, 1);
    if (!name.starts_with(mark) || end == std::string::npos) return dvec3(0);
    const double index = parse_number(std::string_view(name).substr(1, end - 1)).value_or(-1);
    if (!(index >= 0 && index < static_cast<double>(marked.size()))) return dvec3(0);
    name.erase(0, end + 1);
    return marked[static_cast<size_t>(index)];
}

RemovedOffsets shift_collada(std::string_view text) {
    RemovedOffsets shifts;
    pugi::xml_document document;
    // If the file is damaged, leave the error message to assimp.
    if (!document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8)) return shifts;
    const bool has_morphs = bake_morphs(document, shifts.warnings);
    for (const pugi::xpath_node& found : document.select_nodes("//geometry")) shift_geometry(found.node(), shifts);
    for (const pugi::xpath_node& found : document.select_nodes("//node")) shift_node(found.node(), shifts);
    const bool has_trimmed = trim_colors(document);
    if (!state_opaque_modes(document) && shifts.marked.empty() && !has_morphs && !has_trimmed) return shifts;
    std::ostringstream stream;
    document.save(stream, "", pugi::format_raw);
    shifts.text = std::move(stream).str();
    return shifts;
}

RemovedOffsets shift_dxf(std::string_view text) {
    RemovedOffsets shifts;
    if (text.starts_with("AutoCAD Binary")) return shifts;
    std::array<std::vector<double>, 2> coordinates;
    for_each_dxf_group(text, [&](int code, std::string_view, std::optional<double> coordinate) {
        // The face records of a polyface mesh have a point too, which is zero and must not count.
        if (coordinate.value_or(0) != 0) coordinates[code / 10 - 1].push_back(*coordinate);
    });
    shifts.of_all = {offset_of(coordinates[0]), offset_of(coordinates[1]), 0};
    // Every file is rewritten, because assimp does not recognise a keyword with a trailing blank, and misreads what
    // follows a brace.
    for_each_dxf_group(text, [&](int code, std::string_view value, std::optional<double> coordinate) {
        if (coordinate) {
            shifts.text += fmt::format("{}\n{}\n", code, *coordinate - shifts.of_all[code / 10 - 1]);
        } else if (!value.empty() && !value.starts_with('{')) {
            shifts.text += fmt::format("{}\n{}\n", code, value);
        }
    });
    return shifts;
}

}  // namespace gnomon::imported
