#include <fmt/format.h>
#include <gmock/gmock.h>

#include "engine/formats/load.h"
#include "engine/scene/transforms.h"
#include "tests/audit/planting.h"
#include "tests/render/rig.h"
#include "tests/support/instances.h"

namespace gnomon::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

const Camera outside{{0, 6, 12}, {0, 0, 0}};
const dvec3 toward_sun(0.3, 1, -0.8);

Mesh joined(const std::vector<Mesh>& meshes) {
    Mesh all;
    for (const Mesh& mesh : meshes) {
        for (const uvec3& triangle : mesh.triangles) all.triangles.push_back(triangle + uvec3(all.positions.size()));
        all.positions.insert(all.positions.end(), mesh.positions.begin(), mesh.positions.end());
    }
    return all;
}

/// A sheet whose height along Z follows `wave`.
Mesh curtain(const dvec3& foot, double width, double height, double wave) {
    Mesh mesh = floor_mesh(0.5, 40);
    for (dvec3& at : mesh.positions)
        at = foot + dvec3(width * at.x, height * (at.z + 0.5), wave * std::sin(40 * at.x + 2 * at.z));
    return mesh;
}

Light lamp_at(const dvec3& position) {
    return {.kind = LightKind::point, .name = "Bulb", .position = position, .intensity = 5};
}

/// The meshes on a floor, which is object 0, in the sun.
AuditRequest yard(std::vector<Mesh> meshes, const std::vector<Light>& lamps = {}, const Camera& camera = outside) {
    meshes.insert(meshes.begin(), floor_mesh(6));
    AuditRequest request{scene_of(meshes), sunlit(camera, toward_sun)};
    std::vector<Light>& lights = request.settings.lighting.lights;
    lights.insert(lights.end(), lamps.begin(), lamps.end());
    return request;
}

class Audit : public testing::Test {
protected:
    std::vector<AuditFinding> findings(const AuditRequest& request) { return audit_in(session_, request).findings; }

    std::vector<std::string> problems(const AuditRequest& request) {
        std::vector<std::string> texts;
        for (const AuditFinding& finding : findings(request)) texts.push_back(finding.problem);
        return texts;
    }

    AuditFinding only(ShadowFault kind, const AuditRequest& request) {
        const std::vector<AuditFinding> found = findings(request);
        EXPECT_EQ(found.size(), 1U) << testing::PrintToString(problems(request));
        EXPECT_EQ(found.at(0).kind, kind);
        return found.at(0);
    }

    RenderSession& session() { return session_; }

private:
    RenderSession session_{default_device(), Scene()};
};

TEST_F(Audit, FindsNothingInTheBuiltInGarden) {
    const Scene garden = builtin_scene();
    EXPECT_THAT(problems({garden, settings_for(garden, 1)}), IsEmpty());
}

TEST_F(Audit, FindsNothingInAnEmptySceneOrAmongSpheres) {
    EXPECT_THAT(problems({Scene(), sunlit(outside, toward_sun)}), IsEmpty());
    EXPECT_THAT(problems({sphere_cloud(200, 1), sunlit(outside, toward_sun)}), IsEmpty());
}

TEST_F(Audit, SolidsThatTouchOrCrossAreNoFault) {
    const std::vector<Mesh> solids{box({-3, 0, 0}, {-2, 1, 1}),     box({-3, 1, 0}, {-2, 2, 1}),
                                   box({-2, 0, 0}, {-1, 1, 1}),     box({0, 0, 0}, {3, 2, 0.2}),
                                   box({2.8, 0, 0}, {3, 2, 3}),     box({-4, 0, -4}, {-2, 0.002, -2}),
                                   box({1, -0.5, -3}, {2, 0.5, -2})};
    EXPECT_THAT(problems(yard(solids)), IsEmpty());
    EXPECT_THAT(problems(yard({joined(solids)})), IsEmpty());
}

