#include "engine/render/check/instruments.h"

#include <sstream>

#include "engine/compute/sources.h"
#include "engine/support/text.h"

namespace gnomon::checking {
namespace {

/// Whether evaluating the tokens a second time could change anything.
bool has_side_effects(const Outline& outline, TokenRange range) {
    const std::string text = outline.spelling(range);
    return text.find("++") != std::string::npos || text.find("--") != std::string::npos ||
           text.find('=') != std::string::npos || text.find("atom") != std::string::npos;
}

}  // namespace

std::vector<Note> notes_in(std::string_view output) {
    constexpr std::string_view mark = "gnomon-note ";
    std::vector<Note> notes;
    for (const std::string_view line : split(output, '\n')) {
        const size_t start = line.find(mark);
        if (start == std::string_view::npos) continue;
        std::istringstream numbers(std::string(line.substr(start + mark.size())));
        Note note;
        if (numbers >> note.source >> note.token >> note.item.x >> note.item.y >> note.value >> note.count)
            notes.push_back(note);
    }
    return notes;
}

std::string simulable_text(const Outline& outline) {
    const Tokens& tokens = outline.tokens();
    const Names vectors{"float3", "float4", "int3", "int4", "uint3", "uint4"};
    const Names stores_twice{"fract", "modf", "sincos"};
    const auto count_parts = [&](size_t open) {
        return outline.split_at_commas({open + 1, tokens.closing(open)}).size();
    };
    Rewriter rewriter(tokens);
    for (const FunctionHead& function : outline.functions()) {
        const size_t end = tokens.closing(function.body);
        for (size_t i = function.body; i < end; ++i) {
            const std::string_view name = tokens[i].text;
            if (stores_twice.contains(name) && tokens.is_call(i) && count_parts(i + 1) == 2 &&
                !has_side_effects(outline, {i, tokens.closing(i + 1)}))
                rewriter.insert_before(i, "gnomon_");
            if (!vectors.contains(name) || !tokens[i - 1].is("(") || !tokens[i + 1].is(")") || !tokens[i + 2].is("("))
                continue;
            if (const size_t parts = count_parts(i + 2); parts == 1 || parts >= static_cast<size_t>(name.back() - '0'))
                continue;
            rewriter.replace(i - 1, "_g");
            rewriter.replace(i + 1, "");
        }
    }
    return KernelSources().expand("simulated_calls.h") + rewriter.text();
}

void Instrumenter::limit_loops(uint32_t max_trips) {
    max_trips_ = max_trips;
    for (const Statement& loop : outline_.statements()) {
        if (loop.kind != StatementKind::loop || !is_wanted(loop.tokens.first)) continue;
        const size_t first = loop.tokens.first;
        // A loop of one trip declares the counter wherever a statement may stand.
        rewriter_.insert_before(
            first,
            fmt::format("for (uint gnomon_trips{0} = 0, gnomon_once{0} = 1; gnomon_once{0}; gnomon_once{0} = 0) ",
                        first));
        rewriter_.insert_after(loop.test.first - 1, loop.test.empty() ? "(1" : "(");
        rewriter_.insert_before(loop.test.end,
                                fmt::format(") && gnomon_loops_on({}, ++gnomon_trips{})", site(first), first));
    }
}

void Instrumenter::test_bounds(const std::map<size_t, size_t>& lengths) {
    for (const Subscript& subscript : outline_.subscripts()) {
        // The address just past an array may be taken.
        if (outline_.tokens()[subscript.array.first - 1].is("&") &&
            !outline_.tokens()[subscript.array.first - 2].is("&"))
            continue;
        const size_t open = subscript.array.end;
        const auto known = lengths.find(open);
        rewriter_.insert_after(open, fmt::format("gnomon_checked_index({}, (", site(open)));
        rewriter_.insert_before(subscript.close,
                                known != lengths.end()
                                    ? fmt::format("), {}L)", known->second)
                                    : fmt::format("), gnomon_LENGTH({}))", outline_.spelling(subscript.array)));
    }
}

void Instrumenter::test_divisors() {
    const Tokens& tokens = outline_.tokens();
    for (const FunctionHead& function : outline_.functions()) {
        for (size_t i = function.body, body_end = tokens.closing(function.body); i < body_end; ++i) {
            if (tokens[i].is_in_directive || (!tokens[i].is("/") && !tokens[i].is("%"))) continue;
            const size_t first = i + (tokens[i + 1].is("=") ? 2 : 1);
            // The divisor is a run of names, members and brackets, which covers casts and calls.
            size_t end = first;
            for (;; ++end) {
                if (tokens[end].is("(") || tokens[end].is("[")) {
                    end = tokens.closing(end);
                } else if (tokens[end].is("-") && tokens[end + 1].is(">")) {
                    ++end;
                } else if (tokens[end].kind != TokenKind::identifier && !tokens[end].is(".")) {
                    break;
                }
            }
            const bool is_whole = tokens[end].kind != TokenKind::number && (first == i + 1 || tokens[end].is(";"));
            if (end == first || !is_whole || has_side_effects(outline_, {first, end})) continue;
            rewriter_.insert_before(first, fmt::format(" gnomon_DIVISOR({}, (", site(i)));
            rewriter_.insert_after(end - 1, "))");
        }
    }
}

void Instrumenter::note_non_finite_values() {
    const Tokens& tokens = outline_.tokens();
    for (const Definition& definition : outline_.definitions()) {
        if (!is_wanted(definition.place)) continue;
        const auto note = [&](std::string_view value) {
            return fmt::format("gnomon_NOTE_VALUE({}, ({}))", site(definition.place), value);
        };
        const std::string_view type = tokens[definition.name - 1].text;
        if (definition.kind == DefinitionKind::assignment) {
            if (!has_side_effects(outline_, definition.target))
                rewriter_.insert_before(definition.end, ", " + note(outline_.spelling(definition.target)));
        } else if (definition.kind == DefinitionKind::result) {
            if (!type.starts_with("float")) continue;
            rewriter_.replace(definition.place, fmt::format("{{ const {} gnomon_result = (", type));
            rewriter_.replace(definition.end, fmt::format("); {}; return gnomon_result; }}", note("gnomon_result")));
        } else if (definition.kind == DefinitionKind::parameter ? type.starts_with("float")
                                                                : !definition.value.empty()) {
            rewriter_.insert_after(definition.end, fmt::format(" {};", note(tokens[definition.name].text)));
        }
    }
}

void Instrumenter::note_ways_to(const Names& names) {
    for (const Statement& statement : outline_.statements()) {
        const TokenRange range = statement.tokens;
        const std::string note = fmt::format("gnomon_note({}, 0, 0)", site(range.first));
        if (statement.kind == StatementKind::exit) {
            rewriter_.insert_before(range.first, fmt::format("{{ {}; ", note));
            rewriter_.insert_after(range.end - 1, " }");
        } else if (statement.kind != StatementKind::declaration && outline_.mentions(range, names)) {
            const bool has_test = statement.kind != StatementKind::expression;
            if (!has_test || !statement.test.empty())
                rewriter_.insert_before(has_test ? statement.test.first : range.first, note + ", ");
        }
    }
}

void Instrumenter::mirror_groups() {
    mirrors_ = true;
    // A compiler may keep a `local` scalar in each work-item's register, which hides a race on it.
    for (const Statement& each : outline_.statements()) {
        if (each.kind == StatementKind::declaration && outline_.mentions(each.tokens, {"local", "__local"}) &&
            outline_.spelling(each.tokens).find_first_of("*[") == std::string::npos)
            rewriter_.insert_before(each.tokens.first, "volatile ");
    }
}

std::string Instrumenter::text() const {
    const std::string is_noted = noted_ ? fmt::format("(x - {}U < {}U && y - {}U < {}U)", noted_->x, noted_->size.width,
                                                      noted_->y, noted_->size.height)
                                        : "1";
    return fmt::format("#define gnomon_IS_NOTED {}\n#define gnomon_MAX_TRIPS {}U\n#define gnomon_MIRRORS {:d}\n{}{}",
                       is_noted, max_trips_, mirrors_, KernelSources().expand("check_notes.h"), rewriter_.text());
}

}  // namespace gnomon::checking
