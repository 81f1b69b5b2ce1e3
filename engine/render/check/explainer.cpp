#include "engine/render/check/explainer.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "engine/support/text.h"

namespace gnomon::checking {
namespace {

std::string place_text(const std::optional<SourceLine>& where) {
    return where ? fmt::format(" on line {} of {}", where->number, where->file) : "";
}

std::string shape_text(Size size) {
    return fmt::format("{}x{}", size.width, size.height);
}

/// An unsigned index that has wrapped is easier to recognise as a negative one.
int64_t unwrapped(int64_t index) {
    constexpr int64_t range = int64_t{1} << 32U;
    return index >= range - (1 << 24) && index < range ? index - range : index;
}

std::string count_text(PixelFault fault, const FaultyPixels& pixels) {
    FilmSummary summary;
    summary.faults.at(static_cast<size_t>(fault)) = pixels;
    return summary.sentences().front();
}

size_t column_of(const Tokens& tokens, size_t index) {
    const auto at = static_cast<size_t>(tokens[index].text.data() - tokens.source().data());
    return at - tokens.source().rfind('\n', at);
}

}  // namespace

struct Explainer::BadAccess {
    SimulatedAccess access;
    const Subscript* subscript = nullptr;
    std::string space;
    std::optional<int64_t> index;
    std::optional<int64_t> length;
};

Finding Explainer::finding(FaultKind kind, std::string words, std::optional<SourceLine> where,
                           std::optional<glm::uvec2> item) const {
    words.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(words.front())));
    return {kind, kernel, std::move(words), std::move(where), item};
}

std::string Explainer::work_item(const std::optional<glm::uvec2>& item) const {
    if (!item) return "a work-item";
    return own != nullptr ? fmt::format("the work-item of pixel {},{}", item->x, item->y)
                          : fmt::format("work-item {},{} of {}", item->x, item->y, kernel);
}

// A load has the column of its array or of its member, and a store that of its operator.
const Subscript* Explainer::subscript_at(const SimulatedAccess& access) const {
    if (!access.where) return nullptr;
    const TokenRange line = tokens_on(outline, *access.where);
    size_t token = line.first;
    while (token + 1 < line.end && column_of(outline.tokens(), token) < access.column) ++token;
    const auto distance = [&](const Subscript& each) {
        const bool names_it = token >= each.array.first && token < each.array.end;
        return std::pair(names_it ? 0 : each.close < token ? token - each.close : line.end, ~each.close);
    };
    const Subscript* nearest = nullptr;
    for (const Subscript& each : outline.subscripts()) {
        if (line.contains(each.array.end) && (nearest == nullptr || distance(each) < distance(*nearest)))
            nearest = &each;
    }
    return nearest;
}

std::string Explainer::variable_at(const SimulatedAccess& access, std::string_view space) const {
    if (!access.where) return "";
    const Tokens& tokens = outline.tokens();
    const TokenRange line = tokens_on(outline, *access.where);
    const Names names = outline.names_in(line);
    // A `local` scalar has no subscript.
    for (const Definition& each : outline.definitions()) {
        const std::string_view name = tokens[each.name].text;
        if (each.kind == DefinitionKind::declaration && !tokens[each.name + 1].is("[") && space == "local" &&
            names.contains(name) && !tokens[each.name - 1].is("*") &&
            outline.mentions({each.name - 3, each.name}, {"local", "__local"}))
            return std::string(name);
    }
    const Subscript* subscript = subscript_at(access);
    return subscript != nullptr ? std::string(tokens[subscript->array.first].text) : "";
}

const KernelArgument* Explainer::argument_behind(const Subscript& subscript) const {
    if (own == nullptr || subscript.array.end != subscript.array.first + 1) return nullptr;
    const Tokens& tokens = outline.tokens();
    const Definition* array = array_behind(outline, tokens[subscript.array.first].text, subscript.function);
    if (array == nullptr || array->kind != DefinitionKind::parameter) return nullptr;
    const std::vector<KernelArgument>& arguments = own->signature.arguments;
    const auto found = std::find_if(arguments.begin(), arguments.end(),
                                    [&](const KernelArgument& each) { return each.name == tokens[array->name].text; });
    return found != arguments.end() ? &*found : nullptr;
}

std::optional<size_t> Explainer::length_of_argument(const Subscript& subscript) const {
    const KernelArgument* argument = argument_behind(subscript);
    if (argument == nullptr || (argument->kind != ArgumentKind::image && argument->kind != ArgumentKind::local_array))
        return std::nullopt;
    const Tokens& tokens = outline.tokens();
    for (size_t i = 0; i < tokens.size(); ++i) {
        const std::string around = tokens.spelling(i + 1, i + 3) + tokens.spelling(i - 2, i);
        const bool is_moved = around.starts_with('=') || around.starts_with("+=") || around.starts_with("-=") ||
                              around.starts_with("++") || around.starts_with("--") || around.ends_with("++") ||
                              around.ends_with("--");
        if (is_moved && (tokens[i].is(argument->name) || tokens[i].is(tokens[subscript.array.first].text)))
            return std::nullopt;
    }
    return argument->kind == ArgumentKind::image ? picture.area() : group.area();
}

