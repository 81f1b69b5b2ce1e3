// Each BSDF's sampled directions, against its own pdf.
#include <gtest/gtest.h>

#include <numbers>
#include <numeric>

#include "engine/compute/device_choice.h"
#include "kernels/common/path_types.h"
#include "tests/render/rig.h"

namespace gnomon::test {
namespace {

using std::numbers::pi;
/// The sphere of directions is binned into this many equal steps of z, times as many steps of azimuth.
constexpr uint32_t bins = 20;
constexpr uint32_t steps_in_a_bin = 40;
constexpr uint32_t draws = 100'000;

struct Case {
    std::string name;
    Material material;
    bool is_inside = false;

    friend std::ostream& operator<<(std::ostream& out, const Case& each) { return out << each.name; }
};

constexpr std::string_view source = R"(
#include "kernels/common/launch.h"
#include "kernels/shading/lobes.h"

kernel void try_bsdf(LAUNCH_PARAMETERS, float4 look, float4 more, float4 view, global const float* table, uint draws, global float4* values) {
    if (HAS_WORK) {
        const MaterialParams params = {(float3)(0.6f), (float3)(0), (float3)(0, 0, 1), look.x, look.y, look.z, look.w};
        const Layers layers = {more.x, more.y, more.z, more.w, view.w};
        const Bsdf bsdf = bsdf_of(&params, &layers, view.xyz, table);
        const float4 in = values[ITEM.x];
        values[ITEM.x] = draws ? with_w(sample_bsdf(&bsdf, in.xy, in.zw), 0) : evaluate_bsdf(&bsdf, in.xyz).pdf;
    }
    COUNT_COMPLETION;
})";

class Bsdfs : public testing::TestWithParam<Case> {
protected:
    static KernelSources sources() {
        KernelSources all;
        all.set("try_bsdf.cl", std::string(source));
        return all;
    }

    std::vector<vec4> run(const Material& material, double cosine, bool is_drawing, const std::vector<vec4>& inputs) {
        const Buffer<vec4> values(context, inputs, "a test");
        Kernel& kernel = compute.kernels.get(
            {"try_bsdf.cl", "try_bsdf"},
            Defines().with("HAS_SPHERES", 0).with("HAS_GLASS", 0).with("HAS_ONE_SIDED", 0).with("HAS_TINTS", 0));
        const double sine = std::sqrt(1 - cosine * cosine);
        compute.launcher.run([&] {
            compute.launcher.launch(
                kernel, {{static_cast<uint32_t>(inputs.size()), 1}, {64, 1}},
                vec4(material.metallic, material.roughness, material.specular, material.ior),
                vec4(material.transmission, material.coat, material.coat_roughness, material.thin),
                vec4(0.6 * sine, 0.8 * sine, cosine, GetParam().is_inside ? 1 / material.ior : material.ior), table,
                uint32_t{is_drawing}, values);
        });
        return values.read(inputs.size());
    }

    /// The last bin counts the samples that give no direction.
    std::vector<double> observed(const Material& material, double cosine) {
        Dice dice(1);
        const auto fraction = [&] { return std::floor(dice.unit() * 0x1p24) * 0x1p-24; };
        std::vector<vec4> randoms(draws);
        for (vec4& each : randoms) each = {fraction(), fraction(), fraction(), fraction()};
        std::vector<double> counts(bins * bins + 1);
        const auto bin = [](double value) { return std::min(static_cast<uint32_t>(value * bins), bins - 1); };
        for (const vec4& way : run(material, cosine, true, randoms)) {
            ++counts[way == vec4(0) ? bins * bins
                                    : bin((way.z + 1) / 2) * bins + bin(std::atan2(way.y, way.x) / (2 * pi) + 0.5)];
        }
        return counts;
    }

    std::vector<double> expected(const Material& material, double cosine) {
        constexpr uint32_t side = bins * steps_in_a_bin;
        std::vector<vec4> ways;
        for (uint32_t row = 0; row < side; ++row) {
            const double z = 2 * (row + 0.5) / side - 1;
            for (uint32_t column = 0; column < side; ++column) {
                const double angle = 2 * pi * ((column + 0.5) / side - 0.5);
                ways.emplace_back(std::sqrt(1 - z * z) * dvec2(std::cos(angle), std::sin(angle)), z, 0);
            }
        }
        const std::vector<vec4> pdfs = run(material, cosine, false, ways);
        std::vector<double> counts(bins * bins + 1);
        for (size_t i = 0; i < ways.size(); ++i)
            counts[i / side / steps_in_a_bin * bins + i % side / steps_in_a_bin] +=
                pdfs[i].x * 4 * pi * draws / (side * side);
        counts.back() = std::max(draws - std::accumulate(counts.begin(), counts.end(), 0.0), 0.0);
        return counts;
    }

    /// Pearson's statistic, in standard deviations above its mean. Bins with a low expected count are pooled.
    static double misfit(const std::vector<double>& seen, const std::vector<double>& wanted) {
        double statistic = 0;
        double freedom = 0;
        dvec2 pool(0);
        for (size_t i = 0; i < seen.size(); ++i) {
            if (wanted[i] < 10) {
                pool += dvec2(seen[i], wanted[i]);
            } else {
                statistic += std::pow(seen[i] - wanted[i], 2) / wanted[i];
                ++freedom;
            }
        }
        statistic += std::pow(pool.x - pool.y, 2) / std::max(pool.y, 10.0);
        return (statistic - freedom) / std::sqrt(2 * freedom);
    }

    Context context{choose_device(list_devices(), "")};
    Compute compute{context, sources()};
    /// It only sets the probabilities of the lobes, which the sampling and the pdf have in common.
    Buffer<float> table{context,
                        std::vector<float>(size_t{FIRST_GLASS_LAYER + GLASS_LAYERS} * ALBEDO_SIDE * ALBEDO_SIDE, 0.4F),
                        "a test"};
};

TEST_P(Bsdfs, SamplesFitTheirOwnPdfInAChiSquareTestAndNoOther) {
    Material other = GetParam().material;
    other.roughness *= 0.9F;
    other.coat_roughness *= 0.9F;
    if (other.specular + other.metallic + other.transmission + other.coat == 0) other.metallic = 0.3F;
    for (const double cosine : {0.9, 0.5, 0.15}) {
        const std::vector<double> seen = observed(GetParam().material, cosine);
        EXPECT_LT(misfit(seen, expected(GetParam().material, cosine)), 4) << cosine;
        if (cosine != 0.5) continue;
        EXPECT_GT(misfit(seen, expected(other, cosine)), 4);
    }
}

INSTANTIATE_TEST_SUITE_P(Each, Bsdfs,
                         testing::Values(Case{"diffuse", {}}, Case{"metal", {.metallic = 1, .roughness = 0.4F}},
                                         Case{"rough_metal", {.metallic = 1}},
                                         Case{"plastic", {.roughness = 0.5F, .specular = 1}},
                                         Case{"glass", {.roughness = 0.6F, .transmission = 1}},
                                         Case{"inside_glass", {.roughness = 0.6F, .transmission = 1}, true},
                                         Case{"thin_glass", {.roughness = 0.5F, .transmission = 1, .thin = true}},
                                         Case{"coat", {.coat = 1, .coat_roughness = 0.4F}},
                                         Case{"all_at_once",
                                              {.metallic = 0.3F,
                                               .roughness = 0.6F,
                                               .specular = 1,
                                               .transmission = 0.5F,
                                               .coat = 0.5F,
                                               .coat_roughness = 0.35F}}),
                         [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace gnomon::test
