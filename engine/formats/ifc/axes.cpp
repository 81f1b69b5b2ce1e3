#include "engine/formats/ifc/axes.h"

namespace gnomon::ifc {
namespace {

dmat4 read_frame(const Value& point, const Value& z, const Value& x) {
    return frame_of(point ? vector_of(point[0]) : dvec3(0), direction_or(z, {0, 0, 1}), direction_or(x, {1, 0, 0}));
}

}  // namespace

dvec3 vector_of(const Value& numbers) {
    return {numbers[0].number(), numbers[1].number(), numbers[2].number_or(0)};
}

dvec3 direction_or(const Value& direction, const dvec3& otherwise) {
    const dvec3 vector = direction ? vector_of(direction[0]) : dvec3(0);
    return vector == dvec3(0) ? otherwise : glm::normalize(vector);
}

dmat4 frame_of(const dvec3& origin, const dvec3& z, const dvec3& x) {
    dvec3 y = glm::cross(z, x);
    if (glm::length(y) < 1e-9) y = glm::cross(z, std::abs(z.y) < 0.9 ? dvec3(0, 1, 0) : dvec3(1, 0, 0));
    y = glm::normalize(y);
    return {dvec4(glm::cross(y, z), 0), dvec4(y, 0), dvec4(z, 0), dvec4(origin, 1)};
}

dmat4 matrix_of_axes(const Value& axes) {
    if (!axes) return dmat4(1);
    if (axes.type() == "IFCAXIS2PLACEMENT2D") return read_frame(axes[0], {}, axes[1]);
    return read_frame(axes[0], axes[1], axes[2]);
}

dmat4 matrix_of_operator(const Value& target) {
    if (!target) return dmat4(1);
    const bool is_flat = target.type().find("2D") != std::string_view::npos;
    dmat4 matrix = read_frame(target[2], is_flat ? Value() : target[4], target[0]);
    if (is_flat && !target[0] && target[1]) {
        const dvec3 y = direction_or(target[1], {0, 1, 0});
        matrix = frame_of(matrix[3], {0, 0, 1}, {y.y, -y.x, 0});
    }
    if (glm::dot(direction_or(target[1], matrix[1]), dvec3(matrix[1])) < 0) matrix[1] = -matrix[1];
    const double scale = target[3].number_or(1);
    matrix[0] *= scale;
    matrix[1] *= target[is_flat ? 4 : 5].number_or(scale);
    matrix[2] *= target[6].number_or(scale);
    return matrix;
}

}  // namespace gnomon::ifc
