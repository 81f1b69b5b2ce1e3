#include "engine/user_kernel/tokens.h"

#include <algorithm>
#include <charconv>

namespace gnomon {
namespace {

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool is_name_letter(char letter) {
    return letter == '_' || is_digit(letter) || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

/// The length of the backslash and the line break that `text` starts with, or 0.
size_t splice_length(std::string_view text) {
    return text.starts_with("\\\n") ? 2 : text.starts_with("\\\r\n") ? 3 : 0;
}

/// The length of a comment or literal, which ends after `quote` or else with its line.
size_t length_up_to(std::string_view text, char quote) {
    size_t at = 1;
    while (at < text.size() && text[at] != '\n' && text[at] != quote) {
        const bool escapes = text[at] == '\\' && quote != '\n';
        at += std::max<size_t>(splice_length(text.substr(at)), escapes ? 2 : 1);
    }
    return std::min(at + (at < text.size() && text[at] != '\n' ? 1 : 0), text.size());
}

std::pair<TokenKind, size_t> scan(std::string_view text) {
    if (text.starts_with("//")) return {TokenKind::comment, length_up_to(text, '\n')};
    if (text.starts_with("/*")) return {TokenKind::comment, std::min(text.find("*/", 2), text.size() - 2) + 2};
    if (text[0] == '"' || text[0] == '\'') return {TokenKind::literal, length_up_to(text, text[0])};
    if (!is_name_letter(text[0])) return {TokenKind::punctuation, 1};
    const bool is_number = is_digit(text[0]);
    size_t length = 1;
    while (length < text.size() && (is_name_letter(text[length]) || (is_number && text[length] == '.'))) ++length;
    return {is_number ? TokenKind::number : TokenKind::identifier, length};
}

/// If the directive is a #line, makes `state` say what it does.
void follow_line_directive(std::span<const Token> directive, Token& state) {
    if (directive.size() < 3 || !directive[1].is("line") || directive[2].kind != TokenKind::number) return;
    const std::string_view number = directive[2].text;
    std::from_chars(number.data(), number.data() + number.size(), state.line);
    if (directive.size() > 3 && directive[3].text.size() >= 2)
        state.file = directive[3].text.substr(1, directive[3].text.size() - 2);
}

}  // namespace

SourceLine Token::where() const {
    std::string name;
    for (size_t i = 0; i < file.size(); ++i) name += file[file[i] == '\\' && i + 1 < file.size() ? ++i : i];
    return {name, line};
}

Tokens::Tokens(std::string_view source) : source_(source) {
    Token next{.line = 1, .starts_line = true};
    size_t line_start = 0;
    for (std::string_view rest = source; !rest.empty();) {
        size_t length = std::max<size_t>(splice_length(rest), 1);
        if (length > 1) {
            ++next.line;
        } else if (rest[0] == '\n') {
            ++next.line;
            if (next.is_in_directive) follow_line_directive(std::span(code_).subspan(line_start), next);
            next.is_in_directive = false;
            next.starts_line = true;
            line_start = code_.size();
        } else if (std::string_view(" \t\r\f\v").find(rest[0]) == std::string_view::npos) {
            std::tie(next.kind, length) = scan(rest);
            next.text = rest.substr(0, length);
            if (next.starts_line && next.is("#")) next.is_in_directive = true;
            (next.kind == TokenKind::comment ? comments_ : code_).push_back(next);
            next.starts_line = next.starts_line && next.kind == TokenKind::comment;
            next.line += static_cast<uint32_t>(std::count(next.text.begin(), next.text.end(), '\n'));
        }
        rest.remove_prefix(length);
    }
    end_ = {.text = source.substr(source.size()), .file = next.file, .line = next.line, .starts_line = true};
    leave_out_disabled_blocks();
}

void Tokens::leave_out_disabled_blocks() {
    std::vector<Token> kept;
    int depth = 0;  // of conditionals, counted from the one that is disabled
    for (size_t i = 0; i < code_.size(); ++i) {
        const std::string_view directive = directive_at(i);
        if (depth > 0) {
            depth += static_cast<int>(directive.starts_with("if")) - static_cast<int>(directive == "endif");
            if (depth == 1 && directive.starts_with("el")) depth = 0;
        } else if (directive == "if" && (*this)[i + 2].is("0") && (*this)[i + 3].starts_line) {
            // The directive's own first tokens stay, to match its #else and its #endif.
            kept.insert(kept.end(), {code_[i], code_[i + 1]});
            depth = 1;
        }
        if (depth == 0) kept.push_back(code_[i]);
    }
    code_ = std::move(kept);
}

size_t Tokens::closing(size_t open) const {
    const std::string_view opener = (*this)[open].text;
    const std::string_view closer = opener == "(" ? ")" : opener == "[" ? "]" : "}";
    int depth = 0;
    for (size_t i = open; i < size(); ++i) {
        depth += static_cast<int>(code_[i].is(opener)) - static_cast<int>(code_[i].is(closer));
        if (depth == 0) return i;
    }
    return size();
}

std::string Tokens::spelling(size_t first, size_t end) const {
    std::string text;
    for (size_t i = first; i < std::min(end, size()); ++i) {
        if (i > first && code_[i - 1].text.data() + code_[i - 1].text.size() != code_[i].text.data()) text += ' ';
        text += code_[i].text;
    }
    return text;
}

std::string_view Tokens::directive_at(size_t index) const {
    const Token& name = (*this)[index + 1];
    return (*this)[index].starts_line && (*this)[index].is("#") && !name.starts_line ? name.text : "";
}

bool Tokens::is_call(size_t index) const {
    return (*this)[index].kind == TokenKind::identifier && (*this)[index + 1].is("(") && !(*this)[index - 1].is(".") &&
           directive_at(index - 2) != "define";
}

void Rewriter::replace(size_t token, std::string_view text) {
    edits_[token].removes = true;
    insert_before(token, text);
}

std::string Rewriter::text() const {
    const std::string_view source = tokens_.source();
    std::string result;
    size_t copied = 0;
    for (const auto& [index, edit] : edits_) {
        const std::string_view token = tokens_[index].text;
        const auto start = static_cast<size_t>(token.data() - source.data());
        result.append(source.substr(copied, start - copied)).append(edit.before);
        result.append(edit.removes ? "" : token).append(edit.after);
        copied = start + token.size();
    }
    return result.append(source.substr(copied));
}

std::string line_directive(uint32_t number, std::string_view file) {
    std::string escaped;
    for (const char letter : file) {
        // Two question marks could start a trigraph.
        if (letter == '"' || letter == '\\' || letter == '?') escaped += '\\';
        escaped += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
    return fmt::format("#line {} \"{}\"\n", number, escaped);
}

}  // namespace gnomon
