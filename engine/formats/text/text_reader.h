#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/support/error.h"

namespace gnomon {

/// Parses a real number in any spelling that exporters write, including a decimal comma, whatever the locale.
std::optional<double> parse_number(std::string_view word);

/// A tokeniser for lines of words. A line ends with LF, CRLF or CR, and a backslash continues it. A word that starts
/// with # starts a comment.
class TextReader {
public:
    /// Starts `offset` bytes in. Lines are still counted from the top.
    explicit TextReader(std::string_view text, size_t offset = 0)
        : begin_(text.data()), at_(begin_ + offset), end_(begin_ + text.size()) {}

    bool at_end() const { return at_ == end_; }
    size_t offset() const { return static_cast<size_t>(at_ - begin_); }
    double fraction_read() const { return static_cast<double>(offset()) / static_cast<double>(end_ - begin_ + 1); }

    /// Moves to the line's next word, and returns whether there is one.
    bool has_word() {
        while (at_ != end_ && *at_ == ' ') ++at_;
        if (at_ != end_ && *at_ > '#' && *at_ != '\\') return true;
        skip_blanks();
        return at_ != end_ && !is_line_end(*at_) && *at_ != '#';
    }
    /// Reads the next word, which is empty at the end of the line.
    std::string_view word();
    /// Reads the rest of the line, including any comment, without the blanks around it.
    std::string_view rest();
    /// The rest of the line as a name, in which only a # that stands alone starts a comment.
    std::string_view name();
    void next_line();

    double number();
    /// Stops at the first character that is not a digit, which need not be a blank.
    int64_t integer();
    /// Consumes the very next character if it is `wanted`, and returns whether it was.
    bool take(char wanted) {
        const bool found = at_ != end_ && *at_ == wanted;
        at_ += found ? 1 : 0;
        return found;
    }
    bool at_word_end() const { return at_ == end_ || ends_word(at_); }

    /// The current line's number. It is counted from the top on each call, so use it for messages only.
    size_t line() const;
    template <class... Args>
    [[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) const {
        fail("line {}: {}", line(), fmt::format(format, std::forward<Args>(args)...));
    }

private:
    static bool is_line_end(char c) { return c == '\n' || c == '\r'; }
    bool ends_word(const char* at) const {
        return static_cast<uint8_t>(*at) <= ' ' || ((*at == '\\' || *at == '\xC2') && blank_length(at) > 0);
    }
    /// The length of the blank or the line continuation at `at`, or 0 if there is none.
    size_t blank_length(const char* at) const;
    void skip_blanks();
    [[noreturn]] void refuse_word(std::string_view wanted);

    const char* begin_;
    const char* at_;
    const char* end_;
};

/// `text` up to the first # that follows a blank. With `only_alone`, the # must be followed by a blank too. A # with
/// only a number after it belongs to the name, as in "Material #25" and "Brick # 1".
std::string_view without_comment(std::string_view text, bool only_alone = false);

}  // namespace gnomon
