#pragma once

#include <fmt/format.h>

#include "tests/formats/loading.h"

namespace gnomon::test {

/// Tests that write IFC files in millimetres. Each function adds entities, and returns a reference to the last.
class Building : public Loading {
protected:
    template <class... Args>
    std::string add(fmt::format_string<Args...> format, Args&&... args) {
        const std::string entity = fmt::format(format, std::forward<Args>(args)...);
        entities += fmt::format("#{}={};\n", ++last_id_, entity);
        return fmt::format("#{}", last_id_);
    }

    // These take metres.
    std::string point(const dvec3& at);
    std::string direction(const dvec3& toward);
    std::string axes(const dvec3& origin, const dvec3& z = {0, 0, 1}, const dvec3& x = {1, 0, 0});
    std::string polyline(const std::vector<dvec3>& points);
    std::string extruded(const std::string& profile, double height);
    std::string block(const dvec3& low, const dvec3& high);
    /// The same as a faceted B-rep, each of whose faces has its own points. The first `inverted` are wound inward.
    std::string faceted_block(const dvec3& low, const dvec3& high, int inverted = 0);
    std::string half_space(const dvec3& origin, const dvec3& outward);

    /// A product whose body has these items, or that has no body. Its GlobalId is its name, padded with zeros.
    std::string product(const std::string& type, const std::string& name, const std::string& items = "",
                        const std::string& placement = "#3");
    std::string opening(const std::string& host, const std::string& item);
    void aggregate(const std::string& whole, const std::string& parts);

    /// Opens the entities so far, and starts again.
    Scene open(const std::string& schema = "IFC4");
    /// Opens a building of one element with this item.
    Scene open_item(const std::string& item);

    std::string entities;

private:
    int last_id_ = 1000;
};

double volume_of(const Scene& scene);
/// Whether every edge of a triangle is traversed as often in one direction as in the other.
bool is_watertight(const Scene& scene);
/// Matches a scene without warnings that is closed, and has that volume and area within a fraction of them.
testing::Matcher<Scene> is_solid(double volume, double area, double tolerance = 1e-5);

}  // namespace gnomon::test