TEST_F(Audit, LatticesFencesAndFurnitureOnFeetAreNoFault) {
    std::vector<Mesh> bars;
    for (int index = 0; index < 12; ++index) {
        const double at = 0.25 * index;
        bars.push_back(box({at, 0, 0}, {at + 0.1, 2.85, 0.03}));
        bars.push_back(box({0, at, 0}, {2.85, at + 0.1, 0.03}));
        bars.push_back(box({at - 4, 0, 2}, {at - 3.76, 1.8, 2.02}));
        bars.push_back(box({2 * at - 5, 0, -3}, {2 * at - 4.51, 2, -2.98}));
    }
    std::vector<Mesh> chest{box({3, 0.04, 3}, {4.5, 1.2, 3.8})};
    for (const dvec2& foot : {dvec2(3.1, 3.1), dvec2(4.3, 3.1), dvec2(3.1, 3.6), dvec2(4.3, 3.6)})
        chest.push_back(box({foot.x, 0, foot.y}, {foot.x + 0.1, 0.04, foot.y + 0.1}));
    bars.push_back(joined(chest));
    EXPECT_THAT(problems(yard(bars)), IsEmpty());
    EXPECT_THAT(problems(yard({joined(bars)})), IsEmpty());
    EXPECT_THAT(problems(yard(chest)), IsEmpty());
}

TEST_F(Audit, LeavesClothAndPostersAreNoFault) {
    const Mesh leaves = soup(3000, 0.2, 1).placed(1, 0, {3, 2, -2});
    const Mesh banner = quad({-5, 1, 4}, {1, 0, 0}, {0, 2, 0});
    AuditRequest request = yard({quad({-1, 1, -3.799}, {1, 0, 0}, {0, 0.7, 0}), box({-3, 0, -4}, {1, 3, -3.8}), leaves,
                                 curtain({-2, 0.02, 0}, 3, 2.5, 0.08), curtain({-2, 0.02, 0.03}, 3, 2.5, 0.08),
                                 joined({banner, inside_out(banner)})});
    request.scene.materials[1].color = {1, 0, 0};
    EXPECT_THAT(problems(request), IsEmpty());
}

TEST_F(Audit, ALampInARoomOrUnderAnOpenShadeIsNotShutIn) {
    const Mesh room = box({-4, -0.1, -4}, {4, 3, 4});
    const Mesh table = box({-1, 0, -1}, {1, 0.8, 1});
    const Camera inside{{3, 1.6, 3}, {0, 1, 0}};
    EXPECT_THAT(problems(yard({inside_out(room), table}, {lamp_at({0, 2.5, 0})})), IsEmpty());
    EXPECT_THAT(problems(yard({room, table}, {lamp_at({0, 2.5, 0})}, inside)), IsEmpty());

    Mesh shade = ball(12).placed(0.2, 0, {0, 2, 0});
    std::erase_if(shade.triangles, [&](const uvec3& corners) { return shade.positions[corners.x].y < 1.9; });
    EXPECT_THAT(problems(yard({shade, box({-0.02, 2.19, -0.02}, {0.02, 3, 0.02}), box({-2, 3, -2}, {2, 3.1, 2}), table},
                              {lamp_at({0, 2, 0})})),
                IsEmpty());
}

TEST_F(Audit, ALampIsShutInUnlessItsGlobeLetsLightThrough) {
    AuditRequest request = yard({ball(8).placed(0.2, 0, {1, 1.5, 0})}, {lamp_at({1, 1.5, 0})});
    const AuditFinding finding = only(ShadowFault::enclosed_light, request);
    EXPECT_THAT(finding.objects, ElementsAre(1));
    EXPECT_EQ(finding.light_name, "Bulb");
    EXPECT_EQ(finding.mend, Mend::no_shadow);

    request.scene.objects[1].casts_shadow = false;
    EXPECT_THAT(problems(request), IsEmpty());
    request.scene.objects[1].casts_shadow = true;
    request.scene.materials[1].transmission = 1;
    EXPECT_THAT(problems(request), IsEmpty());
}

