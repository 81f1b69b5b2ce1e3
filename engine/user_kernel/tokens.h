// A lexer for OpenCL C, and edits at its tokens. It does not preprocess, so a macro's body is read like any other code.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "engine/user_kernel/source_line.h"

namespace gnomon {

enum class TokenKind : uint8_t { identifier, number, literal, punctuation, comment, end };

struct Token {
    TokenKind kind = TokenKind::end;
    std::string_view text;  ///< a part of the source. Punctuation is one character
    std::string_view file;  ///< as the last #line directive spells it, with its escapes
    uint32_t line = 0;
    bool is_in_directive = false;
    bool starts_line = false;  ///< of the logical line, which a backslash continues

    bool is(std::string_view spelling) const { return text == spelling && kind != TokenKind::comment; }
    SourceLine where() const;
};

/// The tokens of a text, which must outlive them. Blocks under `#if 0` are left out.
class Tokens {
public:
    explicit Tokens(std::string_view source);

    /// Without the comments. An index past the end gives a token of the kind `end`.
    const Token& operator[](size_t index) const { return index < code_.size() ? code_[index] : end_; }
    size_t size() const { return code_.size(); }
    std::span<const Token> comments() const { return comments_; }

    /// The index of the bracket that closes the one at `open`, or `size()` if none does.
    size_t closing(size_t open) const;
    /// The tokens from `first` up to `end`, with one space wherever the source has a gap.
    std::string spelling(size_t first, size_t end) const;
    /// The name of the directive that starts at this token, such as "define". Empty if none does.
    std::string_view directive_at(size_t index) const;
    /// Whether the token is a name with an opening parenthesis after it, and not a member or a macro's own name.
    bool is_call(size_t index) const;

    std::string_view source() const { return source_; }

private:
    void leave_out_disabled_blocks();

    std::string_view source_;
    std::vector<Token> code_;
    std::vector<Token> comments_;
    Token end_;
};

/// Changes to a text at its tokens. Lines keep their numbers as long as no new text has a line break.
class Rewriter {
public:
    explicit Rewriter(const Tokens& tokens) : tokens_(tokens) {}

    void insert_before(size_t token, std::string_view text) { edits_[token].before += text; }
    void insert_after(size_t token, std::string_view text) { edits_[token].after += text; }
    void replace(size_t token, std::string_view text);

    std::string text() const;

private:
    struct TokenEdit {
        std::string before;
        std::string after;
        bool removes = false;
    };

    const Tokens& tokens_;
    std::map<size_t, TokenEdit> edits_;
};

/// A whole #line directive. The name may hold any character.
std::string line_directive(uint32_t number, std::string_view file);

}  // namespace gnomon
