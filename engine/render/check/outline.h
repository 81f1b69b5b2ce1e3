// The statements of an OpenCL C source, as far as they can be read without preprocessing it.
#pragma once

#include <optional>
#include <set>

#include "engine/user_kernel/signature.h"

namespace gnomon::checking {

/// The tokens from `first` up to, but without, `end`.
struct TokenRange {
    size_t first = 0;
    size_t end = 0;

    bool empty() const { return first >= end; }
    bool contains(size_t token) const { return token >= first && token < end; }
};

enum class StatementKind : uint8_t { expression, declaration, branch, loop, exit };

struct Statement {
    StatementKind kind = StatementKind::expression;
    TokenRange tokens;    ///< with its body, its `else` and its semicolon
    TokenRange test;      ///< the condition of a branch or a loop
    size_t function = 0;  ///< among the outline's functions
};

enum class DefinitionKind : uint8_t { assignment, declaration, parameter, result };

/// A place that gives a variable a value, or declares it without one. A `return` defines its function's name.
struct Definition {
    DefinitionKind kind = DefinitionKind::assignment;
    size_t name = 0;    ///< the token of the variable
    TokenRange target;  ///< such as `tile[i].x`; for a declaration, the name and its brackets
    TokenRange value;   ///< empty if there is none
    size_t place = 0;   ///< a token on its line, which no other definition has
    size_t end = 0;     ///< the semicolon of its statement, or for a parameter its function's opening brace
    size_t function = 0;
};

/// Such as `path->stack[top]`.
struct Subscript {
    TokenRange array;  ///< its `end` is the opening bracket
    size_t close = 0;
    size_t function = 0;
};

using Names = std::set<std::string_view>;

class Outline {
public:
    /// The text must outlive it.
    explicit Outline(std::string_view source);

    const Tokens& tokens() const { return tokens_; }
    /// Only those that have a body.
    const std::vector<FunctionHead>& functions() const { return functions_; }
    /// Each comes before those within it.
    const std::vector<Statement>& statements() const { return statements_; }
    const std::vector<Definition>& definitions() const { return definitions_; }
    const std::vector<Subscript>& subscripts() const { return subscripts_; }

    std::string spelling(TokenRange range) const { return tokens_.spelling(range.first, range.end); }
    Names names_in(TokenRange range) const;
    bool mentions(TokenRange range, const Names& names) const;
    bool mentions(const Names& names) const { return mentions({0, tokens_.size()}, names); }
    /// The pieces of a range between its outermost commas.
    std::vector<TokenRange> split_at_commas(TokenRange range) const;

private:
    /// The first token from `first` on that is one of these characters and in no bracket, or else `end`.
    size_t find_outermost(TokenRange range, std::string_view characters) const;
    /// Each of these returns the token after the statement.
    size_t read_statement(size_t first);
    size_t read_compound(size_t first, StatementKind kind);
    size_t read_simple(size_t first);
    void read_declarator(TokenRange range, DefinitionKind kind, size_t end);
    void read_assignment(TokenRange range);
    void read_subscripts(TokenRange body);

    Tokens tokens_;
    std::vector<FunctionHead> functions_;
    std::vector<Statement> statements_;
    std::vector<Definition> definitions_;
    std::vector<Subscript> subscripts_;
    size_t function_end_ = 0;
    size_t depth_ = 0;
};

}  // namespace gnomon::checking