TEST_F(Audit, ALampInAWallIsNotMendedByTakingTheWallsShadow) {
    const AuditFinding finding =
        only(ShadowFault::enclosed_light, yard({box({-4, 0, 0}, {4, 3, 0.2})}, {lamp_at({1, 2, 0.15})}));
    EXPECT_THAT(finding.objects, ElementsAre(1));
    EXPECT_EQ(finding.mend, std::nullopt);
}

TEST_F(Audit, ACopyOfAFaceIsNamedFirstAndHidingItMendsIt) {
    for (const double offset : {0.0, 2e-4, -2e-4}) {
        // The copy is cut into triangles along the other diagonal.
        AuditRequest request = yard({quad({-1, 0.5 + offset, 1}, {2, 0, 0}, {0, 0, -1}), box({-1, 0, 0}, {1, 0.5, 1})});
        const AuditFinding finding = only(ShadowFault::doubled_face, request);
        EXPECT_THAT(finding.objects, ElementsAre(1, 2));
        EXPECT_THAT(finding.problem, HasSubstr(offset == 0 ? "exactly on" : "only 0.0002 from"));
        ASSERT_THAT(finding.mended_objects, ElementsAre(1));
        request.scene.objects[1].hidden = true;
        EXPECT_THAT(problems(request), IsEmpty());
    }
}

TEST_F(Audit, ACopyOfACrateOnTheFloorCanBeHidden) {
    const Mesh crate = box({0, 0, 0}, {1, 1, 1});
    EXPECT_THAT(only(ShadowFault::doubled_face, yard({crate, crate})).mended_objects, ElementsAre(2));
}

TEST_F(Audit, AMarkingJustAboveTheRoadIsNoCopyOfIt) {
    EXPECT_THAT(problems(yard({quad({-3, 0.002, 0.1}, {6, 0, 0}, {0, 0, -0.2})})), IsEmpty());
}

TEST_F(Audit, AVastGroundHidesNoGap) {
    const Scene scene = scene_of({floor_mesh(500), box({-2, 0.02, 0}, {2, 2.5, 0.1}), box({3, 0, 2}, {4, 1, 3})});
    EXPECT_THAT(only(ShadowFault::gap, {scene, sunlit(outside, toward_sun)}).objects, ElementsAre(1, 0));
}

TEST_F(Audit, TwoStraysSideBySideAreOneFinding) {
    const dvec3 far_up = 40.0 * toward_sun;
    const Mesh cube = box(dvec3(0), dvec3(0.3));
    const AuditRequest request =
        yard({box({3, 0, 3}, {4, 1, 4}), cube.placed(1, 0, far_up), cube.placed(1, 0, far_up + dvec3(0.5, 0, 0))});
    EXPECT_THAT(only(ShadowFault::stray_blocker, request).mended_objects, ElementsAre(2, 3));
}

TEST_F(Audit, FacesThatNoOneCanSeeAreNotReported) {
    const Mesh crate = box({-0.5, 0.5, -0.5}, {0.5, 1, 0.5});
    EXPECT_THAT(
        problems(yard({crate, crate, inside_out(crate.placed(0.5, 0, {0, 1, 0})), box({-1, 0, -1}, {1, 2, 1})})),
        IsEmpty());
}

TEST_F(Audit, TheOutlineIsThatOfTheFlippedFace) {
    Mesh crate = box({1, 0, 1}, {2, 1, 2});
    for (uvec3& corners : crate.triangles) {
        const bool is_top =
            crate.positions[corners.x].y + crate.positions[corners.y].y + crate.positions[corners.z].y == 3;
        if (is_top) std::swap(corners.y, corners.z);
    }
    const AuditFinding finding = only(ShadowFault::flipped_face, yard({crate}));
    EXPECT_NEAR(finding.position.y, 1, 1e-6);
    ASSERT_EQ(finding.outline.size(), 4U);
    for (const LineSegment& line : finding.outline)
        EXPECT_EQ(line[0].y + line[1].y + glm::distance(line[0], line[1]), 3);
}

