#include "engine/render/check/data_flow.h"

#include <algorithm>
#include <deque>

namespace gnomon::checking {
namespace {

/// What the calls of a function pass for one of its parameters.
std::vector<TokenRange> arguments_for(const Outline& outline, const Definition& parameter) {
    const Tokens& tokens = outline.tokens();
    const FunctionHead& head = outline.functions()[parameter.function];
    const std::vector<TokenRange> parameters = outline.split_at_commas({head.name + 2, head.close});
    const auto position =
        static_cast<size_t>(std::find_if(parameters.begin(), parameters.end(),
                                         [&](TokenRange each) { return each.contains(parameter.name); }) -
                            parameters.begin());
    std::vector<TokenRange> arguments;
    for (size_t i = head.body; i < tokens.size(); ++i) {
        if (!tokens.is_call(i) || tokens[i].text != tokens[head.name].text) continue;
        const std::vector<TokenRange> given = outline.split_at_commas({i + 2, tokens.closing(i + 1)});
        if (position < given.size()) arguments.push_back(given[position]);
    }
    return arguments;
}

std::vector<TokenRange> values_of(const Outline& outline, const Definition& definition) {
    return definition.kind == DefinitionKind::parameter ? arguments_for(outline, definition)
                                                        : std::vector{definition.value};
}

size_t function_at(const Outline& outline, size_t token) {
    const std::vector<FunctionHead>& functions = outline.functions();
    const auto next =
        std::find_if(functions.begin(), functions.end(), [&](const FunctionHead& each) { return each.name > token; });
    return static_cast<size_t>(next - functions.begin()) - 1;
}

/// A note with the definition that made it.
struct NotedValue {
    const Outline* outline;
    const Definition* definition;
    glm::uvec2 item;
    bool is_nan;

