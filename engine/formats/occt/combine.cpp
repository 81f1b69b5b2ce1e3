#include <BOPAlgo_BOP.hxx>
#include <Message_ProgressIndicator.hxx>
#include <Standard_Failure.hxx>
#include <TopExp_Explorer.hxx>
#include <algorithm>
#include <chrono>

#include "engine/formats/limits.h"
#include "engine/formats/occt/shapes.h"

namespace gnomon::occt {
namespace {

using ifc::Operation;

class Deadline : public Message_ProgressIndicator {
public:
    bool UserBreak() override { return std::chrono::steady_clock::now() > end_; }
    void Show(const Message_ProgressScope& /*scope*/, const bool /*force*/) override {}

private:
    std::chrono::steady_clock::time_point end_ =
        std::chrono::steady_clock::now() + std::chrono::seconds(limits::boolean_seconds);
};

struct Operand {
    TopoDS_Shape shape;
    ifc::Polyhedron polyhedron;

    bool is_solid() const { return TopExp_Explorer(shape, TopAbs_SOLID).More(); }
};

Operand operand_of(const ifc::Polyhedron& polyhedron) {
    const TopoDS_Shape shape = shape_of(polyhedron);
    return {shape, ifc::is_closed(polyhedron) ? polyhedron : polyhedron_of(shape)};
}

using Batch = std::vector<const Operand*>;

/// Operands that do not touch each other go into one operation, which is quicker. Those that do are safer in turn.
std::vector<Batch> batches_of(const std::vector<Operand>& operands) {
    std::vector<Batch> batches;
    std::vector<std::vector<Bounds>> boxes;
    for (const Operand& operand : operands) {
        const Bounds own = ifc::bounds_of(operand.polyhedron);
        const auto touches = [&](const Bounds& other) { return ifc::overlap(own, other, 10 * ifc::touching_distance); };
        size_t batch = 0;
        while (batch < boxes.size() && std::any_of(boxes[batch].begin(), boxes[batch].end(), touches)) ++batch;
        batches.resize(std::max(batches.size(), batch + 1));
        boxes.resize(batches.size());
        batches[batch].push_back(&operand);
        boxes[batch].push_back(own);
    }
    return batches;
}

/// Takes the faces that every tool near them lies in front of. Among them are the reveals of an opening that is cut
/// already, which lie in the tool's faces, and which a sheet would lose.
ifc::Polyhedron take_uncut_faces(ifc::Polyhedron& sheet, const std::vector<Operand>& tools) {
    const auto is_uncut = [&](const ifc::Face& face) {
        const dvec3 normal = glm::normalize(ifc::area_vector(face.rings[0], sheet.points));
        for (const Operand& tool : tools) {
            const std::vector<dvec3>& points = tool.polyhedron.points;
            const auto is_ahead = [&](const dvec3& point) {
                return glm::dot(point - sheet.points[face.rings[0][0]], normal) > -ifc::touching_distance;
            };
            Bounds box;
            for (const uint32_t point : face.rings[0]) box.grow(sheet.points[point]);
            if (ifc::overlap(box, ifc::bounds_of(tool.polyhedron), ifc::touching_distance) &&
                !std::all_of(points.begin(), points.end(), is_ahead))
                return false;
        }
        return true;
    };
    const auto rest = std::stable_partition(sheet.faces.begin(), sheet.faces.end(), is_uncut);
    ifc::Polyhedron uncut{sheet.points, {sheet.faces.begin(), rest}};
    sheet.faces.erase(sheet.faces.begin(), rest);
    return uncut;
}

class Combiner {
public:
    Combiner(Operation operation, Operand first) : operation_(operation), result_(std::move(first)) {}

    /// Returns the number of operands that failed.
    size_t apply(const Batch& batch) {
        if (result_.polyhedron.faces.empty() && operation_ != Operation::unite) return 0;
        // Whether nearly coincident faces are resolved depends on the tolerance, so others are tried.
        for (const double factor : {1.0, 0.01, 10.0}) {
            if (attempt(batch, factor * ifc::touching_distance)) return 0;
        }
        if (batch.size() == 1) return 1;
        const auto middle = batch.begin() + std::ssize(batch) / 2;
        const size_t failures = apply({batch.begin(), middle});
        return failures + apply({middle, batch.end()});
    }

    const ifc::Polyhedron& result() const { return result_.polyhedron; }

private:
    bool attempt(const Batch& batch, double tolerance) try {
        if (deadline_.UserBreak()) return false;
        BOPAlgo_BOP boolean;
        boolean.SetOperation(operation_ == Operation::subtract    ? BOPAlgo_CUT
                             : operation_ == Operation::intersect ? BOPAlgo_COMMON
                                                                  : BOPAlgo_FUSE);
        boolean.AddArgument(result_.shape);
        for (const Operand* operand : batch) boolean.AddTool(operand->shape);
        boolean.SetFuzzyValue(tolerance);
        boolean.SetNonDestructive(true);
        boolean.SetCheckInverted(false);
        boolean.SetToFillHistory(false);
        boolean.Perform(deadline_.Start());
        if (boolean.HasErrors()) return false;
        Operand next{boolean.Shape(), polyhedron_of(boolean.Shape())};
        if (!is_plausible(next, batch, tolerance)) return false;
        result_ = std::move(next);
        return true;
    } catch (const Standard_Failure&) {
        return false;
    }

    /// A solid must stay closed, with a volume that the operation can give.
    bool is_plausible(const Operand& next, const Batch& batch, double tolerance) const {
        if (!result_.is_solid()) return true;
        const double before = ifc::volume_of(result_.polyhedron);
        double others = 0;
        for (const Operand* operand : batch) others += ifc::volume_of(operand->polyhedron);
        double slack = 0;
        for (const ifc::Face& face : result_.polyhedron.faces)
            slack += tolerance * glm::length(ifc::area_vector(face.rings[0], result_.polyhedron.points));
        const double low = operation_ == Operation::subtract ? before - others
                           : operation_ == Operation::unite  ? before
                                                             : 0;
        const double high = operation_ == Operation::unite ? before + others : before;
        const double after = ifc::volume_of(next.polyhedron);
        return after >= std::max(low, 0.0) - slack && after <= high + slack && ifc::is_closed(next.polyhedron);
    }

    Operation operation_;
    Operand result_;
    Deadline deadline_;
};

}  // namespace

ifc::Combined combine(Operation operation, const ifc::Polyhedron& first, std::span<const ifc::Polyhedron> others) try {
    std::vector<Operand> operands;
    for (const ifc::Polyhedron& other : others) operands.push_back(operand_of(other));
    size_t failures = std::erase_if(operands, [](const Operand& operand) { return !operand.is_solid(); });
    Operand body = operand_of(first);
    ifc::Polyhedron uncut;
    if (operation == Operation::subtract && !body.is_solid()) {
        uncut = take_uncut_faces(body.polyhedron, operands);
        body.shape = shape_of(body.polyhedron);
    }
    Combiner combiner(operation, std::move(body));
    for (const Batch& batch : batches_of(operands)) failures += combiner.apply(batch);
    ifc::add_faces(uncut, combiner.result());
    return {std::move(uncut), failures};
} catch (const Standard_Failure&) {
    return {first, others.size()};
}

}  // namespace gnomon::occt