TEST_F(Audit, ASolidThatIsInsideOutIsFlippedButAMirroredOneIsNot) {
    EXPECT_THAT(only(ShadowFault::flipped_face, yard({inside_out(ball(8).placed(0.5, 0, {0, 0.5, 0}))})).objects,
                ElementsAre(1));
    AuditRequest mirrored = yard({ball(8).placed(0.5, 0, {0, 0.5, 0})});
    mirrored.scene.objects[1].scale = {-1, 1, 1};
    EXPECT_THAT(problems(mirrored), IsEmpty());
}

TEST_F(Audit, ASmoothedCubeIsBentByTheAngleOfItsDiagonal) {
    Mesh crate = box({1, 0, 1}, {2, 1, 2});
    smooth_all_edges(crate);
    EXPECT_THAT(only(ShadowFault::smoothed_edge, yard({crate})).problem, HasSubstr("55°"));
    EXPECT_THAT(problems(yard({ball(3).placed(1, 0, {0, 1, 0})})), IsEmpty());
}

TEST_F(Audit, AGapHasItsWidthAndTheSunlightThatGetsThrough) {
    constexpr double gap = 0.02;
    AuditRequest request = yard({box({-2, gap, 0}, {2, 2, 0.005})});
    request.settings.lighting.environment.intensity = 0;
    const AuditFinding finding = only(ShadowFault::gap, request);
    EXPECT_THAT(finding.objects, ElementsAre(1, 0));
    EXPECT_THAT(finding.problem, HasSubstr("floats 0.02 above"));
    EXPECT_EQ(finding.light, 0U);
    // All of the wall's shadow falls on the floor, so the floor's outline takes all the light.
    const dvec3 sun = glm::normalize(toward_sun);
    const double share = 4 * (gap * -sun.z - 0.005 * sun.y) / (144 * sun.y);
    EXPECT_NEAR(finding.light_share, share, 0.1 * share);
}

TEST_F(Audit, ASlitBetweenWallsAndAHoveringBlockAreGapsButAPaneFillsOne) {
    std::vector<Mesh> walls{box({-3, 0, 0}, {0, 2, 0.03}), box({0.02, 0, 0}, {3, 2, 0.03})};
    EXPECT_THAT(only(ShadowFault::gap, yard(walls)).objects, UnorderedElementsAre(1, 2));
    walls.push_back(box({0, 0, 0.01}, {0.02, 2, 0.02}));
    AuditRequest glazed = yard(walls);
    glazed.scene.materials[3].transmission = 1;
    EXPECT_THAT(problems(glazed), IsEmpty());
    EXPECT_THAT(only(ShadowFault::gap, yard({box({0, 0.02, 0}, {1, 1, 1})})).objects, ElementsAre(1, 0));
}

TEST_F(Audit, AFarObjectIsAStrayOnlyIfItsShadowFallsOnTheScene) {
    const auto with_speck_at = [](const dvec3& place) {
        return yard({box({0, 0, 2}, {1, 1, 3}), box(place - 0.05, place + 0.05)});
    };
    const AuditFinding finding = only(ShadowFault::stray_blocker, with_speck_at(200.0 * toward_sun + dvec3(2, 0, -1)));
    EXPECT_THAT(finding.mended_objects, ElementsAre(2));
    EXPECT_LT(glm::distance(finding.spot, {2, 0, -1}), 0.15);
    EXPECT_THAT(problems(with_speck_at({0, 200, 0})), IsEmpty());
}

