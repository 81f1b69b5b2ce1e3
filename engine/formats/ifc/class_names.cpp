#include "engine/formats/ifc/class_names.h"

#include <algorithm>

#include "engine/support/text.h"

namespace gnomon::ifc {

std::string class_name(std::string_view type) {
    // The words within the names of elements and shapes. Each starts with a capital letter, and the first match counts.
    static const std::vector<std::string_view> words = split(
        "accessory air anchor appliance area assembly bar beam board bounded box brep bundle carrier case chamber "
        "common "
        "conduit connection controller control conversion cooler curtain curve cut damper def device distribution edge "
        "elemented element equipment exchanger facility fastener feature fill fitting fixture flight flow foundation "
        "furniture generator heater heat horizontal instrument isolator member mesh meter motor moving part placement "
        "point positioning "
        "profile protection proxy recovery segment shape silencer soil solid spatial stair standard storage storey "
        "stratum "
        "suppression surface swept telecommunications terminal time tower transport treatment tripping port unitary "
        "unit visual wall zone",
        ' ');
    std::string name = lower_case(type);
    for (size_t at = 0; at < name.size(); ++at) {
        const auto starts_here = [&](std::string_view word) { return name.compare(at, word.size(), word) == 0; };
        const auto word = std::find_if(words.begin(), words.end(), starts_here);
        if (at == 0 || at == 3 || word != words.end()) name[at] = type[at];
        if (word != words.end()) at += word->size() - 1;
    }
    return name;
}

void refuse_kind(const Value& entity) {
    if (entity.items().empty() || entity.type().empty()) entity.refuse("a part of its shape is missing");
    entity.refuse("Gnomon does not read {}; export the element tessellated", class_name(entity.type()));
}

}  // namespace gnomon::ifc
