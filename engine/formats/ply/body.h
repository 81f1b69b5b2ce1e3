#pragma once

#include <span>

#include "engine/formats/ply/header.h"
#include "engine/formats/progress.h"
#include "engine/formats/text/text_reader.h"

namespace gnomon::ply {

/// Reads the rows that follow the header, one at a time, in any encoding.
class Body {
public:
    Body(std::string_view bytes, const Header& header, Progress progress);

    /// `row` counts from 0 within the element, and is for messages.
    void read_row(const Element& element, size_t row);
    /// A value of the last row that was read, by the property's index in its element.
    double value(size_t property) const { return values_[property]; }
    std::span<const double> list(size_t property) const { return lists_[property]; }

    /// Whether anything but blanks and comments follows the row that was read last.
    bool has_more() const;
    /// Whether the file is text, and what follows starts with a number, as a row does.
    bool has_another_row() const;

    size_t bytes_left() const { return bytes_.size() - offset(); }
    /// Throws an error about the row that was read last, if there was one.
    [[noreturn]] void refuse(std::string_view cause) const;

private:
    TextReader at_next_row() const;
    size_t offset() const { return encoding_ == Encoding::text ? text_.offset() : offset_; }
    double read_value(Scalar type);
    void read_list(Scalar count_type, Scalar type, std::vector<double>& list);

    std::string_view bytes_;
    Encoding encoding_;
    Progress progress_;
    TextReader text_;
    size_t offset_;
    const Element* element_ = nullptr;
    size_t row_ = 0;
    std::vector<double> values_;
    std::vector<std::vector<double>> lists_;
};

}  // namespace gnomon::ply