TEST_F(Audit, RanksByLightAndJoinsCopies) {
    std::vector<Mesh> meshes{inside_out(box({-4, 0, -4}, {-3.8, 0.2, -3.8})), inside_out(box({1, 0, 1}, {4, 3, 4}))};
    for (int copy = 0; copy < 4; ++copy) meshes.push_back(inside_out(box({copy - 4, 0, 0}, {copy - 3.5, 0.5, 0.5})));
    const std::vector<AuditFinding> found = findings(yard(meshes));
    ASSERT_EQ(found.size(), 3U);
    EXPECT_THAT(found[0].objects, ElementsAre(2));
    EXPECT_THAT(found[1].objects, UnorderedElementsAre(3, 4, 5, 6));
    EXPECT_THAT(found[2].objects, ElementsAre(1));
}

TEST_F(Audit, FollowsAnObjectThatWasMoved) {
    AuditRequest request = yard({box({0, 0, 0}, {1, 1, 1}), box({2, 0, 0}, {3, 1, 1})});
    EXPECT_THAT(problems(request), IsEmpty());
    request.scene.objects[2].offset = {-2, 0, 0};
    EXPECT_THAT(only(ShadowFault::doubled_face, request).objects, UnorderedElementsAre(1, 2));
}

TEST_F(Audit, FindsAnInstanceOnTopOfAnotherAndSaysWhenItLeavesSomeOut) {
    std::vector<Copy> placed;
    for (int index = 0; index < 9; ++index) placed.push_back({0, translation({2 * (index % 8), 0, 0})});
    AuditRequest request{Twins({ball(6)}, placed).instanced, sunlit(outside, toward_sun)};
    EXPECT_THAT(only(ShadowFault::doubled_face, request).objects, UnorderedElementsAre(0, 8));
    request.max_instanced = 2 * ball(6).triangles.size();
    const AuditReport report = audit_in(session(), request);
    EXPECT_LE(report.triangles, request.max_instanced);
    EXPECT_THAT(report.note, HasSubstr("7 of the 9 instances"));
}

TEST_F(Audit, ReportsProgressAndCanBeStopped) {
    const AuditRequest request = yard({box({0, 0.02, 0}, {1, 1, 1})});
    session().set_scene(request.scene);
    const BlockerTracer tracer = tracer_on(session().render_device());
    std::vector<double> fractions;
    audit(request, tracer, [&](double fraction) { fractions.push_back(fraction); });
    EXPECT_TRUE(std::ranges::is_sorted(fractions));
    EXPECT_GT(fractions.size(), 10U);
    EXPECT_EQ(fractions.back(), 1);
    const auto stop_halfway = [](double fraction) {
        if (fraction > 0.5) fail("stopped");
    };
    EXPECT_THROW(audit(request, tracer, stop_halfway), Error);
}

TEST_F(Audit, FindsFaultsPlantedAtAnyScaleAndTurnAndSeesEachFromItsView) {
    const Scene model =
        yard({box({0, 0, 0}, {2, 1, 1}), box({-4, 0, -3}, {-1, 2.5, -2}), ball(16, 0.1).placed(1, 0, {-2, 0.8, 2})})
            .scene;
    const AuditReport known = audit_in(session(), {model, settings_for(model, 1)});
    ASSERT_THAT(problems({model, settings_for(model, 1)}), IsEmpty());
    for (uint32_t seed = 0; seed < 60; ++seed) {
        const auto kind = static_cast<ShadowFault>(seed % shadow_fault_names.size());
        const Planted planted = plant_fault(session(), model, known, kind, seed).value();
        SCOPED_TRACE(fmt::format("seed {}: {}, {}", seed, name_of(kind), planted.variant));
        const AuditReport report = audit_in(session(), planted.request);
        EXPECT_TRUE(is_found(planted, report));
        for (const AuditFinding& finding : report.findings) {
            EXPECT_EQ(finding.kind, kind) << finding.problem;
            const dvec3 origin = finding.view.eye - planted.request.scene.geometry->origin;
            const Hits hits = session().render_device().trace(Rays{ray(origin, finding.spot - finding.view.eye)},
                                                              RayQuery::nearest, {.traversal = Traversal::exhaustive});
            EXPECT_NEAR(hits[0].t, 1, 0.01);
        }
    }
}

}  // namespace
}  // namespace gnomon::test
