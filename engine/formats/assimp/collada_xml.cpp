#include "engine/formats/assimp/collada_xml.h"

#include <fmt/ranges.h>

#include "engine/formats/text/text_reader.h"

namespace gnomon::imported {

std::vector<double> numbers_in(pugi::xml_node element) {
    std::vector<double> numbers;
    for (TextReader reader(element.text().get()); !reader.at_end(); reader.next_line()) {
        while (reader.has_word()) {
            const std::optional<double> number = parse_number(reader.word());
            if (!number) return numbers;
            numbers.push_back(*number);
        }
    }
    return numbers;
}

void set_numbers(pugi::xml_node element, const std::vector<double>& numbers) {
    element.text() = fmt::format("{}", fmt::join(numbers, " ")).c_str();
}

const char* id_in(pugi::xml_attribute link) {
    return *link.value() == '#' ? link.value() + 1 : link.value();
}

pugi::xml_node source_of(pugi::xml_node owner, const char* inputs, const char* semantic) {
    const pugi::xml_node input = owner.child(inputs).find_child_by_attribute("input", "semantic", semantic);
    return owner.find_child_by_attribute("source", "id", id_in(input.attribute("source")));
}

pugi::xml_node positions_of(pugi::xml_node geometry) {
    return source_of(geometry.child("mesh"), "vertices", "POSITION");
}

}  // namespace gnomon::imported
