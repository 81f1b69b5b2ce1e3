#include "engine/formats/ply/body.h"

#include <cmath>

#include "engine/support/encoding.h"

namespace gnomon::ply {

Body::Body(std::string_view bytes, const Header& header, Progress progress)
    : bytes_(bytes),
      encoding_(header.encoding),
      progress_(std::move(progress)),
      text_(bytes, header.body_offset),
      offset_(header.body_offset) {}

inline double Body::read_value(Scalar type) {
    if (encoding_ == Encoding::text) return text_.number();
    if (size_of(type) > bytes_.size() - offset_) refuse("the file ends here; it may have been cut short");
    offset_ += size_of(type);
    return read_scalar(type, &bytes_[offset_ - size_of(type)], encoding_ == Encoding::big_endian);
}

void Body::read_list(Scalar count_type, Scalar type, std::vector<double>& list) {
    const double count = read_value(count_type);
    if (!(count >= 0) || count != std::floor(count)) refuse(fmt::format("a list cannot have {} entries", count));
    if (count > static_cast<double>(bytes_left())) {
        refuse(fmt::format("the file ends within a list of {} entries; it may have been cut short", count));
    }
    list.resize(static_cast<size_t>(count));
    for (double& entry : list) entry = read_value(type);
}

TextReader Body::at_next_row() const {
    TextReader ahead = text_;
    if (element_ != nullptr) ahead.next_line();
    while (!ahead.has_word() && !ahead.at_end()) ahead.next_line();
    return ahead;
}

bool Body::has_more() const {
    if (encoding_ == Encoding::text) return !at_next_row().at_end();
    return bytes_.find_first_not_of(std::string_view("\0\r\n ", 4), offset_) != std::string_view::npos;
}

bool Body::has_another_row() const {
    return encoding_ == Encoding::text && parse_number(at_next_row().word());
}

void Body::read_row(const Element& element, size_t row) {
    if (encoding_ == Encoding::text) text_ = at_next_row();
    element_ = &element;
    row_ = row;
    if (row % 65'536 == 0) {
        progress_.report(static_cast<double>(offset()) / static_cast<double>(bytes_.size()), "Reading PLY");
        values_.resize(element.properties.size());
        lists_.resize(element.properties.size());
    }
    size_t index = 0;
    for (const Property& property : element.properties) {
        if (property.count_type) {
            read_list(*property.count_type, property.type, lists_[index++]);
        } else {
            values_[index++] = read_value(property.type);
        }
    }
}

void Body::refuse(std::string_view cause) const {
    const std::string place =
        encoding_ == Encoding::text ? fmt::format("line {}", text_.line()) : fmt::format("byte {}", offset_);
    if (element_ == nullptr) fail("{}: {}", place, cause);
    fail("{}, {} {} of {}: {}", place, readable(element_->name), row_ + 1, element_->count, cause);
}

}  // namespace gnomon::ply