const Statement* Explainer::return_before(size_t token) const {
    const Statement* last = nullptr;
    for (const Statement& each : outline.statements()) {
        const FunctionHead& function = outline.functions()[each.function];
        if (each.kind == StatementKind::exit && each.tokens.first < token && outline.tokens()[function.name].is(kernel))
            last = &each;
    }
    return last;
}

Finding Explainer::out_of_bounds(const BadAccess& bad) const {
    const Tokens& tokens = outline.tokens();
    const KernelArgument* argument = bad.subscript != nullptr ? argument_behind(*bad.subscript) : nullptr;
    const bool is_image = argument != nullptr ? argument->kind == ArgumentKind::image
                                              : own != nullptr && bad.space == "global" && bad.access.writes;
    const std::string name = bad.subscript != nullptr ? outline.spelling(bad.subscript->array)
                             : is_image               ? "the image"
                                        : fmt::format("a {} {}", bad.space, bad.space == "global" ? "buffer" : "array");
    const Definition* declared = bad.subscript != nullptr && argument == nullptr
                                     ? array_behind(outline, name, bad.subscript->function)
                                     : nullptr;
    if (declared != nullptr && declared->kind != DefinitionKind::declaration) declared = nullptr;

    std::string words = fmt::format("{} {} {} {}{}", work_item(bad.access.item), bad.access.writes ? "writes" : "reads",
                                    bad.index ? fmt::format("element {} of", unwrapped(*bad.index)) : "outside", name,
                                    place_text(bad.access.where));
    if (bad.length) {
        words += fmt::format(", but {} has only {} element{}", name, *bad.length, *bad.length == 1 ? "" : "s");
    } else if (declared != nullptr) {
        words += fmt::format(", but line {} declares only {}", tokens[declared->name].line,
                             outline.spelling(declared->target));
    } else if (bad.index) {
        words += ", which lies outside it";
    }
    const bool is_local =
        bad.space == "local" ||
        (declared != nullptr && outline.mentions({declared->name - 3, declared->name}, {"local", "__local"}));
    const std::optional<glm::uvec2>& item = bad.access.item;
    if (is_image && item && (item->x >= picture.width || item->y >= picture.height)) {
        words += fmt::format(
            ". The launch is padded to whole work-groups of {}, so this work-item lies outside the {} picture. "
            "Let only those with x < size.x && y < size.y touch the image.",
            shape_text(group), shape_text(picture));
    } else if (is_image) {
        words += fmt::format(
            ". The picture is {}, and pixel x,y is element y * size.x + x. Clamp x and y to the picture first.",
            shape_text(picture));
    } else if (argument != nullptr) {
        words += fmt::format(
            ". A local argument gets one element for each work-item of the {} work-group. Index it by "
            "get_local_id(1) * get_local_size(0) + get_local_id(0), or give it a larger element type.",
            shape_text(group));
    } else if (is_local) {
        words += fmt::format(
            ". The work-group is {}, which is {} work-items. Make the array large enough for all of them, or keep the "
            "index within it.",
            shape_text(group), group.area());
    } else if (bad.space == "global" && own == nullptr) {
        words += ". Keep the index within the buffer, and let only work-items that pass HAS_WORK touch it.";
    } else {
        words += ". Make the array longer, or test the index first. A stack needs that test before each push and pop.";
    }
    return finding(FaultKind::out_of_bounds, words, bad.access.where, own != nullptr ? item : std::nullopt);
}

Finding Explainer::simulated_access(const SimulatedFault& fault) const {
    BadAccess bad{fault.access, subscript_at(fault.access), fault.space, fault.index, fault.length};
    const bool is_image = own != nullptr && fault.space == "global" && fault.access.writes;
    if (bad.length) return out_of_bounds(bad);
    if (bad.subscript != nullptr) bad.length = length_of_argument(*bad.subscript);
    if (is_image) bad.length = picture.area();
    // The size of a member does not give that of its struct.
    const bool is_whole = bad.subscript != nullptr && !outline.tokens()[bad.subscript->close + 1].is(".");
    if (const int64_t bytes = is_image ? sizeof(vec4) : fault.bytes; (is_whole || is_image) && bytes > 0)
        bad.index = fault.offset / bytes;
    return out_of_bounds(bad);
}