    std::string_view name() const { return outline->tokens()[definition->name].text; }
};

/// Whether `user` may have been computed from `earlier`.
bool feeds(const NotedValue& earlier, const NotedValue& user) {
    const Definition& made = *earlier.definition;
    const Tokens& tokens = earlier.outline->tokens();
    const bool is_element = made.target.end > made.name + 1;
    if (earlier.item != user.item && !tokens[made.name + 1].is("[")) return false;
    // An infinity that is spelled out is meant, as the start of a search for the minimum is.
    if (user.is_nan && !earlier.is_nan && earlier.outline->mentions(made.value, {"INFINITY", "HUGE_VALF"}))
        return false;
    Names names{earlier.name()};
    if (const std::string_view member = tokens[made.target.end - 1].text;
        is_element && member.find_first_not_of("xyzw") != std::string_view::npos)
        names.insert(member);
    const bool is_visible_anywhere =
        is_element || made.kind == DefinitionKind::result || tokens[made.target.first].is("*");
    const std::vector<TokenRange> values = values_of(*user.outline, *user.definition);
    return std::any_of(values.begin(), values.end(), [&](TokenRange value) {
        const bool is_in_scope =
            earlier.outline == user.outline && made.function == function_at(*user.outline, value.first);
        return (is_visible_anywhere || is_in_scope) && user.outline->mentions(value, names);
    });
}

NonFiniteOrigin origin_at(const NotedValue& value, const NotedValue& user) {
    const Outline& outline = *value.outline;
    const Definition& definition = *value.definition;
    if (definition.kind != DefinitionKind::parameter) {
        const bool is_result = definition.kind == DefinitionKind::result;
        return {outline.tokens()[definition.place].where(),
                is_result ? fmt::format("the result of {}", value.name()) : outline.spelling(definition.target),
                value.is_nan};
    }
    // It arose in the call's argument.
    const std::vector<TokenRange> arguments = arguments_for(outline, definition);
    auto call = std::find_if(arguments.begin(), arguments.end(), [&](TokenRange each) {
        return user.outline == &outline && user.definition->value.contains(each.first);
    });
    if (call == arguments.end()) call = arguments.begin();
    if (call == arguments.end())
        return {outline.tokens()[definition.place].where(), std::string(value.name()), value.is_nan};
    return {outline.tokens()[call->first].where(), outline.spelling(*call), value.is_nan};
}

}  // namespace

std::optional<NonFiniteOrigin> origin_of_non_finite(std::span<const Outline* const> outlines,
                                                    const std::vector<Note>& notes, glm::uvec2 item) {
    std::vector<NotedValue> values;
    for (const Note& note : notes) {
        if (note.source >= outlines.size()) continue;
        for (const Definition& definition : outlines[note.source]->definitions()) {
            if (definition.place == note.token)
                values.push_back({outlines[note.source], &definition, note.item, note.value != 0});
        }
    }
    auto current =
        std::find_if(values.rbegin(), values.rend(), [&](const NotedValue& each) { return each.item == item; });
    if (current == values.rend()) return std::nullopt;
    // The last step that left a function tells which call of it this was.
    NotedValue caller = *current;
    for (;;) {
        const auto source_that_is = [&](bool is_nan) {
            return std::find_if(current + 1, values.rend(), [&](const NotedValue& earlier) {
                return earlier.is_nan == is_nan && feeds(earlier, *current);
            });
        };
        auto source = current->is_nan ? source_that_is(true) : values.rend();
        if (source == values.rend()) source = source_that_is(false);
        if (source == values.rend()) return origin_at(*current, caller);
        if (source->definition->kind == DefinitionKind::result) caller = *current;
        current = source;
    }
}

std::vector<const Definition*> unset_sources_of(const Outline& outline, TokenRange use) {
    const Tokens& tokens = outline.tokens();
    std::vector<const Definition*> unset;
    std::set<const Definition*> seen;
    for (std::deque<TokenRange> uses{use}; !uses.empty(); uses.pop_front()) {
        const Names names = outline.names_in(uses.front());
        const size_t function = function_at(outline, uses.front().first);
        for (const Definition& definition : outline.definitions()) {
            const bool is_visible = definition.function == function || definition.kind == DefinitionKind::result;
            if (!is_visible || !names.contains(tokens[definition.name].text) || !seen.insert(&definition).second)
                continue;
            if (definition.kind == DefinitionKind::declaration && definition.value.empty())
                unset.push_back(&definition);
            if (definition.kind == DefinitionKind::parameter && outline.functions()[function].is_kernel) {
                const size_t start = std::max(outline.functions()[function].name, definition.name - 4);
                if (tokens[definition.name - 1].is("*") &&
                    outline.mentions({start, definition.name}, {"local", "__local"}))
                    unset.push_back(&definition);
            }
            for (const TokenRange value : values_of(outline, definition)) {
                if (!value.empty()) uses.push_back(value);
            }
        }
    }
    return unset;
}

const Definition* array_behind(const Outline& outline, std::string_view name, size_t function) {
    const Tokens& tokens = outline.tokens();
    for (const Definition& definition : outline.definitions()) {
        const bool declares =
            definition.kind == DefinitionKind::declaration || definition.kind == DefinitionKind::parameter;
        if (!declares || definition.function != function || tokens[definition.name].text != name) continue;
        if (definition.kind == DefinitionKind::declaration)
            return tokens[definition.name + 1].is("[") ? &definition : nullptr;
        if (outline.functions()[function].is_kernel) return &definition;
        Names passed;
        size_t caller = function;
        for (const TokenRange argument : arguments_for(outline, definition)) {
            if (argument.end != argument.first + 1) return nullptr;
            passed.insert(tokens[argument.first].text);
            caller = function_at(outline, argument.first);
        }
        return passed.size() == 1 && caller > function ? array_behind(outline, *passed.begin(), caller) : nullptr;
    }
    return nullptr;
}

Names image_pointers_in(const Outline& outline) {
    const Tokens& tokens = outline.tokens();
    Names names;
    for (const Definition& definition : outline.definitions()) {
        if (definition.kind != DefinitionKind::declaration && definition.kind != DefinitionKind::parameter) continue;
        size_t first = definition.name;
        while (tokens[first - 1].kind == TokenKind::identifier || tokens[first - 1].is("*")) --first;
        if (outline.mentions({first, definition.name}, {"global", "__global"}))
            names.insert(tokens[definition.name].text);
    }
    return names;
}

std::optional<size_t> first_read_through(const Outline& outline, const Names& pointers) {
    const Tokens& tokens = outline.tokens();
    for (const Statement& statement : outline.statements()) {
        const bool is_compound = statement.kind == StatementKind::branch || statement.kind == StatementKind::loop;
        const TokenRange range = is_compound ? statement.test : statement.tokens;
        for (size_t i = range.first; i < range.end; ++i) {
            const bool is_element =
                tokens[i + 1].is("[") || tokens[i - 1].is("*") || (tokens[i + 1].is("-") && tokens[i + 2].is(">"));
            if (!pointers.contains(tokens[i].text) || !is_element || tokens[i - 1].is("&")) continue;
            const auto only_writes = [&](const Definition& each) { return each.name == i && !each.value.contains(i); };
            if (std::none_of(outline.definitions().begin(), outline.definitions().end(), only_writes)) return i;
        }
    }
    return std::nullopt;
}

TokenRange tokens_on(const Outline& outline, const SourceLine& line) {
    const Tokens& tokens = outline.tokens();
    const auto is_on_line = [&](size_t index) {
        return index < tokens.size() && tokens[index].line == line.number && !tokens[index].is_in_directive &&
               tokens[index].where() == line;
    };
    TokenRange range;
    while (range.first < tokens.size() && !is_on_line(range.first)) ++range.first;
    for (range.end = range.first; is_on_line(range.end);) ++range.end;
    return range;
}

}  // namespace gnomon::checking
