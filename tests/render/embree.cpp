#include "tests/render/embree.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <cstring>

namespace gnomon::test {

struct Embree::Handles {
    RTCDevice device = rtcNewDevice(nullptr);
    RTCScene scene = rtcNewScene(device);
};

Embree::Embree(const Scene& scene) : handles_(std::make_unique<Handles>()) {
    RTCGeometry mesh = rtcNewGeometry(handles_->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    const auto fill = [&](RTCBufferType type, RTCFormat format, const auto& rows) {
        const size_t size = sizeof(rows[0]);
        std::memcpy(rtcSetNewGeometryBuffer(mesh, type, 0, format, size, rows.size()), rows.data(), size * rows.size());
    };
    fill(RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, scene.geometry->positions);
    fill(RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, scene.geometry->triangles);
    rtcCommitGeometry(mesh);
    rtcAttachGeometry(handles_->scene, mesh);
    rtcReleaseGeometry(mesh);
    rtcSetSceneFlags(handles_->scene, RTC_SCENE_FLAG_ROBUST);
    rtcCommitScene(handles_->scene);
}

Embree::~Embree() {
    rtcReleaseScene(handles_->scene);
    rtcReleaseDevice(handles_->device);
}

shared::Hit Embree::trace(const shared::RayRecord& ray) const {
    RTCRayHit query{};
    const vec4& o = ray.origin;
    const vec4& d = ray.direction;
    query.ray = {o.x, o.y, o.z, o.w, d.x, d.y, d.z, 0, d.w, ~0U, 0, 0};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(handles_->scene, &query);
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(handles_->scene, &context, &query);
#endif
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return {HUGE_VALF, 0, 0, -1};
    return {query.ray.tfar, query.hit.u, query.hit.v, static_cast<int>(query.hit.primID)};
}

}  // namespace gnomon::test