Finding Explainer::bad_index(const Note& note) const {
    BadAccess bad{.index = note.value, .length = note.count};
    bad.access.item = note.item;
    bad.access.where = outline.tokens()[note.token].where();
    for (const Subscript& each : outline.subscripts()) {
        if (each.array.end == note.token) bad.subscript = &each;
    }
    for (const Definition& each : outline.definitions()) {
        if (bad.subscript != nullptr && each.name == bad.subscript->array.first) bad.access.writes = true;
    }
    return out_of_bounds(bad);
}

Finding Explainer::race(const SimulatedFault& fault) const {
    const bool is_first = fault.access.writes || !fault.other.writes;
    const SimulatedAccess& writer = is_first ? fault.access : fault.other;
    const SimulatedAccess& other = is_first ? fault.other : fault.access;
    std::string name = variable_at(writer, fault.space);
    const bool is_element =
        subscript_at(writer) != nullptr && outline.tokens()[subscript_at(writer)->array.first].is(name);
    name = name.empty() ? fmt::format("a place in {} memory", fault.space)
           : is_element ? "an element of " + name
                        : name;
    std::string words =
        fmt::format("{} writes {}{}, and {} {}{}, with no barrier between them. Which comes first is left to chance. ",
                    work_item(writer.item), name, place_text(writer.where), work_item(other.item),
                    other.writes ? "writes another value there" : "reads it",
                    other.where == writer.where ? " on the same line" : place_text(other.where));
    if (fault.space != "local") {
        words +=
            "Let each work-item touch only its own element: nothing orders the work-items of different work-groups.";
    } else if (other.writes) {
        words +=
            "A local variable is shared by the whole work-group. Give each work-item an element of its own, let only "
            "one of them write, or use an atomic function.";
    } else {
        words +=
            "Put barrier(CLK_LOCAL_MEM_FENCE) between the two, or if all work-items write it, give each its own "
            "element or use an atomic function.";
    }
    return finding(FaultKind::race, words, writer.where, own != nullptr ? writer.item : std::nullopt);
}

Finding Explainer::barrier(const SimulatedFault& fault) const {
    const std::optional<SourceLine>& where = fault.access.where;
    const Statement* exit = where && fault.arrived > 0 ? return_before(tokens_on(outline, *where).first) : nullptr;
    std::string words =
        fault.arrived > 0 ? fmt::format("Only {} of a work-group's {} work-items reach the barrier{}", fault.arrived,
                                        fault.group_items, place_text(where))
                          : fmt::format("{} waits at the barrier{}, and others of its work-group at the one{}",
                                        work_item(fault.access.item), place_text(where), place_text(fault.other.where));
    if (own != nullptr && fault.arrived > 0 && fault.access.item)
        words +=
            fmt::format(", in the work-group that starts at pixel {},{}", fault.access.item->x, fault.access.item->y);
    words += ". All must reach the same barrier equally often, or the device may hang. ";
    const std::optional<SourceLine> exit_line =
        exit != nullptr ? std::optional(outline.tokens()[exit->tokens.first].where()) : std::nullopt;
    words += exit != nullptr
                 ? fmt::format("Do not return before it, as{} does: put the work that some must skip in an if.",
                               place_text(exit_line).substr(3))
                 : "Move the barrier out of any branch or loop that differs between work-items.";
    // A built-in kernel's last barrier is hidden in a macro, and is not the user's doing.
    return finding(FaultKind::barrier, words, own == nullptr && exit_line ? exit_line : where,
                   own != nullptr ? fault.access.item : std::nullopt);
}

Finding Explainer::uninitialized(const SimulatedFault& fault) const {
    const Tokens& tokens = outline.tokens();
    std::optional<SourceLine> where = fault.access.where;
    const TokenRange line = where ? tokens_on(outline, *where) : TokenRange{};
    std::vector<const Definition*> unset = unset_sources_of(outline, line);
    // The value was used inside a function of gnomon.h.
    const Names calls{"closest_hit",   "is_occluded", "transmittance", "surface_at", "sample_light",
                      "leave_surface", "camera_ray",  "environment",   "random2",    "cosine_direction"};
    for (const Statement& each : outline.statements()) {
        if (!line.empty() || own == nullptr || !unset.empty()) break;
        const TokenRange range = each.test.empty() ? each.tokens : each.test;
        if (outline.mentions(range, calls)) unset = unset_sources_of(outline, range);
        if (!unset.empty()) where = tokens[range.first].where();
    }
    std::string words =
        fmt::format("{} uses a value that was never set{}. ", work_item(fault.access.item), place_text(where));
    std::vector<std::string> suspects;
    for (size_t i = 0; i < std::min<size_t>(unset.size(), 3); ++i)
        suspects.push_back(fmt::format("{} (line {})", tokens[unset[i]->name].text, tokens[unset[i]->name].line));
    if (!suspects.empty()) words += fmt::format("It may come from {}. ", fmt::join(suspects, " or "));
    words +=
        "Variables and local memory start with whatever was there before. Give each a value on every path before it is "
        "read.";
    return finding(FaultKind::uninitialized, words, where, own != nullptr ? fault.access.item : std::nullopt);
}

