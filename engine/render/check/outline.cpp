#include "engine/render/check/outline.h"

#include <algorithm>
#include <utility>

namespace gnomon::checking {
namespace {

bool is_among(const Token& token, std::string_view characters) {
    return token.kind == TokenKind::punctuation && characters.find(token.text) != std::string_view::npos;
}

bool is_name(const Token& token) {
    return token.kind == TokenKind::identifier;
}

}  // namespace

Outline::Outline(std::string_view source) : tokens_(source) {
    for (const FunctionHead& function : functions_in(tokens_)) {
        if (!tokens_[function.body].is("{")) continue;
        functions_.push_back(function);
        function_end_ = tokens_.closing(function.body);
        for (const TokenRange parameter : split_at_commas({function.name + 2, function.close})) {
            if (parameter.end > parameter.first + 1)
                read_declarator(parameter, DefinitionKind::parameter, function.body);
        }
        read_statement(function.body);
        read_subscripts({function.body, function_end_});
    }
}

Names Outline::names_in(TokenRange range) const {
    Names names;
    for (size_t i = range.first; i < range.end; ++i) {
        if (is_name(tokens_[i])) names.insert(tokens_[i].text);
    }
    return names;
}

bool Outline::mentions(TokenRange range, const Names& names) const {
    for (size_t i = range.first; i < range.end; ++i) {
        if (is_name(tokens_[i]) && names.contains(tokens_[i].text)) return true;
    }
    return false;
}

std::vector<TokenRange> Outline::split_at_commas(TokenRange range) const {
    std::vector<TokenRange> pieces;
    for (; !range.empty(); range.first = pieces.back().end + 1)
        pieces.push_back({range.first, find_outermost(range, ",")});
    return pieces;
}

size_t Outline::find_outermost(TokenRange range, std::string_view characters) const {
    for (size_t i = range.first; i < range.end; ++i) {
        if (tokens_[i].is_in_directive) continue;
        if (is_among(tokens_[i], characters)) return i;
        if (is_among(tokens_[i], "([{")) i = tokens_.closing(i);
    }
    return range.end;
}

size_t Outline::read_statement(size_t first) {
    constexpr size_t max_depth = 500;
    while (tokens_[first].is_in_directive) ++first;
    if (first >= function_end_ || depth_ > max_depth) return function_end_;
    const Token& token = tokens_[first];
    if (token.is("case") || (is_name(token) && tokens_[first + 1].is(":")))
        return find_outermost({first, function_end_}, ":") + 1;
    if (token.is("switch")) return tokens_.closing(first + 1) + 1;
    if (token.is("if")) return read_compound(first, StatementKind::branch);
    if (token.is("for") || token.is("while") || token.is("do")) return read_compound(first, StatementKind::loop);
    if (is_among(token, ";}") || token.is("else")) return first + 1;
    if (!token.is("{")) return read_simple(first);
    const size_t close = std::min(tokens_.closing(first), function_end_);
    ++depth_;
    for (size_t next = first + 1; next < close;) next = read_statement(next);
    --depth_;
    return close + 1;
}

size_t Outline::read_compound(size_t first, StatementKind kind) {
    const size_t index = statements_.size();
    statements_.push_back({kind, {first}, {}, functions_.size() - 1});
    ++depth_;
    const bool tests_last = tokens_[first].is("do");
    const size_t open = tests_last ? read_statement(first + 1) + 1 : first + 1;
    TokenRange test{open + 1, tokens_.closing(open)};
    size_t end = tests_last ? test.end + 2 : read_statement(test.end + 1);
    if (kind == StatementKind::branch && tokens_[end].is("else")) end = read_statement(end + 1);
    --depth_;
    if (tokens_[first].is("for")) {
        test.first = find_outermost(test, ";") + 1;
        test.end = find_outermost(test, ";");
    }
    statements_[index].tokens.end = end;
    statements_[index].test = test;
    return end;
}

size_t Outline::read_simple(size_t first) {
    // A macro may stand for the head of a loop.
    const size_t after_call =
        tokens_.is_call(first) && !tokens_[first].is("return") ? tokens_.closing(first + 1) + 1 : 0;
    if (after_call > 0 && (tokens_[after_call].is("{") || is_name(tokens_[after_call]))) return after_call;

    const size_t end = find_outermost({first, function_end_}, ";}");
    if (!tokens_[end].is(";")) return end;
    const size_t function = functions_.size() - 1;
    StatementKind kind = StatementKind::expression;
    if (tokens_[first].is("return")) {
        kind = StatementKind::exit;
        const size_t name = functions_.back().name;
        if (end > first + 1)
            definitions_.push_back(
                {DefinitionKind::result, name, {name, name + 1}, {first + 1, end}, first, end, function});
    } else if (tokens_[first].is("break") || tokens_[first].is("continue") || tokens_[first].is("goto") ||
               tokens_[first].is("typedef")) {
        return end + 1;
    } else if (is_name(tokens_[first]) &&
               (is_name(tokens_[first + 1]) || (tokens_[first + 1].is("*") && !tokens_[first + 2].is("=")))) {
        kind = StatementKind::declaration;
        for (const TokenRange piece : split_at_commas({first, end}))
            read_declarator(piece, DefinitionKind::declaration, end);
    } else {
        read_assignment({first, end});
    }
    statements_.push_back({kind, {first, end + 1}, {}, function});
    return end + 1;
}

void Outline::read_declarator(TokenRange range, DefinitionKind kind, size_t end) {
    const size_t equals = find_outermost(range, "=");
    const size_t name = find_outermost({range.first, equals}, "[") - 1;
    if (!range.contains(name) || !is_name(tokens_[name])) return;
    definitions_.push_back({kind, name, {name, equals}, {equals + 1, range.end}, name, end, functions_.size() - 1});
}

void Outline::read_assignment(TokenRange range) {
    size_t target_end = find_outermost(range, "=?,<>!");
    // The arrow of `ray->t = 0` is no comparison.
    while (tokens_[target_end].is(">") && tokens_[target_end - 1].is("-"))
        target_end = find_outermost({target_end + 1, range.end}, "=?,<>!");
    if (!tokens_[target_end].is("=") || tokens_[target_end + 1].is("=")) return;
    const bool is_compound = is_among(tokens_[target_end - 1], "+-*/%&|^");
    const TokenRange target{range.first, target_end - (is_compound ? 1 : 0)};
    size_t name = target.first;
    while (name < target.end && !is_name(tokens_[name])) ++name;
    if (name == target.end) return;
    definitions_.push_back({DefinitionKind::assignment,
                            name,
                            target,
                            {is_compound ? range.first : target_end + 1, range.end},
                            target_end,
                            range.end,
                            functions_.size() - 1});
}

void Outline::read_subscripts(TokenRange body) {
    std::set<size_t> declared;
    for (const Definition& definition : definitions_) {
        if (definition.kind == DefinitionKind::declaration) declared.insert(definition.name);
    }
    for (size_t first = body.first; first < body.end; ++first) {
        const bool is_member = tokens_[first - 1].is(".") || (tokens_[first - 1].is(">") && tokens_[first - 2].is("-"));
        if (!is_name(tokens_[first]) || tokens_[first].is_in_directive || is_member || declared.contains(first))
            continue;
        for (size_t next = first + 1; next < body.end;) {
            if (tokens_[next].is("[")) {
                subscripts_.push_back({{first, next}, tokens_.closing(next), functions_.size() - 1});
                next = subscripts_.back().close + 1;
            } else if (tokens_[next].is(".") || (tokens_[next].is("-") && tokens_[next + 1].is(">"))) {
                next += tokens_[next].is(".") ? 2 : 3;
            } else {
                break;
            }
        }
    }
}

}  // namespace gnomon::checking