Finding Explainer::simulated(const SimulatedFault& fault) const {
    switch (fault.kind) {
        case FaultKind::race: return race(fault);
        case FaultKind::barrier: return barrier(fault);
        case FaultKind::uninitialized: return uninitialized(fault);
        default: return simulated_access(fault);
    }
}

Finding Explainer::zero_divisor(const Note& note) const {
    const SourceLine where = outline.tokens()[note.token].where();
    return finding(FaultKind::not_finite,
                   fmt::format("{} divides an integer by zero{}. Test the divisor first, or divide floats.",
                               work_item(note.item), place_text(where)),
                   where, note.item);
}

Finding Explainer::endless(double limit_s, std::optional<size_t> loop, const std::optional<Note>& note) const {
    const std::optional<SourceLine> where = loop ? std::optional(outline.tokens()[*loop].where()) : std::nullopt;
    std::string words =
        fmt::format("The kernel {} made no progress for {} s, and a display's watchdog allows about 2. ", kernel,
                    decimal_text(limit_s));
    if (note) {
        words += fmt::format("The loop{} was still running after {} trips in {}. ", place_text(where), note->value,
                             work_item(note->item));
    } else if (loop) {
        words += fmt::format("Look at the loop{}. ", place_text(where));
    }
    words += "See that each loop's condition can turn false, and cap its trips. Spread long work over samples.";
    return finding(FaultKind::endless, words, where, note && own != nullptr ? std::optional(note->item) : std::nullopt);
}

Finding Explainer::unwritten(const FaultyPixels& pixels, const Statement* last) const {
    const std::optional<SourceLine> where =
        last != nullptr ? std::optional(outline.tokens()[last->tokens.first].where()) : std::nullopt;
    std::string words = count_text(PixelFault::unwritten, pixels) + ". ";
    if (last != nullptr && last->kind == StatementKind::exit) {
        words += fmt::format("Its work-item returns{} before it has written it. ", place_text(where));
    } else if (last != nullptr && last->kind != StatementKind::expression) {
        words += fmt::format("The condition{} lets its work-item skip the store. ", place_text(where));
    } else if (last != nullptr) {
        words += fmt::format("The store{} goes to another pixel, or leaves out a channel. ", place_text(where));
    }
    words += own != nullptr
                 ? "Write all four channels of image[y * size.x + x] on every path, for every pixel of the picture."
                 : "Every work-item that passes HAS_WORK must write its pixel.";
    return finding(FaultKind::unwritten, words, where, pixels.first);
}

Finding Explainer::not_finite(PixelFault fault, const FaultyPixels& pixels,
                              const std::optional<NonFiniteOrigin>& origin) const {
    std::string words = count_text(fault, pixels) + ". ";
    const bool is_nan = origin ? origin->is_nan : fault == PixelFault::nan;
    if (origin)
        words += fmt::format("It starts{}, where {} is {}. ", place_text(origin->where), origin->what,
                             is_nan ? "NaN" : "infinite");
    words += is_nan ? "The usual causes are 0 / 0, and sqrt, log, pow or acos of a number outside their range. Test or "
                      "clamp that number first."
                    : "The usual causes are a division by 0, log(0), an overflow, and the distance of a ray that hit "
                      "nothing. Test for that case first.";
    return finding(FaultKind::not_finite, words, origin ? std::optional(origin->where) : std::nullopt, pixels.first);
}

Finding Explainer::reads_image(size_t token, glm::uvec2 pixel) const {
    const SourceLine where = outline.tokens()[token].where();
    return finding(
        FaultKind::uninitialized,
        fmt::format("Pixel {},{} depends on what {} held before the kernel ran, which is read{}. The image is for "
                    "output only. Add up in a variable, or take the argument sample to have pictures averaged.",
                    pixel.x, pixel.y, outline.tokens()[token].text, place_text(where)),
        where, pixel);
}

Finding Explainer::unsteady(glm::uvec2 pixel, std::string_view change) const {
    return finding(
        FaultKind::race,
        fmt::format("Pixel {},{} changes when {}. So work-items race, or one reads memory that none has written. Put a "
                    "barrier between writing local memory and reading it, and let no two work-items write one place.",
                    pixel.x, pixel.y, change),
        std::nullopt, pixel);
}

}  // namespace gnomon::checking
